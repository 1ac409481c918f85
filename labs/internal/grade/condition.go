package grade

import (
	"cmp"
	"slices"

	"tflab/labs/internal/evidence"
	"tflab/labs/internal/facts"
	"tflab/labs/internal/spec"
	"tflab/labs/outcome"
)

// judgeCondition judges a check whose evidence is all there.
func (f *Findings) judgeCondition(c *spec.Check, grading int) Result {
	// The condition must hold without the journal as well, so that no check can fail on what the journal lacks.
	plain, plainTrace := f.Traced(nil)
	holds, err := plain.Holds(c.Condition)
	probe, failed := f.unexpectedFailure(c, grading, plainTrace)
	switch {
	case failed != nil && (holds || grading > spec.FirstGrading):
		if result, explained := f.diagnoseFailure(c, probe, failed); explained {
			return result
		}
		// A failed plan changes nothing, which must not count as a pass.
		return Result{Status: outcome.Fail, Reason: ProbeFailed, Probe: probe, Failed: failed}
	case holds && len(f.Journal) == 0:
		return Result{Status: outcome.Pass}
	}
	withJournal, trace := f.Traced(f.Journal)
	holdsStill, _ := withJournal.Holds(c.Condition)
	if holds && holdsStill {
		return Result{Status: outcome.Pass}
	}
	result := Result{Status: outcome.Fail, Reason: Repaired}
	if !holds {
		result = explain(plain, slices.Concat(c.Diagnoses, []spec.Diagnosis{{Message: c.Failure}}))
	}
	result.ConditionErr, result.Loss = err, trace.FirstLoss()
	return result
}

// unexpectedFailure finds a command of the check's probes that failed in a way that the condition doesn't look for.
func (f *Findings) unexpectedFailure(c *spec.Check, grading int, trace *evidence.Trace) (probe string, failed *facts.Run) {
	for _, id := range c.Probes {
		if slices.Contains(c.ReadsFailureOf, id) {
			continue
		}
		runs := f.Probes[id].Failed
		if last := f.Probes[id].Last; grading == spec.FirstGrading {
			runs = slices.DeleteFunc(slices.Clone(runs), func(run *facts.Run) bool { return run != last })
		}
		if i := slices.IndexFunc(runs, func(run *facts.Run) bool { return !trace.Recognised[run] }); i >= 0 {
			return id, runs[i]
		}
	}
	return "", nil
}

// diagnoseFailure tries the diagnoses that a failed probe can't mislead: those that recognise its error, or don't read it.
func (f *Findings) diagnoseFailure(c *spec.Check, probe string, failed *facts.Run) (Result, bool) {
	for _, d := range c.Diagnoses {
		e, trace := f.Traced(nil)
		holds, _ := e.Holds(d.When)
		reads := slices.ContainsFunc(evidence.References(d.When, f.Locals), func(ref evidence.Reference) bool {
			return ref.Root == "probe" && ref.Name == probe
		})
		if holds && (!reads || trace.Recognised[failed]) {
			return explain(e, []spec.Diagnosis{d}), true
		}
	}
	return Result{}, false
}

// explain picks the first message that applies. One that can't be evaluated gives way to the next.
func explain(e *evidence.Evidence, diagnoses []spec.Diagnosis) Result {
	result := Result{Status: outcome.Fail, Reason: ConditionFalse}
	for _, d := range diagnoses {
		if holds, _ := e.Holds(d.When); !holds {
			continue
		}
		message, err := e.Text(d.Message)
		result.Message, result.MessageErr = message, cmp.Or(result.MessageErr, err)
		if err == nil {
			break
		}
	}
	return result
}

// judgeUnchanged judges the built-in check that everything else is as it was.
func (f *Findings) judgeUnchanged(u *spec.Unchanged) Result {
	e, trace := f.Traced(f.Journal)
	except, err := f.List(u.Except)
	exceptOutputs, outputsErr := f.List(u.ExceptOutputs)
	found := slices.Concat(e.Disturbances(except, u.AllowMoves), e.OutputDisturbances(exceptOutputs))
	if len(found) == 0 {
		return Result{Status: outcome.Pass}
	}
	return Result{Status: outcome.Fail, Reason: Disturbed, Disturbances: found, Loss: trace.FirstLoss(), ConditionErr: cmp.Or(err, outputsErr)}
}
