package board

import (
	"context"
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"tflab/internal/classroom"
	"tflab/labs/class"
	"tflab/tui/internal/draw"
	"tflab/tui/internal/theme"
	"tflab/tui/internal/ui"
)

// item is one thing to choose. labs are those that it is about.
type item struct {
	text, aside string
	labs        []string
	pick        func() ui.Request
}

// picker chooses one item. Those in lead stay at the top, however far the others scroll.
type picker struct {
	title, verb string
	lead, items []item
	cursor      int
	scroll      ui.Scroll
}

func (p *picker) Init() ui.Request { return nil }

func (p *picker) Update(msg tea.Msg) ui.Request {
	all := slices.Concat(p.lead, p.items)
	switch {
	case ui.Move(msg, &p.cursor, len(all)):
	case ui.Pressed(msg, ui.Back):
		return ui.Pop
	case ui.Pressed(msg, ui.Enter):
		return ui.Batch{ui.Pop, all[p.cursor].pick()}
	}
	return nil
}

func (p *picker) Body(width, height int) []string {
	width = min(width, 120)
	var lines []string
	for i, it := range slices.Concat(p.lead, p.items) {
		style := theme.Plain
		if i == p.cursor {
			style = theme.Bold
		}
		lines = append(lines, ui.Cursor(i == p.cursor)+draw.Spread(draw.Inline(it.text, style), theme.Dim.Render(draw.Cut(it.aside, width/3)), width-2))
	}
	lead, row := lines[:len(p.lead):len(p.lead)], max(0, p.cursor-len(p.lead))
	if len(lead) > 0 {
		lead = append(lead, "")
	}
	height = max(1, height-len(lead))
	p.scroll.Reveal(row, row, height)
	return append(lead, p.scroll.Window(lines[len(p.lead):], height)...)
}

func (p *picker) Chrome() ui.Chrome {
	keys := []key.Binding{ui.Relabel(ui.Enter, p.verb), ui.Up, ui.Key("to the top", "home"), ui.Back}
	return ui.Chrome{Path: []string{"Class", p.title}, Keys: keys}
}

// offer opens a picker at the first item about the lab that most of the room is on.
func (s *Screen) offer(p *picker) ui.Request {
	all := slices.Concat(p.lead, p.items)
	if len(all) == 0 {
		return ui.Notice("This course has none to choose from.")
	}
	var busiest class.LabCount
	for _, l := range s.now.Labs {
		if l.Here > busiest.Here || busiest.Lab == "" {
			busiest = l
		}
	}
	p.cursor = max(0, slices.IndexFunc(all, func(it item) bool { return slices.Contains(it.labs, busiest.Lab) }))
	return ui.Push(p)
}

func (s *Screen) instruction(text string, in classroom.Instruction) item {
	return item{text: text, pick: func() ui.Request { return s.do(in) }}
}

// labItems leads with the day's labs.
func (s *Screen) labItems(pick func(lab string) ui.Request) []item {
	var items []item
	for _, lab := range s.Tutor.Course().Labs() {
		items = append(items, item{lab.Title, lab.ID, []string{lab.ID}, func() ui.Request { return pick(lab.ID) }})
	}
	place := func(it item) int {
		if i := slices.Index(s.now.Room.Labs, it.labs[0]); i >= 0 {
			return i
		}
		return len(s.now.Room.Labs)
	}
	slices.SortStableFunc(items, func(a, b item) int { return place(a) - place(b) })
	return items
}

func (s *Screen) pickPointer() ui.Request {
	p := &picker{title: "Point everyone to a lab", verb: "point", items: s.labItems(func(lab string) ui.Request {
		return s.do(classroom.Instruction{Verb: classroom.PointTo, Owner: lab})
	})}
	if s.now.Room.Pointer.Text != "" {
		p.lead = []item{s.instruction("Stop pointing", classroom.Instruction{Verb: classroom.PointTo})}
	}
	return s.offer(p)
}

func (s *Screen) pickDemo() ui.Request {
	p := &picker{title: "Open a demo", verb: "play", items: s.labItems(func(lab string) ui.Request { return s.demo(lab) })}
	if labs := s.now.Room.Labs; len(labs) > 1 {
		p.lead = []item{{text: "Today's labs, one after another", pick: func() ui.Request { return s.demo(labs...) }}}
	}
	return s.offer(p)
}

func (s *Screen) loadQuestions() ui.Request {
	owners := s.labItems(nil)
	for _, track := range s.Tutor.Course().Tracks {
		owners = append(owners, item{text: "Quiz: " + track.Title, labs: []string{track.ID}})
	}
	return s.load.Start(s, "Reading the lessons", func(context.Context, func(tea.Msg)) tea.Msg {
		var items questionsLoaded
		for _, owner := range owners {
			for _, q := range class.Questions(s.Tutor, owner.labs[0]) {
				it := s.instruction("`"+q.ID+"` "+q.Prompt, classroom.Instruction{Verb: classroom.Ask, Owner: owner.labs[0], Question: q.ID})
				it.aside, it.labs = owner.text, owner.labs
				items = append(items, it)
			}
		}
		return items
	})
}

func (s *Screen) pickQuestion(items []item) ui.Request {
	own := item{text: "A question of your own", aside: "or o on the board", pick: s.writePoll}
	return s.offer(&picker{title: "Put a question to the room", verb: "ask", lead: []item{own}, items: items})
}
