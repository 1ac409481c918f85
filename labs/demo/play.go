package demo

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"tflab/labs/internal/evidence"
	"tflab/labs/internal/facts"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/grade"
	"tflab/labs/internal/present"
	"tflab/labs/internal/script"
	"tflab/labs/internal/spec"
	"tflab/labs/outcome"
)

// introduce shows the lab as it starts.
func (a *act) introduce(_ context.Context, s *Slide) error {
	s.Beats = []outcome.Beat{{Say: a.Summary}}
	s.World, s.Modules = compare(a.Roots, a.start, a.start, history{}), newTree(a.Roots, nil, a.start)
	return nil
}

func (a *act) rewind(s *Slide) error {
	s.Beats = []outcome.Beat{{Say: "**Rewind.** Code, state and disk are as they were at the start."}}
	s.World = rewound(a.Roots, a.sandbox.Files(), a.start)
	return a.restore(checkpoint{files: a.start})
}

// rewound shows the start, and marks what has come back.
func rewound(roots facts.Roots, from, start filetree.Tree) []Row {
	type place struct {
		group, text string
		column      int
	}
	cells := func(r *Row) []*Cell { return []*Cell{&r.Code, &r.State, &r.Disk} }
	changed := map[place]Change{}
	for _, row := range compare(roots, from, start, history{}) {
		for column, cell := range cells(&row) {
			if cell.Change != Same {
				changed[place{row.Group(), cell.Text, column}] = cell.Change
			}
		}
	}
	rows := compare(roots, start, start, history{})
	for i := range rows {
		for column, cell := range cells(&rows[i]) {
			if change, ok := changed[place{rows[i].Group(), cell.Text, column}]; ok {
				cell.Change, cell.Note, cell.Minor = change, "back", true
			}
		}
	}
	return rows
}

// steps plays some of a script's steps.
func (a *act) steps(steps []spec.Step) func(context.Context, *Slide) error {
	return func(ctx context.Context, s *Slide) error {
		played, err := a.run(ctx, steps)
		if n := len(played) - 1; n >= 0 && played[n].Kind == spec.Answer {
			q := a.Marked[played[n].Label]
			s.Question, s.Answer, s.Why, played = &q.Question, played[n].Said, q.Why[played[n].Said], played[:n]
		}
		s.Beats = present.LabPlayback(a.plan.Engine, a.Lab, a.script, played).Beats
		if len(s.Beats) == 0 && s.Question == nil && err == nil {
			s.Beats = []outcome.Beat{{Say: "This step has nothing to do here."}}
		}
		return err
	}
}

func (a *act) run(ctx context.Context, steps []spec.Step) ([]script.Played, error) {
	var all []script.Played
	for _, step := range steps {
		played, err := a.sandbox.Step(ctx, step)
		if played != nil {
			all = append(all, *played)
			a.noteMoves(played.Run)
		}
		if err != nil {
			return all, err
		}
	}
	return all, nil
}

func (a *act) noteMoves(run *facts.Run) {
	if run == nil {
		return
	}
	for _, c := range run.Changes {
		if c.MovedFrom != "" {
			a.moved[c.MovedFrom] = c.Address
		}
	}
}

// comparison plays any quiet steps, and shows what has changed since an earlier step, or else since the act's start.
func (a *act) comparison(quiet []spec.Step, since *cue) func(context.Context, *Slide) error {
	return func(ctx context.Context, s *Slide) error {
		_, err := a.run(ctx, quiet)
		before := checkpoint{files: a.start}
		if since != nil {
			before = since.checkpoint
		}
		a.survey(s, before)
		return err
	}
}

func (a *act) changedSince(before checkpoint) []Row {
	return compare(a.Roots, before.files, a.sandbox.Files(), history{a.moved, a.sandbox.Journal[len(before.journal):]})
}

func (a *act) survey(s *Slide, before checkpoint) {
	s.World, s.Modules = a.changedSince(before), newTree(a.Roots, before.files, a.sandbox.Files())
	e := evidence.Of(a.plan.Engine, a.Roots.In(a.sandbox.Files()), a.sandbox.Files(), a.start)
	e.Journal = a.sandbox.Journal
	s.Ownership = present.Ownership(e.Misowned())
}

// grade shows the checks, and holds them to what the script is.
func (a *act) grade(ctx context.Context, s *Slide) (err error) {
	if s.Verdict, err = a.verdict(ctx); err != nil {
		return err
	}
	var open []string
	for _, c := range s.Verdict.Checks {
		if c.ID == a.script.Fails && c.Status != outcome.Fail {
			return spec.FaultAt(a.script.Range, "mistake %q should fail the check %q, whose status is %s", a.script.ID, c.ID, c.Status)
		}
		if c.Status != outcome.Pass {
			open = append(open, fmt.Sprintf("%s (%s)", c.ID, c.Status))
		}
	}
	if a.script.Fails == "" && !s.Verdict.Passed {
		return spec.FaultAt(a.script.Range, "solution %q should pass every check, but not these: %s", a.script.ID, strings.Join(open, ", "))
	}
	return nil
}

func (a *act) verdict(ctx context.Context) (*outcome.Verdict, error) {
	answers, err := a.scenes.Mark(ctx, a.sandbox.Answers)
	if err != nil {
		return nil, err
	}
	ctx, stop, err := grade.WithLimit(ctx, a.sandbox.Stage, 0)
	if err != nil {
		return nil, err
	}
	defer stop()
	findings, err := grade.Gather(ctx, grade.RequestFor(a.sandbox, answers))
	if err = cmp.Or(context.Cause(ctx), err); err != nil {
		return nil, err
	}
	return present.Verdict(grade.Judge(a.Lab, findings)), nil
}
