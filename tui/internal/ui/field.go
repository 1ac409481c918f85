package ui

import (
	"fmt"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"tflab/tui/internal/draw"
	"tflab/tui/internal/theme"
)

// Field is a line of text being typed. Its cursor doesn't blink, so an idle screen is never repainted.
type Field struct{ textinput.Model }

// NewField makes an empty field.
func NewField(prompt string) Field {
	input := textinput.New()
	input.Prompt, input.PromptStyle, input.CharLimit = prompt, theme.Title, 500
	input.Cursor.SetMode(cursor.CursorStatic)
	input.Focus()
	return Field{input}
}

// Update takes a key, and reports whether the text changed.
func (f *Field) Update(msg tea.Msg) bool {
	before := f.Value()
	f.Model, _ = f.Model.Update(msg)
	return f.Value() != before
}

// Type is Update for text that is to be sent. It says so if the text, as pasted, does not all fit.
func (f *Field) Type(msg tea.Msg) Request {
	room := f.CharLimit - len([]rune(f.Value()))
	f.Update(msg)
	if press, ok := msg.(tea.KeyMsg); ok && len(press.Runes) > room && len([]rune(f.Value())) == f.CharLimit {
		return Notice(fmt.Sprintf("The limit is %d characters, so the rest was left out.", f.CharLimit))
	}
	return nil
}

// Line draws the field.
func (f *Field) Line(width int) string {
	f.Width = 0
	if room := width - draw.Width(f.Prompt) - 2; draw.Width(f.Value()) > room {
		f.Width = room
	}
	f.SetCursor(f.Position())
	if theme.Colourless() && f.Position() == len([]rune(f.Value())) && f.Width == 0 {
		return f.Prompt + f.Value() + "_" // the cursor is drawn by a style
	}
	return f.View()
}

// IsText reports whether a message is a letter, which in a field is never a command.
func IsText(msg tea.Msg) bool {
	press, ok := msg.(tea.KeyMsg)
	return ok && (press.Type == tea.KeyRunes || press.Type == tea.KeySpace)
}
