package demo

import (
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"tflab/tui/internal/draw"
	"tflab/tui/internal/ui"
)

var (
	keyGo     = ui.Key("go", "enter")
	keyCancel = ui.Key("cancel", "esc")
	keyChoose = ui.Key("choose", "up", "down")
)

// prompt takes a line of text, or one of the choices that contain it.
type prompt struct {
	title, help string
	input       textinput.Model
	choices     []string
	cursor      int
	scroll      ui.Scroll
	done        func(string) ui.Request
}

func newPrompt(title, help, lead string, choices []string, done func(string) ui.Request) *prompt {
	input := textinput.New()
	input.Prompt = lead
	input.Cursor.SetMode(cursor.CursorStatic)
	input.Focus()
	return &prompt{title: title, help: help, input: input, choices: choices, done: done}
}

// offered ends with the text itself, so that a new name can be part of an old one.
func (p *prompt) offered() []string {
	text := strings.TrimSpace(p.input.Value())
	offered := slices.DeleteFunc(slices.Clone(p.choices), func(c string) bool { return !strings.Contains(c, text) })
	if text != "" && !slices.Contains(offered, text) {
		offered = append(offered, text)
	}
	return offered
}

func (p *prompt) Init() ui.Request { return nil }

func (p *prompt) Update(msg tea.Msg) ui.Request {
	switch offered := p.offered(); {
	case ui.Pressed(msg, keyCancel), ui.Pressed(msg, keyGo) && len(offered) == 0:
		return ui.Pop
	case ui.Pressed(msg, keyGo):
		return ui.Batch{ui.Pop, p.done(offered[p.cursor])}
	case ui.Pressed(msg, keyChoose):
		ui.Move(msg, &p.cursor, len(offered))
	default:
		p.input, _ = p.input.Update(msg)
		p.cursor = 0
	}
	return nil
}

func (p *prompt) Body(width, height int) []string {
	p.input.Width = width - draw.Width(p.input.Prompt) - 1
	lines := draw.Stack(draw.Markdown(p.help, width), []string{p.input.View(), ""})
	if p.choices == nil {
		return lines
	}
	var rows []string
	for i, name := range p.offered() {
		if !slices.Contains(p.choices, name) {
			name += dim(" (new)")
		}
		rows = append(rows, ui.Cursor(i == p.cursor)+name)
	}
	room := max(1, height-len(lines))
	p.scroll.Reveal(p.cursor, p.cursor, room)
	return append(lines, p.scroll.Window(rows, room)...)
}

func (p *prompt) Chrome() ui.Chrome {
	keys := []key.Binding{keyGo, keyCancel}
	if p.choices != nil {
		keys = append(keys, keyChoose)
	}
	return ui.Chrome{Path: []string{"Off script", p.title}, Keys: keys, Typing: true}
}
