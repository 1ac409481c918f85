package verify

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"tflab/labs/course"
	"tflab/labs/internal/spec"
	"tflab/labs/outcome"
)

// seedsFor gives the seeds from 1 to count, and for each case that those leave out, the first later seed that picks it.
func seedsFor(t *spec.Template, count int) (drills []spec.Drill) {
	seen := map[*spec.DrillCase]bool{}
	for seed := int64(1); seed <= int64(count) || len(seen) < len(t.Cases); seed++ {
		if drill := (spec.Drill{Template: t, Seed: seed}); seed <= int64(count) || !seen[drill.Case()] {
			drills, seen[drill.Case()] = append(drills, drill), true
		}
	}
	return drills
}

// Template verifies a template's drills as labs. Each seed is one case of the result.
// Mistakes are played only on the first seed of each of the template's cases.
func (v *Verifier) Template(ctx context.Context, t *spec.Template, seeds int) outcome.Verification {
	drills := seedsFor(t, seeds)
	each, underWay := make([]outcome.Verification, len(drills)), make(chan struct{}, cap(v.slots)+1)
	var group sync.WaitGroup
	for i, drill := range drills {
		brief := slices.ContainsFunc(drills[:i], func(earlier spec.Drill) bool { return earlier.Case() == drill.Case() })
		underWay <- struct{}{}
		group.Go(func() {
			defer func() { <-underWay }()
			each[i] = v.lab(ctx, drill.ID(), brief, drill.Load)
		})
	}
	group.Wait()
	result := outcome.Verification{ID: t.ID, Status: outcome.Pass, Faults: []course.Fault{}}
	faulty := map[*spec.DrillCase]bool{}
	for i, drill := range drills {
		name := fmt.Sprintf("seed %d, case %s", drill.Seed, drill.Case().ID)
		result.Cases = append(result.Cases, outcome.Case{Name: name, OK: each[i].Status != outcome.Fail, Detail: each[i].Detail})
		if each[i].Status != outcome.Fail || faulty[drill.Case()] { // more seeds would say the same
			continue
		}
		result.Status, faulty[drill.Case()] = outcome.Fail, true
		for _, fault := range each[i].Faults {
			result.Faults = append(result.Faults, inTemplate(drill, name, fault))
		}
	}
	if !slices.ContainsFunc(each, func(v outcome.Verification) bool { return v.Status != outcome.Skipped }) {
		result.Status, result.Detail = outcome.Skipped, each[0].Detail
	}
	return result
}

// inTemplate moves a fault of an expanded lab to the file that its author wrote.
func inTemplate(drill spec.Drill, name string, fault course.Fault) course.Fault {
	if file, expanded := strings.CutPrefix(fault.File, drill.ID()+"/"); expanded && drill.Kind == course.ReadDrill {
		fault.File, fault.Line = drill.Case().Range.Filename, drill.Case().Range.Start.Line
	} else if expanded {
		fault.File = path.Join(spec.DrillsFolder, drill.Template.ID, file)
	}
	fault.Message = name + ": " + fault.Message
	return fault
}
