package classbar

import (
	tea "github.com/charmbracelet/bubbletea"

	"tflab/labs/course"
	"tflab/tui/internal/ask"
	"tflab/tui/internal/ui"
)

// poll is the room's question. It isn't marked here: the instructor shows the tally and the answer.
type poll struct {
	box  ask.Box
	vote func(choice string)
}

func newPoll(q course.Question, vote func(string)) ui.Screen {
	return &poll{ask.Box{Question: q}, vote}
}

func (p *poll) Init() ui.Request { return nil }

func (p *poll) Update(msg tea.Msg) ui.Request {
	if choice, _ := p.box.Update(msg); choice != "" {
		p.vote(choice)
		return ui.Batch{ui.Pop, ui.Notice("Your vote for the room is " + choice + ".")}
	}
	if ui.Pressed(msg, ui.Back) {
		return ui.Pop
	}
	return nil
}

func (p *poll) Body(width, _ int) []string { return p.box.Lines(min(width, ui.ReadingWidth)) }

func (p *poll) Chrome() ui.Chrome {
	return ui.Chrome{Path: []string{"A question for the room"}, Keys: append(p.box.Keys()[:2], ui.Back)}
}
