// Package practice is the screens for drills: a session of them, a read drill, and the placement test.
package practice

import (
	"context"
	"fmt"
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"tflab/labs/course"
	"tflab/labs/progress"
	"tflab/labs/tutor"
	"tflab/tui/internal/draw"
	"tflab/tui/internal/env"
	"tflab/tui/internal/theme"
	"tflab/tui/internal/ui"
)

// session shows each drill above itself, and is seen only at the end.
type session struct {
	env  *env.Env
	opts tutor.PracticeOptions
	ids  []string
	at   int
	// onward is set when the drill above has asked for the next one. Closing it in any other way ends the session.
	onward bool
	// ending is Markdown, and is empty until the end.
	ending string

	choosing, preparing ui.Job
	scroll              ui.Scroll
}

type chosen struct{ ids []string }

var (
	againKey = ui.Key("another session", "p")
	doneKey  = ui.Key("done", "enter", "esc", "q")
)

// NewSession begins a session at once.
func NewSession(e *env.Env, opts tutor.PracticeOptions) ui.Screen {
	return &session{env: e, opts: opts}
}

func (s *session) Init() ui.Request {
	if s.ids != nil {
		return s.begin()
	}
	t, opts := s.env.Tutor, s.opts
	return s.choosing.Start(s, "Choosing the drills", func(ctx context.Context, _ func(tea.Msg)) tea.Msg {
		ids, err := t.Session(ctx, opts)
		if err != nil {
			return ui.Batch{ui.Pop, ui.Fail(err)}
		}
		return chosen{ids}
	})
}

// begin prepares every drill, in order, while the learner reads the first.
func (s *session) begin() ui.Request {
	return ui.Batch{s.show(), s.preparing.Start(s, "", prepare(s.env.Tutor, s.ids))}
}

func prepare(t *tutor.Tutor, ids []string) ui.Work {
	return func(ctx context.Context, _ func(tea.Msg)) tea.Msg {
		for _, id := range ids {
			_ = t.PrepareDrill(ctx, id) // the drill reports its own error
		}
		return nil
	}
}

func (s *session) show() ui.Request {
	lesson, err := s.env.Tutor.Lesson(s.ids[s.at])
	if err != nil {
		return ui.Batch{s.end(), ui.Fail(err)}
	}
	next := env.Next{Title: "the next drill", Go: func() ui.Request { s.onward = true; return ui.PopTo(s) }}
	if s.at+1 == len(s.ids) {
		next.Title = "how the session went"
	}
	s.env.Drill = env.Drill{Position: fmt.Sprintf("drill %d of %d", s.at+1, len(s.ids)), Next: next}
	if lesson.Drill.Kind == course.FixDrill {
		return ui.Push(s.env.Lab(lesson))
	}
	return ui.Push(newRead(s.env, lesson))
}

func (s *session) Update(msg tea.Msg) ui.Request {
	switch msg := msg.(type) {
	case chosen:
		s.ids = msg.ids
		return s.begin()
	case ui.Resumed:
		if s.ending != "" {
			return nil
		}
		if onward := s.onward; onward && s.at+1 < len(s.ids) {
			s.at, s.onward = s.at+1, false
			return s.show()
		}
		return s.end()
	}
	switch {
	case s.scroll.Update(msg):
	case ui.Pressed(msg, doneKey):
		return ui.Pop
	case ui.Pressed(msg, againKey) && s.ending != "":
		return ui.Replace(NewSession(s.env, tutor.PracticeOptions{Topic: s.opts.Topic}))
	}
	return nil
}

// end says what went well, and what comes back when. A session in which nothing was done just closes.
func (s *session) end() ui.Request {
	s.preparing.Drop()
	record, err := s.env.Tutor.Progress()
	if err != nil {
		return ui.Batch{ui.Pop, ui.Fail(err)}
	}
	topics, err := s.env.Tutor.Topics()
	if err != nil {
		return ui.Batch{ui.Pop, ui.Fail(err)}
	}
	var well, missed, unfinished string
	for _, topic := range topics {
		var results []progress.DrillResult
		for _, id := range s.ids {
			if drill, given := record.Drills[id]; given && drill.Topic == topic.ID && drill.Result != "" {
				results = append(results, drill.Result)
			}
		}
		line := fmt.Sprintf("- **%s.** %s", topic.Title, topic.ComesBack())
		if slices.Contains(results, progress.Missed) {
			missed += line + s.labsOfMisses(record, topic.ID) + "\n"
		} else if len(results) > 0 {
			well += line + "\n"
		}
	}
	if slices.ContainsFunc(s.ids, func(id string) bool { drill, given := record.Drills[id]; return given && !drill.Finished() }) {
		unfinished = "You left a drill unfinished. It is kept, and Practice on the map leads back to it.\n"
	}
	if well+missed+unfinished == "" {
		return ui.Pop
	}
	s.ending = section("What went well", well) + section("What you missed, or needed help with", missed) + unfinished
	return nil
}

func (s *session) labsOfMisses(record *progress.Record, topic string) (text string) {
	var named []string
	for _, id := range s.ids {
		drill := record.Drills[id]
		if lab, err := s.env.Tutor.Course().Lab(drill.TaughtBy); err == nil && drill.Topic == topic && drill.Result == progress.Missed && !slices.Contains(named, lab.ID) {
			named, text = append(named, lab.ID), text+fmt.Sprintf(" See lab %d, \"%s\".", lab.Number, lab.Title)
		}
	}
	return text
}

func section(title, items string) string {
	if items == "" {
		return ""
	}
	return "## " + title + "\n\n" + items + "\n"
}

func (s *session) Body(width, height int) []string {
	if s.ending == "" {
		return []string{theme.Dim.Render("…")}
	}
	return s.scroll.Window(draw.Markdown(s.ending, min(width, ui.ReadingWidth)), height)
}

func (s *session) Chrome() ui.Chrome {
	if s.ending == "" {
		return ui.Chrome{Path: []string{"Practice"}, Keys: []key.Binding{ui.Back}}
	}
	return ui.Chrome{Path: []string{"Practice", "How the session went"}, Keys: append([]key.Binding{doneKey, againKey}, s.scroll.Keys()...)}
}
