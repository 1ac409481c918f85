// Package quiz is the screen for a run of questions: a track's quiz, or a lab's whose task is to answer.
package quiz

import (
	"context"
	"fmt"
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"tflab/labs/course"
	"tflab/labs/outcome"
	"tflab/tui/internal/ask"
	"tflab/tui/internal/draw"
	"tflab/tui/internal/env"
	"tflab/tui/internal/theme"
	"tflab/tui/internal/ui"
)

type screen struct {
	env   *env.Env
	owner string
	path  []string
	boxes []ask.Box
	// next is nil when the quiz just closes at its end.
	next *env.Next

	at     int
	job    ui.Job
	scroll ui.Scroll
}

type marked struct{ mark *outcome.Mark }

var (
	onward   = ui.Key("next", "enter", " ")
	skip     = ui.Key("skip", "right")
	previous = ui.Key("back", "left")
	leave    = ui.Relabel(ui.Back, "leave")
)

// New asks questions that belong to owner, a lab or a track. With next, it ends on the score.
func New(e *env.Env, owner string, path []string, questions []course.Question, next *env.Next) ui.Screen {
	s := &screen{env: e, owner: owner, path: path, next: next}
	for _, q := range questions {
		s.boxes = append(s.boxes, ask.Box{Question: q})
	}
	return s
}

func (s *screen) Init() ui.Request { return nil }

func (s *screen) ended() bool { return s.at == len(s.boxes) }

func (s *screen) Update(msg tea.Msg) ui.Request {
	if msg, ok := msg.(marked); ok {
		s.boxes[s.at].Mark = msg.mark
		return nil
	}
	if !s.ended() {
		if choice, handled := s.boxes[s.at].Update(msg); handled {
			return s.answer(s.boxes[s.at].ID, choice)
		}
	}
	switch {
	case s.scroll.Update(msg):
	case ui.Pressed(msg, leave):
		return ui.Pop
	case ui.Pressed(msg, previous):
		return s.goTo(max(s.at-1, 0))
	case !ui.Pressed(msg, onward, skip), ui.Pressed(msg, onward) && s.scroll.Page():
	case s.ended():
		return s.next.Go()
	case ui.Pressed(msg, onward) && s.boxes[s.at].Mark == nil:
		return ui.Notice(ask.Nudge)
	default:
		return s.goTo(s.at + 1)
	}
	return nil
}

func (s *screen) goTo(at int) ui.Request {
	if at == len(s.boxes) && s.next == nil {
		return ui.Pop
	}
	s.job.Drop()
	s.at, s.scroll = at, ui.Scroll{}
	return nil
}

func (s *screen) answer(question, choice string) ui.Request {
	if choice == "" {
		return nil
	}
	return s.job.Start(s, "Marking", func(ctx context.Context, _ func(tea.Msg)) tea.Msg {
		mark, err := s.env.Tutor.Answer(ctx, s.owner, question, choice)
		if err != nil {
			return ui.Fail(err)
		}
		return marked{mark}
	})
}

func (s *screen) Body(width, height int) []string {
	width = min(width, ui.ReadingWidth)
	if !s.ended() {
		return s.scroll.Window(append([]string{""}, s.boxes[s.at].Lines(width)...), height)
	}
	right := 0
	var review []string
	for _, box := range s.boxes {
		mark := theme.Dim.Render("– skipped ")
		if box.Mark != nil && box.Mark.Right {
			right, mark = right+1, theme.Good.Render("✓ right   ")
		} else if box.Mark != nil {
			mark = theme.Bad.Render("✗ wrong   ")
		}
		review = append(review, draw.Cut(mark+draw.Inline(box.Prompt, theme.Plain), width))
	}
	score := []string{theme.Title.Render(fmt.Sprintf("%d of %d right", right, len(s.boxes)))}
	return s.scroll.Window(draw.Stack(score, review, draw.Wrap("Press / on any screen to open the track's reference. Next: "+s.next.Title+".", width)), height)
}

func (s *screen) Chrome() ui.Chrome {
	ways := []key.Binding{previous, leave}
	if s.at == 0 {
		ways = ways[1:]
	}
	chrome := ui.Chrome{Path: s.path, Keys: append([]key.Binding{onward}, ways...)}
	if !s.ended() {
		chrome.Corner = theme.Dim.Render(fmt.Sprintf("question %d of %d", s.at+1, len(s.boxes)))
		if box := &s.boxes[s.at]; box.Mark == nil {
			chrome.Keys = slices.Concat(box.Keys()[:2], []key.Binding{skip}, ways, []key.Binding{box.Digits()})
		}
	}
	return chrome
}
