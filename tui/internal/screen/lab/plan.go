package lab

import (
	"fmt"
	"slices"

	"github.com/dustin/go-humanize/english"

	"tflab/internal/view"
	"tflab/labs/outcome"
	"tflab/tui/internal/draw"
	"tflab/tui/internal/theme"
	"tflab/tui/internal/ui"
)

// runInFull is the apply that is being shown, or else the plan with Terraform's text. It is nil if there is neither.
func (s *screen) runInFull() *outcome.Run {
	if s.plan.applied == nil && s.plan.full != nil {
		return s.plan.full.Run
	}
	return s.plan.applied
}

// run is the fullest account of the plan that there is so far, or nil.
func (s *screen) run() *outcome.Run {
	if run := s.runInFull(); run != nil {
		return run
	}
	return s.verdictPlan(s.roots.current)
}

// errors are what stops the plan, or what stopped the apply that is being shown.
func (s *screen) errors() []outcome.Problem {
	if run := s.runInFull(); run != nil && (s.plan.phase != browsing || s.plan.stale) {
		return slices.DeleteFunc(slices.Clone(run.Problems), func(p outcome.Problem) bool { return p.Warning })
	}
	return s.problemsIn(s.roots.current)
}

func (s *screen) planIsStale() bool { return s.plan.stale && s.runInFull() == nil }

// places has an entry for each row of the plan pane.
func (s *screen) places() []outcome.Place {
	var places []outcome.Place
	for _, p := range s.errors() {
		places = append(places, outcome.Place{File: p.File, Line: p.Line})
	}
	if run := s.run(); run != nil && len(places) == 0 {
		for _, c := range run.Changes {
			places = append(places, c.Source)
		}
	}
	return places
}

// jumpToBlock gives the code pane the focus, at the chosen row's block.
func (s *screen) jumpToBlock() ui.Request {
	places := s.places()
	if len(places) == 0 {
		return nil
	}
	if !s.goTo(places[min(s.plan.cursor, len(places)-1)]) {
		return ui.Notice("That row has no block in the workspace.")
	}
	s.bench.focusOn(codePane)
	return nil
}

func (s *screen) planTitle() (title, badge string) {
	switch {
	case s.plan.phase == showingResult:
		return "Applied", ""
	case s.grade.err != nil:
		return "Plan", theme.Warn.Bold(true).Render("!")
	case s.planIsStale() && s.grade.verdict != nil:
		return "Plan", theme.Warn.Render("out of date")
	}
	return "Plan", planBadge(s.run(), s.errors())
}

func planBadge(run *outcome.Run, errors []outcome.Problem) string {
	switch {
	case len(errors) > 0:
		return theme.Bad.Render(english.Plural(len(errors), "error", ""))
	case run == nil || len(run.Changes) == 0:
		return ""
	case run.Destroyed() > 0:
		return theme.Bad.Bold(true).Render(fmt.Sprint("destroys ", run.Destroyed()))
	}
	return theme.Dim.Render(english.Plural(len(run.Changes), "change", ""))
}

// planHeadline is the plan in one line.
func (s *screen) planHeadline() string {
	const wide = 500
	switch run := s.run(); {
	case s.grade.err != nil:
		return s.gradeError(wide)[0]
	case s.planIsStale():
		return theme.Dim.Render("…")
	case len(s.errors()) > 0:
		return draw.Problem(view.Problem(s.errors()[0]), wide)[0]
	case run == nil:
		return theme.Dim.Render("…")
	case len(run.Changes) > 1:
		return theme.Dim.Render(fmt.Sprintf("1 of %d: ", len(run.Changes))) + draw.Cause(run.Changes[0])
	case len(run.Changes) == 1:
		return draw.Cause(run.Changes[0])
	}
	return "No changes."
}

func (s *screen) gradeError(width int) []string {
	return draw.Hang(theme.Warn.Bold(true).Render("! tflab can't grade this: "), draw.Inline(s.grade.err.Error(), theme.Plain), width)
}

func (s *screen) planList(width int) list {
	if s.grade.err != nil && s.plan.phase == browsing {
		return list{lines: s.gradeError(width)}
	}
	run, errors := s.run(), s.errors()
	l := list{cursor: min(s.plan.cursor, len(s.places())-1)}
	if s.plan.phase == showingResult {
		if losses := draw.Losses(run, "Press "+theme.Title.Render("u")+" to undo it.", width); losses != nil {
			l.add(append(losses, "")...)
		}
	} else if v := s.grade.verdict; v != nil {
		l.add(s.rootsLines(width)...)
		l.add(draw.Warnings(v.Notes, width)...)
	}
	if !s.plan.stale || s.plan.phase == browsing {
		l.add(draw.Warnings(s.ownershipWarnings(), width)...)
	}
	row := func(lines []string) {
		lines = draw.Indent(lines, 2)
		lines[0] = ui.Cursor(len(l.rows) == l.cursor) + lines[0][2:]
		l.addRow(lines)
	}
	for _, p := range errors {
		row(draw.Problem(view.Problem(p), width-2))
	}
	switch {
	case len(errors) > 0:
	case run == nil:
		l.add(theme.Dim.Render("…"))
	case len(run.Changes) == 0 && s.planIsStale():
		l.add(theme.Dim.Render("The files have changed. A new plan is being made."))
	case len(run.Changes) == 0:
		l.add(draw.NoChanges(width)...)
	default:
		for _, c := range run.Changes {
			row(draw.Sentence(c, width-2))
		}
	}
	l.add(afterChanges(run, width, s.bench.zoomed || !s.bench.hasColumns())...)
	if s.plan.phase == showingResult {
		l.lines = draw.Stack(l.lines, s.plan.player.Lines(width))
	} else if s.planIsStale() {
		l.lines = draw.Faded(l.lines)
	}
	return l
}

// afterChanges is what else a run did or warned of. Warnings are explained only where the plan has the room.
func afterChanges(run *outcome.Run, width int, explain bool) []string {
	if run == nil {
		return nil
	}
	var lines []string
	for _, effect := range run.Effects {
		lines = append(lines, draw.Part(view.Effect(effect), width)...)
	}
	for _, p := range run.Problems {
		if !p.Warning || p.Meaning == "" || p.Routine {
			continue
		}
		if !explain {
			p = outcome.Problem{Warning: true, Summary: p.Summary + " (p explains it)"}
		}
		lines = append(lines, draw.Problem(view.Explained(p), width)...)
	}
	if run.Applied && run.Summary != "" {
		lines = append(lines, draw.Part(view.Summary{Text: run.Summary}, width)...)
	}
	return lines
}
