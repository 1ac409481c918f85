package tui

import (
	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"tflab/tui/internal/env"
	"tflab/tui/internal/screen/reference"
	"tflab/tui/internal/ui"
)

// overlay is what every screen has: the reference, the tutor's notices, and the class's bar.
type overlay struct {
	ui.Screen
	env *env.Env
}

var referenceKey = ui.Key("reference", "/")

func (o *overlay) Notices() []string { return o.env.Tutor.Notices() }

func (o *overlay) Update(msg tea.Msg) ui.Request {
	if ui.Pressed(msg, referenceKey) {
		return ui.Push(reference.New(o.env))
	}
	return o.Screen.Update(msg)
}

func (o *overlay) Chrome() ui.Chrome {
	return ui.Chrome{Keys: append([]key.Binding{referenceKey}, o.Screen.Chrome().Keys...)}
}
