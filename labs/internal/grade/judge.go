package grade

import (
	"slices"

	"tflab/labs/internal/evidence"
	"tflab/labs/internal/facts"
	"tflab/labs/internal/journal"
	"tflab/labs/internal/spec"
	"tflab/labs/outcome"
	"tflab/runner/engine"
)

// Verdict is the judgement on a workspace, with the findings behind it.
type Verdict struct {
	Lab      *spec.Lab
	Findings *Findings
	// Plans is how the built-in first check stands, and Errors are what make it fail.
	Plans  outcome.Status
	Errors []facts.Problem
	// Results has one entry for each of the lab's own checks.
	Results []Result
	Passed  bool
}

// Result is the judgement on one check.
type Result struct {
	Check  *spec.Check
	Status outcome.Status
	Reason Reason
	// Message is the author's, for a condition that is false.
	Message string
	// ConditionErr and MessageErr are set when the author's expressions can't be evaluated.
	ConditionErr, MessageErr error
	// Probe is the one that the reason is about, if any, and Failed its command that failed.
	Probe  string
	Failed *facts.Run
	// Loss is the step that the failure goes back to, if the journal shows one.
	Loss         *journal.Loss
	Disturbances []evidence.Disturbance
}

// Reason is why a check was failed or skipped.
type Reason int

// The reasons. A check that passes, or is pending, has none.
const (
	ConditionFalse Reason = iota + 1
	// Repaired means that the condition holds of the workspace as it is, but not of what the journal shows.
	Repaired
	Disturbed
	NeedsState
	NeedsPlan
	// ProbeDeferred means that a probe applies, so it waits for a check that the learner asks for.
	ProbeDeferred
	ProbeRefused
	ProbeFailed
	// NeedsProbe means that a probe failed, which an earlier check shows.
	NeedsProbe
)

// Judge gives the verdict on the findings so far. It is a pure function.
func Judge(lab *spec.Lab, f *Findings) *Verdict {
	v := &Verdict{Lab: lab, Findings: f, Plans: outcome.Pending, Errors: f.Problems}
	for _, plan := range f.Plans() {
		v.Plans = outcome.Pass
		v.Errors = slices.Concat(v.Errors, slices.DeleteFunc(plan.Problems(), func(p facts.Problem) bool { return !p.Error }))
	}
	if len(v.Errors) > 0 {
		v.Plans = outcome.Fail
	}
	for _, c := range lab.Checks {
		result := v.judge(c)
		result.Check = c
		v.Results = append(v.Results, result)
	}
	if lab.QuestionsOnly && v.Plans == outcome.Fail {
		v.Plans = outcome.Skipped
	}
	open := slices.ContainsFunc(v.Results, func(r Result) bool { return r.Status != outcome.Pass })
	v.Passed = !lab.Sandbox && !open && (v.Plans == outcome.Pass || v.Plans == outcome.Skipped)
	return v
}

func (v *Verdict) judge(c *spec.Check) Result {
	if result, waits := v.lacksEvidence(c); waits {
		return result
	}
	if c.Unchanged != nil {
		return v.Findings.judgeUnchanged(c.Unchanged)
	}
	result := v.Findings.judgeCondition(c, v.Lab.Grading)
	if result.Reason != ProbeFailed {
		return result
	}
	shown := func(earlier Result) bool {
		return earlier.Reason == ProbeFailed && sameError(earlier.Failed, result.Failed)
	}
	if v.Lab.Grading > spec.FirstGrading && slices.ContainsFunc(v.Results, shown) {
		return Result{Status: outcome.Skipped, Reason: NeedsProbe, Probe: result.Probe}
	}
	return result
}

func sameError(a, b *facts.Run) bool {
	return slices.EqualFunc(a.Errors(), b.Errors(), func(x, y engine.Diagnostic) bool { return x.Summary == y.Summary && x.Detail == y.Detail })
}

// lacksEvidence gives the result of a check that can't be judged from what has been gathered.
func (v *Verdict) lacksEvidence(c *spec.Check) (Result, bool) {
	f, needsEngine := v.Findings, c.ReadsPlan || len(c.Probes) > 0
	switch {
	case f.NoState && !v.Lab.QuestionsOnly:
		return Result{Status: outcome.Skipped, Reason: NeedsState}, true
	case v.Plans == outcome.Fail && (needsEngine || c.ReadsModules && f.allModules().Partial()):
		return Result{Status: outcome.Skipped, Reason: NeedsPlan}, true
	case v.Plans == outcome.Pending && (needsEngine || c.ReadsModules):
		return Result{Status: outcome.Pending}, true
	}
	for _, probe := range c.Probes {
		_, done := f.Probes[probe]
		switch {
		case done:
		case f.Refused[probe] != nil:
			return Result{Status: outcome.Fail, Reason: ProbeRefused, Probe: probe}, true
		case f.Deferred[probe]:
			return Result{Status: outcome.Skipped, Reason: ProbeDeferred, Probe: probe}, true
		default:
			return Result{Status: outcome.Pending}, true
		}
	}
	return Result{}, false
}
