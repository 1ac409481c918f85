// Package lesson is the screen that steps through a lesson.
package lesson

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"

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
	env    *env.Env
	lesson *course.Lesson
	at     int
	pages  []page

	code code

	// job gets what the step shows, and ahead runs scenes before they are needed.
	job, ahead ui.Job
	// reading is at, for the job that runs ahead.
	reading atomic.Int64

	player ui.Player
	scroll ui.Scroll
	// reveal asks the next Body to scroll to the question.
	reveal bool
	// nudged is set once Enter has been pressed on an open question.
	nudged bool
}

// page is what has been run and answered for one step.
type page struct {
	ready bool
	err   error
	// scenes has a prediction's sketch, a live scene, or a timeline's scenes.
	scenes   []*outcome.Playback
	trees    [][]outcome.Module
	question *ask.Box
}

type (
	loaded struct{ page }
	marked struct {
		mark *outcome.Mark
		err  error
	}
)

var (
	next       = ui.Key("next", "right", "n")
	onward     = ui.Key("next", "enter", " ")
	previous   = ui.Key("back", "left")
	toTask     = ui.Key("task", "t")
	toRaw      = ui.Key("raw output", "o")
	again      = ui.Key("run again", "r")
	toCode     = ui.Key("code", "f")
	toContents = ui.Key("contents", "tab")
)

// New opens a lesson at a step.
func New(e *env.Env, lesson *course.Lesson, step int) ui.Screen {
	e.Current, e.Track = lesson.ID, lesson.Track
	return &screen{env: e, lesson: lesson, at: max(0, min(step, len(lesson.Steps)-1)), pages: make([]page, len(lesson.Steps))}
}

func (s *screen) Init() ui.Request { return s.goTo(s.at) }

func (s *screen) goTo(step int) ui.Request {
	if step == len(s.pages) {
		return ui.Replace(s.env.Lab(s.lesson))
	}
	s.job.Drop()
	s.at, s.scroll, s.nudged = max(step, 0), ui.Scroll{}, false
	s.code = s.codeOfStep()
	requests := ui.Batch{s.env.Bookmark(s, s.lesson.ID, s.at, false), s.play()}
	if !s.pages[s.at].ready {
		requests = append(requests, s.load())
	}
	return append(requests, s.runAhead())
}

// load runs whatever the step shows.
func (s *screen) load() ui.Request {
	t, id, step := s.env.Tutor, s.lesson.ID, s.lesson.Steps[s.at]
	p, args, play := page{ready: true}, step.Args, t.Scene
	if step.Widget == course.Ask {
		q, _ := s.lesson.Question(args[0])
		p.question, args, play = &ask.Box{Question: q}, s.lesson.Scenes(step), t.Sketch
	}
	s.pages[s.at] = (page{})
	if len(args) == 0 {
		s.pages[s.at] = p
		return nil
	}
	return s.job.Start(s, "Running it in a temporary workspace", func(ctx context.Context, _ func(tea.Msg)) tea.Msg {
		for _, arg := range args {
			if step.Widget == course.Tree {
				var tree []outcome.Module
				tree, p.err = t.Tree(ctx, id, arg)
				p.trees = append(p.trees, tree)
			} else {
				var scene *outcome.Playback
				scene, p.err = play(ctx, id, arg)
				p.scenes = append(p.scenes, scene)
			}
			if p.err != nil {
				return loaded{page{ready: true, err: p.err}}
			}
		}
		return loaded{p}
	})
}

func (s *screen) play() ui.Request { return s.player.Load(s, s.timelines(), s.env.Still) }

func (s *screen) timelines() []*outcome.Timeline {
	var timelines []*outcome.Timeline
	for _, scene := range s.pages[s.at].scenes {
		if run := scene.Last(); s.lesson.Steps[s.at].Widget == course.Timeline && run != nil && run.Timeline != nil {
			timelines = append(timelines, run.Timeline)
		}
	}
	return timelines
}

