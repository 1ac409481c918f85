package board

import (
	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"tflab/labs/class"
	"tflab/tui/internal/draw"
	"tflab/tui/internal/theme"
	"tflab/tui/internal/ui"
)

var (
	keySend   = ui.Key("send", "enter")
	keyCancel = ui.Key("cancel", "esc")
)

// note takes a line of text for the room.
type note struct {
	board *Screen
	input ui.Field
}

func newNote(board *Screen) *note {
	input := ui.NewField("> ")
	input.CharLimit = class.MaxNote
	return &note{board, input}
}

func (n *note) Init() ui.Request { return nil }

func (n *note) Update(msg tea.Msg) ui.Request {
	switch {
	case ui.Pressed(msg, keyCancel):
		return ui.Pop
	case ui.Pressed(msg, keySend):
		if failed := n.board.did(n.board.Host.SendNote(n.input.Value())); failed != nil {
			return failed
		}
		return ui.Pop
	}
	n.input.Update(msg)
	return nil
}

func (n *note) Body(width, _ int) []string {
	lines := draw.Stack(draw.Wrap("Everyone sees it on their own screen.", width), []string{n.input.Line(width)})
	if last := n.board.now.Room.Note.Text; last != "" {
		lines = draw.Stack(lines, draw.Wrap(theme.Dim.Render("It replaces “"+last+"”. An empty note takes that back."), width))
	}
	return lines
}

func (n *note) Chrome() ui.Chrome {
	return ui.Chrome{Path: []string{"Class", "Send a note"}, Keys: []key.Binding{keySend, keyCancel}, Typing: true}
}
