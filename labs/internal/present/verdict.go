package present

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"tflab/internal/problem"
	"tflab/labs/internal/evidence"
	"tflab/labs/internal/facts"
	"tflab/labs/internal/grade"
	"tflab/labs/internal/safetext"
	"tflab/labs/internal/script"
	"tflab/labs/internal/spec"
	"tflab/labs/outcome"
	"tflab/runner/engine"
)

// Verdict puts a verdict in words.
func Verdict(v *grade.Verdict) *outcome.Verdict {
	f := v.Findings
	out := &outcome.Verdict{Lab: v.Lab.ID, Passed: v.Passed, Problems: Problems(f.Engine, v.Errors), Notes: Unread(f.Unread)}
	var misowned []evidence.Misowned
	if !f.NoState {
		misowned = f.Misowned()
	}
	out.Ownership = Ownership(misowned)
	for _, root := range f.Roots {
		if len(root.Modules) > 1 {
			out.Modules = append(out.Modules, Modules(root.Modules)...)
		}
		out.Inventory = append(out.Inventory, inventory(facts.At(root.Now.Root, f.Workspace), root.Plan, misowned)...)
	}
	for _, plan := range f.Plans() {
		run := Run(f.Engine, []string{"plan"}, plan, v.Lab)
		if out.Plan = cmp.Or(out.Plan, run); run.Root != "" {
			out.RootPlans = append(out.RootPlans, run)
		}
	}
	out.Checks = []outcome.Check{plansCheck(v, out)}
	for _, r := range v.Results {
		check := outcome.Check{
			ID: r.Check.ID, Title: r.Check.Title, Status: r.Status, Probes: r.Check.Probes,
			Detail: safetext.Line(detail(v, r)), NamesEngineCommand: NamesEngineCommand(r.Message),
		}
		if r.Loss != nil && r.Loss.Undoable() {
			check.GoBackTo = r.Loss.Step
		}
		out.Checks = append(out.Checks, check)
		out.Deferred = out.Deferred || r.Reason == grade.ProbeDeferred
	}
	return out
}

func plansCheck(v *grade.Verdict, worded *outcome.Verdict) outcome.Check {
	check := outcome.Check{ID: spec.PlansCheck, Title: v.Lab.CheckTitles[spec.PlansCheck], Status: v.Plans}
	var sentences []string
	if v.Plans == outcome.Skipped {
		sentences = append(sentences, "Only your answers are graded.")
	}
	if len(worded.Problems) > 0 {
		sentences = append(sentences, Line(worded.Problems[0]))
		check.NamesEngineCommand = worded.Problems[0].NamesEngineCommand
	}
	check.Detail = strings.Join(slices.Concat(sentences, worded.Notes), " ")
	return check
}

func detail(v *grade.Verdict, r grade.Result) string {
	f := v.Findings
	switch r.Reason {
	case grade.ConditionFalse:
		return cmp.Or(r.Message, "This is not true yet.") + " " + loss(f.Engine, r.Loss, false)
	case grade.Repaired:
		return loss(f.Engine, r.Loss, true)
	case grade.Disturbed:
		return disturbances(r.Disturbances) + " " + loss(f.Engine, r.Loss, false)
	case grade.NeedsState:
		return "This check needs the state."
	case grade.NeedsPlan:
		return "This check needs code that plans without errors."
	case grade.ProbeDeferred:
		return "This check applies your code in a copy, so it runs only when you ask for it."
	case grade.ProbeRefused:
		return Refusal(f.Engine, f.Refused[r.Probe])
	case grade.ProbeFailed:
		return failedProbe(f.Engine, v.Lab.Script("probe."+r.Probe), r.Failed)
	case grade.NeedsProbe:
		return fmt.Sprintf("This check needs the what-if %q, which fails with the error shown above.", v.Lab.Script("probe."+r.Probe).Title)
	}
	return ""
}

// failedProbe shows a what-if's command and the engine's own error, and draws no conclusion from them.
func failedProbe(e *engine.Engine, probe *spec.Script, run *facts.Run) string {
	problems := Problems(e, run.Problems())
	if len(problems) == 0 {
		problems = []outcome.Problem{{Summary: fmt.Sprint("Exit code ", run.ExitCode)}}
	}
	p := problems[0]
	if run.FailedAs(func(k problem.Kind) bool { return k == problem.EditFailed }) {
		return fmt.Sprintf("The what-if %q could not edit its copy of your code: %s.", probe.Title, p.Summary)
	}
	p.Meaning = "" // it would be about the code as the what-if changed it
	return fmt.Sprintf("The what-if %q has to work on your code, but `%s` failed there. %s", probe.Title, CommandIn(e, run.Before.Root, run.Args), Line(p))
}

// Refusal says why a probe would not run the learner's code.
func Refusal(e *engine.Engine, r *script.Refusal) string {
	return refusal(e, r, "This check can't apply your code in a copy, because ")
}

func refusal(e *engine.Engine, r *script.Refusal, wont string) string {
	const useRelative = ". Give it a relative path inside the workspace."
	switch r.Why {
	case script.UnsoundCode:
		return Line(Problem(e, r.Problem))
	case script.FileOutside:
		return wont + r.Address + " names " + r.File + ", which is outside the copy" + useRelative
	case script.UnknownFilename:
		return wont + r.Address + " has a filename that can't be known before the apply" + useRelative
	}
	return wont + "the code has a provisioner and names the workspace by its full path. No other environment has that path, so use a relative path."
}

var engineCodeSpan = regexp.MustCompile("`(terraform|tofu) \\w")

// NamesEngineCommand reports whether a course author's Markdown has an engine command in a code span.
func NamesEngineCommand(markdown string) bool { return engineCodeSpan.MatchString(markdown) }
