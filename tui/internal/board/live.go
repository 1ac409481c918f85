package board

import (
	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"tflab/tui/internal/ui"
)

// live is a ui.Pager that is drawn afresh for each frame.
type live struct {
	path   string
	draw   func(width int) []string
	scroll ui.Scroll
}

func (l *live) Init() ui.Request { return nil }

func (l *live) Update(msg tea.Msg) ui.Request {
	if !l.scroll.Update(msg) && ui.Pressed(msg, ui.Back, ui.Enter, keyCode) {
		return ui.Pop
	}
	return nil
}

func (l *live) Body(width, height int) []string { return l.scroll.Window(l.draw(width), height) }

func (l *live) Chrome() ui.Chrome {
	return ui.Chrome{Path: []string{"Class", l.path}, Keys: []key.Binding{ui.Back}}
}
