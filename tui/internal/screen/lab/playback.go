package lab

import (
	"context"
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"tflab/internal/view"
	"tflab/labs/outcome"
	"tflab/tui/internal/draw"
	"tflab/tui/internal/env"
	"tflab/tui/internal/theme"
	"tflab/tui/internal/ui"
)

// playbackScreen shows scripts under an introduction: the worked solution, the what-ifs behind a check, or a showcase.
type playbackScreen struct {
	lab          *screen
	title, doing string
	level        view.Level
	intro        func(width int) []string
	fetch        func(ctx context.Context) ([]*outcome.Playback, error)
	// animated plays the timeline of the last apply.
	animated bool

	playbacks []*outcome.Playback
	player    ui.Player
	job       ui.Job
	scroll    ui.Scroll
}

type played struct{ playbacks []*outcome.Playback }

func newSolution(lab *screen) ui.Screen {
	t, id := lab.env.Tutor, lab.lesson.ID
	return &playbackScreen{
		lab: lab, title: "Solution", level: view.Brief, doing: "Running the solution",
		intro: func(width int) []string {
			return draw.Wrap(theme.Dim.Render("One right answer, from the lab's starting files. Your workspace is not changed."), width)
		},
		fetch: func(ctx context.Context) ([]*outcome.Playback, error) {
			solution, err := t.Solution(ctx, id)
			return []*outcome.Playback{solution}, err
		},
	}
}

func newShowcase(lab *screen) ui.Screen {
	t, id := lab.env.Tutor, lab.lesson.ID
	return &playbackScreen{
		lab: lab, title: "See it work", level: view.Brief, doing: "Running your code in a copy", animated: true,
		intro: func(int) []string { return nil },
		fetch: func(ctx context.Context) ([]*outcome.Playback, error) {
			showcase, err := t.Showcase(ctx, id)
			return []*outcome.Playback{showcase}, err
		},
	}
}

func newWhy(lab *screen, check outcome.Check) ui.Screen {
	t, id, verdict := lab.env.Tutor, lab.lesson.ID, lab.grade.verdict
	return &playbackScreen{
		lab: lab, title: "Why", level: view.Full, doing: "Running the what-if in a copy",
		intro: func(width int) []string {
			if len(check.Probes) == 0 {
				return draw.Stack(explain(check, width), workspace(verdict, width))
			}
			return explain(check, width)
		},
		fetch: func(ctx context.Context) (playbacks []*outcome.Playback, _ error) {
			for _, probe := range check.Probes {
				playback, err := t.WhatIf(ctx, id, probe)
				if err != nil {
					return nil, err
				}
				playback.Title = "What if: " + playback.Title
				playbacks = append(playbacks, playback)
			}
			return playbacks, nil
		},
	}
}

func (s *playbackScreen) Init() ui.Request {
	return s.job.Start(s, s.doing, func(ctx context.Context, _ func(tea.Msg)) tea.Msg {
		playbacks, err := s.fetch(ctx)
		if err != nil {
			return ui.Fail(err)
		}
		return played{playbacks}
	})
}

func (s *playbackScreen) hasOutput() bool {
	return len(s.playbacks) > 0 && s.playbacks[0].Last() != nil
}

func (s *playbackScreen) Update(msg tea.Msg) ui.Request {
	if msg, ok := msg.(played); ok {
		if s.playbacks = msg.playbacks; s.animated {
			s.scroll.By(maxScroll) // the timeline is at the end
			return s.player.Load(s, lastTimeline(s.playbacks[0]), s.lab.env.Still)
		}
	}
	if request, handled := s.player.Update(msg); handled {
		return request
	}
	switch {
	case s.scroll.Update(msg):
	case ui.Pressed(msg, rawKey) && s.hasOutput():
		return ui.Push(env.RawOutput(s.lab.path("Raw output"), s.playbacks))
	case ui.Pressed(msg, doneKey):
		return ui.Pop
	}
	return nil
}

func lastTimeline(p *outcome.Playback) []*outcome.Timeline {
	for _, beat := range slices.Backward(p.Beats) {
		if timelines := timelinesOf(beat.Run); timelines != nil {
			return timelines
		}
	}
	return nil
}

func (s *playbackScreen) Body(width, height int) []string {
	width = min(width, 120)
	lines := s.intro(width)
	for _, p := range s.playbacks {
		lines = draw.Stack(lines, append(draw.Wrap(theme.Title.Render(p.Title), width), draw.Scripts(s.level, width, p)...))
	}
	return s.scroll.Window(draw.Stack(lines, s.player.Lines(width)), height)
}

func (s *playbackScreen) Chrome() ui.Chrome {
	keys := append([]key.Binding{doneKey}, s.scroll.Keys()...)
	if s.hasOutput() {
		keys = append(keys, rawKey)
	}
	return ui.Chrome{Path: s.lab.path(s.title), Keys: append(keys, s.player.Keys()...)}
}