func (s *screen) Update(msg tea.Msg) ui.Request {
	p := &s.pages[s.at]
	switch msg := msg.(type) {
	case loaded:
		*p = msg.page
		return s.play()
	case marked:
		if msg.err != nil {
			return ui.Fail(msg.err)
		}
		p.question.Mark, s.reveal = msg.mark, true
		if msg.mark.Scene != nil {
			p.scenes = []*outcome.Playback{msg.mark.Scene}
		}
		return nil
	}
	if request, handled := s.player.Update(msg); handled {
		return request
	}
	// A question can be answered only once its choices are in view.
	if p.question != nil && !s.scroll.More() {
		if choice, handled := p.question.Update(msg); handled {
			return s.answer(p.question.ID, choice)
		}
	}
	for _, a := range s.actions() {
		if ui.Pressed(msg, a.key) {
			return a.do()
		}
	}
	switch {
	case s.scroll.Update(msg):
	case ui.Pressed(msg, onward) && (s.scroll.Page() || !p.ready):
	case ui.Pressed(msg, onward) && p.asking():
		s.nudged = true
	case ui.Pressed(msg, onward, next):
		return s.goTo(s.at + 1)
	case ui.Pressed(msg, previous) && s.at > 0:
		return s.goTo(s.at - 1)
	case ui.Pressed(msg, toTask):
		return s.goTo(len(s.pages))
	case ui.Pressed(msg, toContents):
		return s.showContents()
	case ui.Pressed(msg, ui.Back):
		return ui.Pop
	}
	return nil
}

// action is something that a letter does on the step that is open.
type action struct {
	key   key.Binding
	label string
	do    func() ui.Request
}

// actions lists only those that would do something now.
func (s *screen) actions() []action {
	p := &s.pages[s.at]
	var actions []action
	if len(p.runs()) > 0 {
		actions = append(actions, action{toRaw, "Show Terraform's own output", func() ui.Request {
			return ui.Push(env.RawOutput(s.env.Path(s.lesson.Lab, "Raw output"), p.scenes))
		}})
	}
	if len(s.code.files) > 0 {
		actions = append(actions, action{toCode, "Show the code", s.showCode})
	}
	switch {
	case p.err != nil:
		actions = append(actions, action{again, "Run this step again", s.restart})
	case p.question != nil && !p.asking():
		actions = append(actions, action{ui.Relabel(again, "answer again"), "Answer the question again", s.restart})
	case len(s.player.Keys()) > 0:
		actions = append(actions, action{again, "Play the timeline again", s.restart})
	}
	return actions
}

func (s *screen) restart() ui.Request {
	s.scroll, s.nudged = ui.Scroll{}, false
	return ui.Batch{s.load(), s.play(), s.runAhead()}
}

func (s *screen) answer(question, choice string) ui.Request {
	if choice == "" {
		return nil
	}
	return s.job.Start(s, "Checking your answer", func(ctx context.Context, _ func(tea.Msg)) tea.Msg {
		mark, err := s.env.Tutor.Answer(ctx, s.lesson.ID, question, choice)
		return marked{mark, err}
	})
}

func (p *page) asking() bool { return p.question != nil && p.question.Mark == nil }

func (s *screen) Chrome() ui.Chrome {
	p, forward := &s.pages[s.at], onward
	if s.scroll.More() {
		forward = ui.Relabel(onward, "more")
	} else if s.lesson.Sandbox {
		forward = ui.Relabel(onward, "open the sandbox")
	} else if s.at == len(s.pages)-1 {
		forward = ui.Relabel(onward, "start the task")
	}
	keys := append([]key.Binding{forward}, s.player.Keys()...)
	var digits []key.Binding
	if p.asking() && !s.scroll.More() {
		keys, digits = append(p.question.Keys()[:2], ui.Relabel(next, "skip")), []key.Binding{p.question.Digits()}
	}
	if s.at > 0 {
		keys = append(keys, previous)
	}
	keys = append(keys, toTask, ui.Back)
	for _, a := range s.actions() {
		keys = append(keys, a.key)
	}
	keys = slices.Concat(keys, []key.Binding{toContents}, digits)
	return ui.Chrome{
		Path: s.env.Path(s.lesson.Lab), Keys: keys, Status: s.status(),
		Corner: theme.Dim.Render(fmt.Sprintf("step %d of %d ", s.at+1, len(s.pages))) + draw.Bar(s.at+1, len(s.pages), len(s.pages)),
	}
}

// status keeps the verdict in view, however far the run has pushed its explanation.
func (s *screen) status() string {
	switch p := &s.pages[s.at]; {
	case p.asking() && s.nudged:
		return theme.Title.Render(ask.Nudge)
	case p.question == nil || p.asking():
		return ""
	case p.question.Mark.Right:
		return theme.Good.Bold(true).Render("✓ Right")
	default:
		return theme.Bad.Bold(true).Render("✗ Not quite")
	}
}
