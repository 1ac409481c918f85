// Package setup is the screen that a first run shows while the engine is installed.
package setup

import (
	"context"

	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/bubbles/progress"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"tflab/tui/internal/draw"
	"tflab/tui/internal/env"
	"tflab/tui/internal/theme"
	"tflab/tui/internal/ui"
)

type screen struct {
	env  *env.Env
	then func() ui.Request
	job  ui.Job

	steps    []string
	fraction float64
	err      error
	ready    bool
}

type (
	advanced struct {
		step     string
		fraction float64
	}
	finished struct{ err error }
)

var (
	retry = ui.Key("try again", "r", "enter")
	quit  = ui.Key("quit", "q", "esc")
)

// New makes the screen. It stays blank, and passes at once to then, when there is nothing to install.
func New(e *env.Env, then func() ui.Request) ui.Screen { return &screen{env: e, then: then} }

func (s *screen) Init() ui.Request {
	s.steps, s.fraction, s.err = nil, 0, nil
	return s.job.Start(s, "", func(ctx context.Context, send func(tea.Msg)) tea.Msg {
		return finished{s.env.Tutor.SetUp(ctx, func(step string, fraction float64) { send(advanced{step, fraction}) })}
	})
}

func (s *screen) Update(msg tea.Msg) ui.Request {
	switch msg := msg.(type) {
	case advanced:
		s.fraction = msg.fraction
		if msg.fraction < 1 && (len(s.steps) == 0 || s.steps[len(s.steps)-1] != msg.step) {
			s.steps = append(s.steps, msg.step)
		}
	case finished:
		if s.err, s.ready = msg.err, msg.err == nil; s.ready {
			return ui.IfOnTop(s, s.then) // the learner may be reading the keys, or writing to their instructor
		}
	case ui.Resumed:
		if s.ready {
			return s.then()
		}
	}
	switch {
	case ui.Pressed(msg, quit):
		return ui.Quit
	case ui.Pressed(msg, retry) && s.err != nil:
		return s.Init()
	}
	return nil
}

func (s *screen) Body(width, _ int) []string {
	width = min(width, ui.ReadingWidth)
	if s.err != nil {
		return draw.Stack([]string{theme.Warn.Bold(true).Render("tflab could not set itself up")}, draw.Wrap(s.err.Error(), width))
	}
	if len(s.steps) == 0 {
		return nil
	}
	var steps []string
	for i, step := range s.steps {
		steps = append(steps, ui.Cursor(i == len(s.steps)-1)+step)
	}
	bar := progress.New(progress.WithSolidFill("99"), progress.WithWidth(min(width, 60)), progress.WithColorProfile(lipgloss.ColorProfile()))
	return draw.Stack(
		draw.Wrap("The labs run on real Terraform or OpenTofu, so tflab is installing its own copy. This happens once. After that, tflab needs no network.", width),
		[]string{bar.ViewAs(s.fraction)}, steps)
}

func (s *screen) Chrome() ui.Chrome {
	if s.err != nil {
		return ui.Chrome{Path: []string{"tflab"}, Keys: []key.Binding{retry, quit}}
	}
	return ui.Chrome{Path: []string{"tflab"}, Keys: []key.Binding{quit}}
}
