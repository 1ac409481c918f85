package board

import (
	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"tflab/labs/class"
	"tflab/tui/internal/ui"
)

var (
	keySend   = ui.Key("send", "enter")
	keyCancel = ui.Key("cancel", "esc")
)

// prompt takes a line of text from the instructor.
type prompt struct {
	title, verb string
	// above is drawn over the field, in at most this many lines.
	above func(width, height int) []string
	// submit closes the prompt, unless it gives an error or wants another line.
	submit func(text string) ui.Request
	input  ui.Field
}

func (p *prompt) open() ui.Request {
	p.input = ui.NewField("> ")
	p.input.CharLimit = class.MaxNote
	return ui.Push(p)
}

func (p *prompt) Init() ui.Request { return nil }

func (p *prompt) Update(msg tea.Msg) ui.Request {
	switch {
	case ui.Pressed(msg, keyCancel):
		return ui.Pop
	case ui.Pressed(msg, keySend):
		return p.submit(p.input.Value())
	}
	return p.input.Type(msg)
}

func (p *prompt) Body(width, height int) []string {
	above := p.above(width, height-2)
	return append(above[:max(0, min(len(above), height-2))], "", p.input.Line(width))
}

func (p *prompt) Chrome() ui.Chrome {
	return ui.Chrome{Path: []string{"Class", p.title}, Keys: []key.Binding{ui.Relabel(keySend, p.verb), keyCancel}, Typing: true}
}
