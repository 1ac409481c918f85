package board

import (
	"context"
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"tflab/labs/class"
	"tflab/tui/internal/draw"
	"tflab/tui/internal/theme"
	"tflab/tui/internal/ui"
)

// item is a lab, or one of its questions.
type item struct {
	class.QuestionRef
	text, aside string
}

// picker chooses one item.
type picker struct {
	title, verb string
	items       []item
	pick        func(item) ui.Request
	cursor      int
	scroll      ui.Scroll
}

func (p *picker) Init() ui.Request { return nil }

func (p *picker) Update(msg tea.Msg) ui.Request {
	switch {
	case ui.Move(msg, &p.cursor, len(p.items)):
	case ui.Pressed(msg, ui.Back):
		return ui.Pop
	case ui.Pressed(msg, ui.Enter):
		return ui.Batch{ui.Pop, p.pick(p.items[p.cursor])}
	}
	return nil
}

func (p *picker) Body(width, height int) []string {
	width = min(width, 120)
	var lines []string
	for i, it := range p.items {
		style := theme.Plain
		if i == p.cursor {
			style = theme.Bold
		}
		lines = append(lines, ui.Cursor(i == p.cursor)+draw.Spread(draw.Inline(it.text, style), theme.Dim.Render(draw.Cut(it.aside, width/3)), width-2))
	}
	p.scroll.Reveal(p.cursor, p.cursor, height)
	return p.scroll.Window(lines, height)
}

func (p *picker) Chrome() ui.Chrome {
	return ui.Chrome{Path: []string{"Class", p.title}, Keys: []key.Binding{ui.Relabel(ui.Enter, p.verb), ui.Up, ui.Back}}
}

// offer opens a picker at the first item of the lab that most of the room is on.
func (s *Screen) offer(p *picker) ui.Request {
	if len(p.items) == 0 {
		return ui.Notice("This course has none to choose from.")
	}
	var busiest class.LabCount
	for _, l := range s.now.Labs {
		if l.Here > busiest.Here || busiest.Lab == "" {
			busiest = l
		}
	}
	p.cursor = max(0, slices.IndexFunc(p.items, func(it item) bool { return it.Owner == busiest.Lab }))
	return ui.Push(p)
}

// labItems leads with the day's labs.
func (s *Screen) labItems() []item {
	var items []item
	for _, lab := range s.Tutor.Course().Labs() {
		items = append(items, item{class.QuestionRef{Owner: lab.ID}, lab.Title, lab.ID})
	}
	place := func(it item) int {
		if i := slices.Index(s.now.Room.Labs, it.Owner); i >= 0 {
			return i
		}
		return len(s.now.Room.Labs)
	}
	slices.SortStableFunc(items, func(a, b item) int { return place(a) - place(b) })
	return items
}

func (s *Screen) pickPointer() ui.Request {
	items := s.labItems()
	if s.now.Room.Pointer.Text != "" {
		items = append([]item{{text: "Stop pointing"}}, items...)
	}
	return s.offer(&picker{title: "Point everyone to a lab", verb: "point", items: items, pick: func(it item) ui.Request {
		return s.did(s.Host.PointTo(it.Owner))
	}})
}

func (s *Screen) pickDemo() ui.Request {
	return s.offer(&picker{title: "Open a demo", verb: "play", items: s.labItems(), pick: func(it item) ui.Request { return s.demo(it.Owner) }})
}

func (s *Screen) loadQuestions() ui.Request {
	owners := s.labItems()
	for _, track := range s.Tutor.Course().Tracks {
		owners = append(owners, item{QuestionRef: class.QuestionRef{Owner: track.ID}, text: "Quiz: " + track.Title})
	}
	return s.load.Start(s, "Reading the lessons", func(context.Context, func(tea.Msg)) tea.Msg {
		var items questionsLoaded
		for _, owner := range owners {
			for _, q := range class.Questions(s.Tutor, owner.Owner) {
				items = append(items, item{class.QuestionRef{Owner: owner.Owner, Question: q.ID}, "`" + q.ID + "` " + q.Prompt, owner.text})
			}
		}
		return items
	})
}

func (s *Screen) pickQuestion(items []item) ui.Request {
	return s.offer(&picker{title: "Put a question to the room", verb: "ask", items: items, pick: func(it item) ui.Request {
		if failed := s.did(s.Host.Ask(it.QuestionRef)); failed != nil {
			return failed
		}
		return ui.Push(newTally(s))
	}})
}
