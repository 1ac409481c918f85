package lab

import (
	"context"
	"errors"
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/dustin/go-humanize/english"

	"tflab/labs/outcome"
	"tflab/labs/tutor"
	"tflab/tui/internal/theme"
	"tflab/tui/internal/ui"
)

// plan is the plan pane, and an apply from the question to its result.
type plan struct {
	phase phase
	// stale is set from when the files change until their plan is known.
	stale bool
	// full has Terraform's text and every reason, and can be applied. It is nil until it is made, after the verdict.
	full    *tutor.Plan
	applied *outcome.Run
	cursor  int
	job     ui.Job
	player  ui.Player
}

type phase int

const (
	browsing phase = iota
	// preparing is from the apply key until the full plan is there.
	preparing
	asking
	applying
	showingResult
)

type (
	planned struct {
		plan *tutor.Plan
		err  error
	}
	applied struct {
		run *outcome.Run
		err error
	}
)

var (
	yesKey  = ui.Key("yes, apply", "y")
	noKey   = ui.Key("no", "n", "esc", "q")
	doneKey = ui.Key("back to the lab", "enter", "esc", "q")
)

// outdatePlan drops what was planned for the old files. The result of an apply stays until the code changes.
func (s *screen) outdatePlan(codeChanged bool) ui.Request {
	p := &s.plan
	p.stale = true
	if p.phase == applying {
		return nil
	}
	p.job.Drop()
	p.full = nil
	switch {
	case p.phase == preparing:
		return s.makePlan("Planning")
	case p.phase == asking:
		p.phase = browsing
		return ui.Notice("The workspace changed after that plan was made, so nothing was applied. Press a to apply the new plan.")
	case codeChanged:
		s.closeResult()
	}
	return nil
}

// planInFull follows a verdict, which it would slow down if it ran beside it.
func (s *screen) planInFull() ui.Request {
	if s.plan.full != nil || s.plan.job.Running() {
		return nil
	}
	return s.makePlan("")
}

func (s *screen) makePlan(label string) ui.Request {
	t, id, root := s.env.Tutor, s.lesson.ID, s.roots.current
	return s.plan.job.Start(s, label, func(ctx context.Context, _ func(tea.Msg)) tea.Msg {
		made, err := t.PlanRoot(ctx, id, root)
		return planned{made, err}
	})
}

func (s *screen) showPlan(msg planned) ui.Request {
	p := &s.plan
	p.full = msg.plan
	s.bench.reveal(textPane)
	switch {
	case p.phase != preparing:
		return nil // the verdict reports what is wrong
	case msg.err != nil:
		p.phase = browsing
		return ui.Fail(msg.err)
	}
	return s.ask()
}

// prepareApply shows the plan, and asks about it as soon as it is there in full.
func (s *screen) prepareApply() ui.Request {
	changed, requests := s.reload()
	if changed {
		requests = append(requests, s.check(false))
	}
	s.bench.focusOn(planPane)
	s.bench.scrolls[planPane] = ui.Scroll{}
	if s.plan.full != nil {
		return append(requests, s.ask())
	}
	s.plan.phase = preparing
	return append(requests, s.makePlan("Planning"))
}

func (s *screen) ask() ui.Request {
	if !s.plan.full.OK {
		s.plan.phase = browsing
		return ui.Notice("There is nothing to apply until the code plans without errors.")
	}
	s.plan.phase = asking
	return nil
}

// pressInApply also reports whether it took the key. Until the learner has answered, only keys that look at the plan get past it.
func (s *screen) pressInApply(msg tea.KeyMsg) (ui.Request, bool) {
	p := &s.plan
	looks := key.Matches(msg, ui.Up, ui.Down, ui.PageUp, ui.PageDown, rawKey, jsonKey, zoomKey, paneKey, paneBackKey, taskScrollKey)
	switch {
	case p.phase == browsing, looks:
		return nil, false
	case p.phase == showingResult:
		if request, handled := p.player.Update(msg); handled {
			return request, true
		}
		if s.closeResult(); key.Matches(msg, undoKey) {
			return s.undo(), true
		}
		if s.has(checksPane) {
			s.bench.focusOn(checksPane)
		}
		return s.celebrate(), key.Matches(msg, doneKey) || s.covered
	case p.phase == asking && key.Matches(msg, yesKey):
		t, full := s.env.Tutor, p.full
		p.phase = applying
		return p.job.Start(s, "Applying", func(ctx context.Context, _ func(tea.Msg)) tea.Msg {
			run, err := t.Apply(ctx, full)
			return applied{run, err}
		}), true
	case p.phase != applying && key.Matches(msg, noKey): // only Ctrl-C interrupts an apply
		p.phase = browsing
	}
	return nil, true
}

func (s *screen) showApply(msg applied) ui.Request {
	p := &s.plan
	_, requests := s.reload()
	p.full, p.phase = nil, browsing
	switch {
	case errors.Is(msg.err, tutor.ErrStalePlan):
		return append(requests, ui.Notice("The workspace changed after that plan was made, so nothing was applied. This is the new plan."), s.prepareApply())
	case errors.Is(msg.err, context.Canceled):
		return append(requests, ui.Notice("The apply was interrupted. The plan shows what is left, and u undoes the apply."), s.check(false))
	case msg.err != nil:
		return append(requests, ui.Fail(msg.err), s.check(false))
	}
	p.applied, p.phase, p.cursor, s.grade.chosen = msg.run, showingResult, 0, ""
	s.bench.focusOn(planPane)
	s.bench.scrolls[planPane] = ui.Scroll{}
	return append(requests, p.player.Load(s, timelinesOf(msg.run), s.env.Still), s.listHistory(), s.check(true))
}

// timelinesOf is empty for a run in which nothing happened.
func timelinesOf(run *outcome.Run) []*outcome.Timeline {
	if run == nil || run.Timeline == nil || len(run.Timeline.Events) == 0 {
		return nil
	}
	untitled := *run.Timeline
	untitled.Title = "" // the screen has it already
	return []*outcome.Timeline{&untitled}
}

func (s *screen) closeResult() {
	if p := &s.plan; p.phase == showingResult {
		p.phase, p.applied = browsing, nil
		p.player.Load(s, nil, true)
		s.bench.scrolls[planPane] = ui.Scroll{}
	}
}

func (s *screen) applyQuestion() string {
	if s.plan.phase != asking {
		return ""
	}
	question := theme.Title.Render(s.inRoot("Apply this plan") + "?")
	if destroyed := s.plan.full.Destroyed(); destroyed > 0 {
		return question + theme.Bad.Bold(true).Render(" It destroys "+english.Plural(destroyed, "object", "")+".")
	}
	return question + " It destroys nothing."
}

func (s *screen) applyKeys() []key.Binding {
	switch s.plan.phase {
	case preparing:
		return []key.Binding{noKey}
	case asking:
		return []key.Binding{yesKey, noKey, rawKey, jsonKey}
	case showingResult:
		return slices.Concat([]key.Binding{ui.Relabel(doneKey, "continue"), undoKey, rawKey}, s.plan.player.Keys())
	}
	return nil
}
