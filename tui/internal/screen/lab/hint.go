package lab

import (
	"context"
	"fmt"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"tflab/labs/outcome"
	"tflab/tui/internal/draw"
	"tflab/tui/internal/theme"
	"tflab/tui/internal/ui"
)

// hintScreen shows the hints for one failing check, one more each time.
type hintScreen struct {
	lab    *screen
	check  string
	hint   *outcome.Hint
	job    ui.Job
	scroll ui.Scroll
}

type hinted struct{ hint *outcome.Hint }

func (s *hintScreen) Init() ui.Request {
	t, id, check := s.lab.env.Tutor, s.lab.lesson.ID, s.check
	return s.job.Start(s, "Checking", func(ctx context.Context, _ func(tea.Msg)) tea.Msg {
		hint, err := t.Hint(ctx, id, check)
		switch {
		case err != nil:
			return ui.Fail(err)
		case hint == nil:
			return ui.Notice("Every check passes, so you need no hint.")
		}
		return hinted{hint}
	})
}

func (s *hintScreen) more() bool { return s.hint != nil && len(s.hint.Texts) < s.hint.Of }

func (s *hintScreen) Update(msg tea.Msg) ui.Request {
	if msg, ok := msg.(hinted); ok {
		s.hint, s.check = msg.hint, msg.hint.Check.ID
		s.scroll.Reveal(100, 100, 1)
	}
	switch {
	case s.scroll.Update(msg):
	case ui.Pressed(msg, hintKey) && s.more() && !s.job.Running():
		return s.Init()
	case ui.Pressed(msg, solutionKey):
		return ui.Replace(newSolution(s.lab))
	case ui.Pressed(msg, doneKey):
		return ui.Pop
	}
	return nil
}

func (s *hintScreen) Body(width, height int) []string {
	if s.hint == nil {
		return nil
	}
	width = min(width, ui.ReadingWidth)
	lines := explain(s.hint.Check, width)
	for i, text := range s.hint.Texts {
		lines = draw.Stack(lines, append([]string{theme.Title.Render(fmt.Sprintf("Hint %d of %d", i+1, s.hint.Of))}, draw.Markdown(text, width)...))
	}
	return s.scroll.Window(lines, height)
}

func (s *hintScreen) Chrome() ui.Chrome {
	keys := []key.Binding{doneKey, solutionKey}
	if s.more() {
		keys = []key.Binding{doneKey, ui.Relabel(hintKey, "another hint"), solutionKey}
	}
	return ui.Chrome{Path: s.lab.path("Hints"), Keys: keys}
}

func explain(c outcome.Check, width int) []string {
	if c.Detail == "" {
		return []string{draw.Check(c)}
	}
	return append([]string{draw.Check(c)}, draw.Hang("  ", draw.Inline(c.Detail, theme.Plain), width)...)
}
