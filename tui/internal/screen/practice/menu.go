package practice

import (
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/dustin/go-humanize/english"

	"tflab/labs/tutor"
	"tflab/tui/internal/draw"
	"tflab/tui/internal/env"
	"tflab/tui/internal/theme"
	"tflab/tui/internal/ui"
)

// menu is where the map leads: a session, the placement test, or one topic.
type menu struct {
	env    *env.Env
	rows   []menuRow
	cursor int
	scroll ui.Scroll
}

type menuRow struct {
	// heading, if any, stands above the row.
	heading, title, note string
	screen               func() ui.Screen
}

// NewMenu lists the ways to practise, and when each topic is due.
func NewMenu(e *env.Env) ui.Screen { return &menu{env: e} }

func (s *menu) Init() ui.Request {
	topics, err := s.env.Tutor.Topics()
	if err != nil {
		return ui.Batch{ui.Pop, ui.Fail(err)}
	}
	unfinished, err := s.env.Tutor.UnfinishedDrills()
	on := func(topic string) func() ui.Screen {
		return func() ui.Screen { return NewSession(s.env, tutor.PracticeOptions{Topic: topic}) }
	}
	s.rows = []menuRow{{title: "Start a session of about five minutes", note: DueNote(topics), screen: on("")}}
	if len(unfinished) > 0 {
		s.rows = append(s.rows, menuRow{title: "Go back to your unfinished drills", screen: func() ui.Screen { return &session{env: s.env, ids: unfinished} }})
	}
	s.rows = append(s.rows, menuRow{title: "Take the placement test, to learn which labs you can skip", screen: func() ui.Screen { return NewPlacement(s.env) }})
	for i, topic := range topics {
		row := menuRow{title: topic.Title, note: theme.Dim.Render(topic.When), screen: on(topic.ID)}
		if topic.Due {
			row.note = theme.Accent.Render(topic.When)
		}
		if i == 0 {
			row.heading = "Or practise one topic"
		}
		s.rows = append(s.rows, row)
	}
	s.cursor = min(s.cursor, len(s.rows)-1)
	return ui.Fail(err)
}

// DueNote counts the topics that are due. It is empty if none is.
func DueNote(topics []tutor.TopicStatus) string {
	due := len(slices.DeleteFunc(slices.Clone(topics), func(t tutor.TopicStatus) bool { return !t.Due }))
	if due == 0 {
		return ""
	}
	return theme.Accent.Render(english.Plural(due, "topic", "") + " due")
}

func (s *menu) Update(msg tea.Msg) ui.Request {
	if _, resumed := msg.(ui.Resumed); resumed {
		return s.Init()
	}
	switch {
	case ui.Move(msg, &s.cursor, len(s.rows)):
	case ui.Pressed(msg, ui.Back):
		return ui.Pop
	case ui.Pressed(msg, ui.Enter):
		return ui.Push(s.rows[s.cursor].screen())
	}
	return nil
}

func (s *menu) Body(width, height int) []string {
	width = min(width, 78)
	lines := append(draw.Wrap("In a drill you review a colleague's change, or make one with no lesson. "+
		"A topic that you miss is due again at once, and each success puts it off for longer.", width), "")
	for i, row := range s.rows {
		if row.heading != "" {
			lines = append(lines, "", theme.Bold.Render(row.heading))
		}
		if i == s.cursor {
			row.title = theme.Title.Render(row.title)
			s.scroll.Reveal(min(i, 1)*len(lines), len(lines), height)
		}
		lines = append(lines, draw.Spread(ui.Cursor(i == s.cursor)+row.title, row.note, width))
	}
	return s.scroll.Window(lines, height)
}

func (s *menu) Chrome() ui.Chrome {
	return ui.Chrome{Path: []string{"Practice"}, Keys: []key.Binding{ui.Enter, ui.Up, ui.Relabel(ui.Back, "map")}}
}
