package tutor

import (
	"context"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize/english"

	"tflab/labs/internal/present"
	"tflab/labs/internal/script"
	"tflab/labs/internal/spec"
	"tflab/labs/outcome"
	"tflab/labs/progress"
)

// Hint gives the next hint for a failing check: the one named, else the first. It gives nil if every check passes.
func (t *Tutor) Hint(ctx context.Context, id, check string) (*outcome.Hint, error) {
	if err := t.NeedsTask(id, "hints"); err != nil {
		return nil, err
	}
	open, err := t.open(ctx, id)
	if err != nil {
		return nil, err
	}
	v, _, err := open.grade(ctx, CheckOptions{})
	if err != nil || v.Passed {
		return nil, err
	}
	var ids []string
	for _, c := range v.Checks {
		ids = append(ids, c.ID)
	}
	if check != "" && !slices.Contains(ids, check) {
		return nil, fmt.Errorf("%s has no check %q. It has %s", id, check, english.WordSeries(ids, "and"))
	}
	graded, _, err := open.graded()
	if err != nil {
		return nil, err
	}
	failing := v.With(outcome.Fail)
	if len(failing) == 0 {
		failing = v.With(outcome.Skipped)[:1] // where answers alone are graded, code that doesn't plan fails nothing
	}
	hint := &outcome.Hint{Check: failing[max(0, slices.IndexFunc(failing, func(c outcome.Check) bool { return c.ID == check }))]}
	texts := graded.Hints
	if i := slices.IndexFunc(graded.Checks, func(c *spec.Check) bool { return c.ID == hint.Check.ID }); i >= 0 {
		texts = graded.Checks[i].Hints
	}
	hint.Of, hint.NamesEngineCommand = len(texts), hint.Check.NamesEngineCommand
	if hint.Of == 0 {
		return hint, nil
	}
	return hint, t.touch(id, func(record *progress.Lab) {
		if record.Hints == nil {
			record.Hints = map[string]int{}
		}
		seen := min(max(record.Hints[hint.Check.ID], 0)+1, hint.Of)
		record.Hints[hint.Check.ID], hint.Texts = seen, texts[:seen]
		hint.NamesEngineCommand = hint.NamesEngineCommand || present.NamesEngineCommand(texts[seen-1])
	})
}

// Solution gives the worked answer, as edits to the starter and commands. It changes nothing in the workspace.
func (t *Tutor) Solution(ctx context.Context, id string) (*outcome.Playback, error) {
	if err := t.NeedsTask(id, "solution"); err != nil {
		return nil, err
	}
	_, stage, err := t.openStage(ctx, id)
	if err != nil {
		return nil, err
	}
	e := stage.Runner.Engine
	solutions := spec.For(e, stage.Lab.Solutions)
	if len(solutions) == 0 {
		return nil, fmt.Errorf("%s has no solution for %s", id, e)
	}
	played, err := script.Sketch(stage.Lab, solutions[0], e, stage.Baseline, stage.Baseline)
	if err != nil {
		return nil, err
	}
	for i, step := range played {
		if played[i].Quiet = false; step.Kind == spec.Answer {
			played[i].Label = id + " " + step.Label
		}
	}
	return present.Playback(e, solutions[0], played), t.touch(id, func(lab *progress.Lab) {
		if !lab.SawSolution {
			lab.SawSolution, lab.StatusAtSolution = true, lab.Status
		}
	})
}
