package lesson

import (
	"fmt"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"tflab/tui/internal/draw"
	"tflab/tui/internal/screen/reference"
	"tflab/tui/internal/theme"
	"tflab/tui/internal/ui"
)

// contents lists a lesson's steps, and then all that its letters do, so that any keyboard layout can reach it.
type contents struct {
	path    []string
	entries []entry
	cursor  int
	scroll  ui.Scroll
}

type entry struct {
	label string
	// do is called while the contents are still on top, and what it asks for is done once they have closed.
	do func() ui.Request
}

func (s *screen) showContents() ui.Request {
	c := &contents{path: s.env.Path(s.lesson.Lab, "Contents"), cursor: s.at}
	for i, label := range s.stepLabels() {
		c.entries = append(c.entries, entry{label, func() ui.Request { return s.goTo(i) }})
	}
	for _, a := range s.actions() {
		c.entries = append(c.entries, entry{theme.Dim.Render(" "+a.key.Help().Key+" ") + a.label, a.do})
	}
	c.entries = append(c.entries, entry{theme.Dim.Render(" / ") + "Open the reference", func() ui.Request {
		return ui.Push(reference.New(s.env))
	}})
	return ui.Push(c)
}

// stepLabels has a line for each step, and one for the task.
func (s *screen) stepLabels() []string {
	var labels []string
	for i, step := range s.lesson.Steps {
		labels = append(labels, theme.Dim.Render(fmt.Sprintf("%2d ", i+1))+draw.Inline(step.Title, theme.Plain))
	}
	if s.lesson.Sandbox {
		return append(labels, theme.Dim.Render(" t ")+"The sandbox")
	}
	return append(labels, theme.Dim.Render(" t ")+"Your task")
}

func (c *contents) Init() ui.Request { return nil }

func (c *contents) Update(msg tea.Msg) ui.Request {
	switch {
	case ui.Move(msg, &c.cursor, len(c.entries)):
	case ui.Pressed(msg, ui.Enter):
		return ui.Batch{ui.Pop, c.entries[c.cursor].do()}
	case ui.Pressed(msg, ui.Back, toContents):
		return ui.Pop
	}
	return nil
}

func (c *contents) Body(width, height int) []string {
	var lines []string
	for i, e := range c.entries {
		lines = append(lines, draw.Cut(ui.Cursor(i == c.cursor)+e.label, width))
	}
	c.scroll.Reveal(c.cursor, c.cursor, height)
	return c.scroll.Window(lines, height)
}

func (c *contents) Chrome() ui.Chrome {
	return ui.Chrome{Path: c.path, Keys: []key.Binding{ui.Enter, ui.Up, ui.Back}}
}
