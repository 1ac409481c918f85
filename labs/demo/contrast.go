package demo

import (
	"context"
	"slices"
	"strings"

	"tflab/labs/outcome"
)

// contrast compares a solution's edit with the mistake that the room saw last. It gives nil unless
// that is shorter than the edit itself, which it is when the two have much in common.
func (s *Show) contrast(ctx context.Context, step int) ([]outcome.Diff, error) {
	c := s.order[step].cue
	if !c.edits || c.act.script.Kind != "solution" {
		return nil, nil
	}
	var shortest []outcome.Diff
	limit := 0
	for _, beat := range c.slide.Beats {
		limit += changedLines(beat.Diffs)
	}
	for _, edit := range lastMistakesEdits(s.order[:step], c.act.lab) {
		if err := s.need(ctx, edit); err != nil {
			return nil, err
		}
		diffs := c.act.editsBetween(edit.files, c.files)
		if n := changedLines(diffs); n > 0 && n < limit {
			shortest, limit = diffs, n
		}
	}
	// A file that is only tidied away matters least.
	slices.SortStableFunc(shortest, func(a, b outcome.Diff) int { return rank(a) - rank(b) })
	s.plan.Veil.Value(&shortest)
	return shortest, nil
}

func rank(d outcome.Diff) int {
	if d.Deleted {
		return 1
	}
	return 0
}

func lastMistakesEdits(shown []entry, l *lab) (edits []*cue) {
	for _, e := range slices.Backward(shown) {
		if e.edits && e.act.lab == l && e.act.script.Kind == "mistake" && (edits == nil || e.act == edits[0].act) {
			edits = append(edits, e.cue)
		}
	}
	return edits
}

func changedLines(diffs []outcome.Diff) (n int) {
	for _, d := range diffs {
		for _, line := range d.Lines {
			if strings.HasPrefix(line, "+") || strings.HasPrefix(line, "-") {
				n++
			}
		}
	}
	return n
}
