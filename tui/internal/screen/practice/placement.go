package practice

import (
	"context"
	"fmt"
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"tflab/labs/tutor"
	"tflab/tui/internal/ask"
	"tflab/tui/internal/env"
	"tflab/tui/internal/theme"
	"tflab/tui/internal/ui"
)

// placement asks one question on each topic, and says nothing of the answers until the end.
type placement struct {
	env       *env.Env
	questions []tutor.PlacementQuestion
	// choices has an empty one for "I don't know".
	choices []string
	pull    pullRequest
	// diffAlone hides the question, for a window that has little room for both.
	diffAlone bool

	preparing, marking ui.Job
}

var unsureKey = ui.Key("I don't know", "n", "right")

// NewPlacement begins the placement test.
func NewPlacement(e *env.Env) ui.Screen { return &placement{env: e} }

func (s *placement) Init() ui.Request {
	var err error
	if s.questions, err = s.env.Tutor.PlacementTest(); err != nil {
		return ui.Batch{ui.Pop, ui.Fail(err)}
	}
	var ids []string
	for _, q := range s.questions {
		ids = append(ids, q.Lesson.ID)
	}
	s.pull = pullRequest{lesson: s.questions[0].Lesson}
	return s.preparing.Start(s, "", prepare(s.env.Tutor, ids))
}

func (s *placement) box() *ask.Box {
	return &ask.Box{Question: s.questions[min(len(s.choices), len(s.questions)-1)].Question}
}

func (s *placement) Update(msg tea.Msg) ui.Request {
	switch {
	case ui.Pressed(msg, stopKey):
		return ui.Pop
	case s.marking.Running(), s.pull.scroll.Update(msg):
	case ui.Pressed(msg, diffKey):
		s.diffAlone = !s.diffAlone
	case ui.Pressed(msg, changeKey) && len(s.choices) > 0:
		return s.goOn(s.choices[:len(s.choices)-1])
	case len(s.choices) == len(s.questions):
		if ui.Pressed(msg, ui.Enter) { // the last try was cancelled, or failed
			return s.mark()
		}
	case ui.Pressed(msg, askKey):
		s.pull.scroll.Page()
	case ui.Pressed(msg, unsureKey):
		return s.goOn(append(s.choices, ""))
	default:
		if choice, _ := s.box().Update(msg); choice != "" {
			return s.goOn(append(s.choices, choice))
		}
	}
	return nil
}

func (s *placement) goOn(choices []string) ui.Request {
	if s.choices = choices; len(choices) == len(s.questions) {
		return s.mark()
	}
	s.pull, s.diffAlone = pullRequest{lesson: s.questions[len(choices)].Lesson}, false
	return nil
}

func (s *placement) mark() ui.Request {
	t, questions, choices := s.env.Tutor, s.questions, slices.Clone(s.choices)
	return s.marking.Start(s, "Running the real plans", func(ctx context.Context, _ func(tea.Msg)) tea.Msg {
		advice, err := t.Place(ctx, questions, choices)
		if err != nil {
			return ui.Fail(err)
		}
		return ui.Replace(env.Page([]string{"Placement test", "Your result"}, advice))
	})
}

func (s *placement) Body(width, height int) []string {
	if len(s.questions) == 0 {
		return nil
	}
	if s.diffAlone {
		return s.pull.window(width, height)
	}
	return s.pull.with(s.box().Lines, width, height)
}

func (s *placement) Chrome() ui.Chrome {
	chrome := ui.Chrome{Path: []string{"Placement test"}}
	if len(s.questions) > 0 {
		chrome.Corner = theme.Dim.Render(fmt.Sprintf("question %d of %d", min(len(s.choices)+1, len(s.questions)), len(s.questions)))
		chrome.Status = theme.Dim.Render("Don't guess: a lucky answer would hide a lab that you need.")
		chrome.Keys = []key.Binding{s.box().Keys()[0], scrollKey, unsureKey, ui.Relabel(diffKey, "diff or question"), ui.Relabel(changeKey, "back"), stopKey, s.box().Digits()}
	}
	return chrome
}
