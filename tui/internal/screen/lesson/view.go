package lesson

import (
	"context"
	"errors"
	"slices"

	"tflab/internal/view"
	"tflab/labs/outcome"
	"tflab/tui/internal/draw"
	"tflab/tui/internal/theme"
	"tflab/tui/internal/ui"
)

func (s *screen) Body(width, height int) []string {
	if width >= wideWidth {
		s.reveal = false
		return s.wideBody(width, height)
	}
	p := &s.pages[s.at]
	top, question, after := s.words(min(width, ui.ReadingWidth))
	widget := s.widget(min(width, 120), false)
	if len(draw.Stack(top, widget, question, after)) > height {
		widget = s.widget(min(width, 120), true)
	}
	lines := draw.Stack(top, widget, question, after)
	if tight := slices.Concat(top, widget, question); len(lines) > height && len(tight) <= height && p.asking() {
		lines = tight // better than a choice out of view
	}
	if s.reveal {
		s.scroll.Reveal(len(top)+1, len(lines)-1, height) // from the run down, as far as fits
		s.reveal = false
	}
	return s.scroll.Window(lines, height)
}

// words draws the step's text. What follows its scene or its question waits for that.
func (s *screen) words(width int) (top, question, after []string) {
	step, p := s.lesson.Steps[s.at], &s.pages[s.at]
	top = slices.Concat(draw.Wrap(draw.Inline(step.Title, theme.Title), width), draw.Markdown(step.Before, width))
	if p.question != nil {
		question = p.question.Lines(width)
	}
	if p.ready && !p.asking() {
		after = draw.Markdown(step.After, width)
	}
	return top, question, after
}

// widget draws what the step runs. Folded, it leaves out what has been read already, or can be done without.
func (s *screen) widget(width int, folded bool) []string {
	switch p := &s.pages[s.at]; {
	case errors.Is(p.err, context.Canceled):
		return []string{theme.Dim.Render("Cancelled. Press r to run it.")}
	case p.err != nil:
		return draw.Hang(theme.Warn.Render("! tflab can't run this: "), p.err.Error(), width)
	case !p.ready:
		return []string{theme.Dim.Render("…")}
	case len(s.player.Keys()) > 0:
		return s.animation(width, folded)
	case len(p.trees) == 1:
		return draw.Tree(p.trees[0], width, folded && len(p.trees[0]) > 4)
	case len(p.trees) == 2:
		half := (width - 3) / 2
		side := func(title string, tree []outcome.Module) []string {
			return append([]string{theme.Bold.Render(title)}, draw.Tree(tree, half, folded && len(p.trees[0]) > 4)...)
		}
		return draw.Beside(side("Before", p.trees[0]), half, " │ ", side("After", p.trees[1]))
	case folded && p.question != nil && !p.asking() && len(p.runs()) > 0:
		return draw.Scripts(view.Recap, width, p.scenes[0])
	default:
		return draw.Scripts(view.Brief, width, p.scenes...)
	}
}

// animation is the step's timelines, under the code that they ran.
func (s *screen) animation(width int, folded bool) []string {
	if folded {
		return append(draw.TimelineCode(view.CodeOf(s.timelines(), view.Brief), width), s.player.Lines(width)...)
	}
	return draw.Stack(draw.TimelineCode(view.CodeOf(s.timelines(), view.Full), width), s.player.Lines(width))
}

func (p *page) runs() []*outcome.Run {
	var runs []*outcome.Run
	for _, scene := range p.scenes {
		for _, beat := range scene.Beats {
			if beat.Run != nil {
				runs = append(runs, beat.Run)
			}
		}
	}
	return runs
}
