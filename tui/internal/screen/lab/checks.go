package lab

import (
	"context"
	"errors"
	"fmt"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"tflab/labs/course"
	"tflab/labs/outcome"
	"tflab/labs/progress"
	"tflab/labs/tutor"
	"tflab/tui/internal/draw"
	"tflab/tui/internal/theme"
	"tflab/tui/internal/ui"
)

// grade is the checks pane, and the verdict that other panes show parts of.
type grade struct {
	// verdict is the latest, and may be partial. err is why there is no newer one.
	verdict *outcome.Verdict
	err     error
	answers map[string]progress.Answer
	// chosen is the check that the learner moved to. Empty means the first that fails.
	chosen string
	// passed is how the last whole verdict stood, and fresh marks a pass that has yet to be shown.
	passed, fresh bool
	// asked is set from when the learner asks for a check until one has ended.
	asked bool
	job   ui.Job
}

type graded struct {
	verdict *outcome.Verdict
	err     error
	whole   bool
}

// check replaces any grade that is running. One that the learner asked for stays in full when a save restarts it.
func (s *screen) check(asked bool) ui.Request {
	g := &s.grade
	if g.asked = g.asked || asked; asked {
		s.plan.full = nil // it may depend on something outside the workspace
	}
	if len(s.lesson.TaskQuestions()) > 0 {
		if record, err := s.env.Tutor.Progress(); err == nil {
			g.answers = record.Of(s.lesson.ID).Answers
		}
	}
	t, id, onSave := s.env.Tutor, s.lesson.ID, !g.asked
	return g.job.Start(s, "Checking", func(ctx context.Context, send func(tea.Msg)) tea.Msg {
		v, err := t.Check(ctx, id, tutor.CheckOptions{OnSave: onSave, Partial: func(v *outcome.Verdict) { send(graded{verdict: v}) }})
		return graded{v, err, true}
	})
}

func (s *screen) showVerdict(msg graded) ui.Request {
	g := &s.grade
	g.err, g.asked = msg.err, g.asked && !msg.whole
	if errors.Is(msg.err, context.Canceled) {
		g.err = errors.New("that was cancelled. Press c to check again")
	}
	if msg.err != nil {
		g.verdict, s.plan.stale = nil, false
		return nil
	}
	next := *msg.verdict
	if next.Plan != nil || len(next.Problems) > 0 || msg.whole {
		s.plan.stale = false
	} else if g.verdict != nil {
		// Keeping the last plan, marked as out of date, stops the screen from jumping on each save.
		next.Plan, next.RootPlans, next.Problems = g.verdict.Plan, g.verdict.RootPlans, g.verdict.Problems
	}
	if g.verdict = &next; !msg.whole {
		return nil
	}
	if slices.ContainsFunc(next.With(outcome.Pass), func(c outcome.Check) bool { return c.ID == g.chosen }) {
		g.chosen = ""
	}
	g.fresh, g.passed = next.Passed && (g.fresh || !g.passed), next.Passed
	s.bench.reveal(checksPane)
	return ui.Batch{s.celebrate(), s.planInFull()}
}

// celebrate shows a new pass, once it would not come between the learner and what they are typing or reading.
func (s *screen) celebrate() ui.Request {
	if !s.grade.fresh || s.covered || s.typing() || s.plan.phase != browsing {
		return nil
	}
	s.grade.fresh = false
	return s.cover(&passScreen{lab: s, checks: s.grade.checks()})
}

// checks leaves out the built-in one, whose failure is shown in the plan's place.
func (g *grade) checks() []outcome.Check {
	if g.verdict == nil {
		return nil
	}
	return g.verdict.Checks[1:]
}

func (g *grade) problems() []outcome.Problem {
	if g.verdict == nil {
		return nil
	}
	return g.verdict.Problems
}

// cursor is the index of the check that is spelled out, or -1.
func (g *grade) cursor() int {
	for _, is := range []func(outcome.Check) bool{
		func(c outcome.Check) bool { return c.ID == g.chosen },
		func(c outcome.Check) bool { return c.Status == outcome.Fail && len(g.verdict.Problems) == 0 },
		g.waitsForKey,
	} {
		if i := slices.IndexFunc(g.checks(), is); i >= 0 {
			return i
		}
	}
	return -1
}

func (g *grade) waitsForKey(c outcome.Check) bool {
	return c.Status == outcome.Skipped && g.verdict.Deferred
}

// goBackCheck is the failing check whose snapshot the go-back key restores, or nil. The one under the cursor comes first.
func (g *grade) goBackCheck() *outcome.Check {
	checks := g.checks()
	hasSnapshot := func(c outcome.Check) bool { return c.Status == outcome.Fail && c.GoBackTo != 0 }
	if at := g.cursor(); at >= 0 && hasSnapshot(checks[at]) {
		return &checks[at]
	}
	if i := slices.IndexFunc(checks, hasSnapshot); i >= 0 {
		return &checks[i]
	}
	return nil
}

// isQuiz reports whether the task is only to answer questions, and some are still open.
func (s *screen) isQuiz() bool { return s.lesson.QuestionsOnly && len(s.openQuestions()) > 0 }

func (s *screen) openQuestions() []course.Question {
	var open []course.Question
	for _, q := range s.lesson.TaskQuestions() {
		if current, done := tutor.CurrentQuestion(s.lesson, q, s.grade.answers); !done {
			open = append(open, current)
		}
	}
	return open
}

func (g *grade) badge() string {
	checks, passing := g.checks(), 0
	for _, c := range checks {
		if c.Status == outcome.Pass {
			passing++
		}
	}
	switch text := fmt.Sprintf("%d of %d", passing, len(checks)); {
	case len(checks) == 0:
		return ""
	case passing == len(checks):
		return theme.Good.Render(text)
	default:
		return theme.Dim.Render(text)
	}
}

// title is a check's line, with the key that it waits for, if any.
func (g *grade) title(c outcome.Check) string {
	if goBack := g.goBackCheck(); goBack != nil && goBack.ID == c.ID {
		return draw.Check(c) + theme.Accent.Render(" (b goes back)")
	} else if g.waitsForKey(c) {
		return draw.Check(c) + theme.Accent.Render(" (c runs it)")
	}
	return draw.Check(c)
}

func (g *grade) list(width int) list {
	l := list{cursor: g.cursor()}
	for i, c := range g.checks() {
		lines := draw.Hang(ui.Cursor(i == l.cursor), g.title(c), width)
		if i == l.cursor && c.Detail != "" {
			lines = append(lines, draw.Hang(theme.Accent.Render("    → "), draw.Inline(c.Detail+g.nextStep(c), theme.Plain), width)...)
		}
		l.addRow(lines)
	}
	return l
}

func (g *grade) nextStep(c outcome.Check) string {
	switch goBack := g.goBackCheck(); {
	case g.waitsForKey(c):
		return " Press c."
	case goBack != nil && goBack.ID == c.ID:
		return " Press b to go back to just before that step."
	case c.Status == outcome.Fail && len(c.Probes) > 0:
		return " Press Enter to see why."
	}
	return ""
}
