package grade

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tflab/labs/internal/evidence"
	"tflab/labs/internal/inspect"
	"tflab/labs/internal/present"
	"tflab/labs/internal/safetext"
	"tflab/labs/internal/spec"
	"tflab/labs/outcome"
)

// Judge gives the verdict on the findings so far. It is a pure function.
func Judge(lab *spec.Lab, f *Findings) *outcome.Verdict {
	v := &outcome.Verdict{Lab: lab.ID, Problems: f.Problems, Notes: f.Notes, Inventory: present.Inventory(f.Now)}
	if len(f.Modules) > 1 {
		v.Modules = present.Modules(f.Modules)
	}
	if f.Plan != nil {
		v.Plan = present.Run(f.Engine, []string{"plan"}, f.Plan, nil)
		// Only a plan knows which instances a block still makes.
		for i, item := range v.Inventory {
			if j := slices.IndexFunc(v.Plan.Changes, func(c outcome.Change) bool { return c.Address == item.Address }); j >= 0 && item.Code == "declared" {
				v.Inventory[i].Code = v.Plan.Changes[j].Code
			}
		}
		v.Problems = slices.DeleteFunc(slices.Clone(v.Plan.Problems), func(p outcome.Problem) bool { return p.Warning })
	}
	plans := outcome.Check{ID: spec.PlansCheck, Title: lab.CheckTitles[spec.PlansCheck], Status: outcome.Pass}
	if len(v.Problems) > 0 {
		plans.Status, plans.Detail = outcome.Fail, inspect.Line(v.Problems[0])
	} else if f.Plan == nil {
		plans.Status = outcome.Pending
	}
	plans.Detail = strings.TrimSpace(plans.Detail + " " + strings.Join(f.Notes, " "))
	v.Checks = []outcome.Check{plans}
	for _, c := range lab.Checks {
		status, detail := f.judge(c, plans.Status, lab.QuestionsOnly)
		v.Checks = append(v.Checks, outcome.Check{ID: c.ID, Title: c.Title, Status: status, Detail: safetext.Line(detail), Probes: c.Probes})
		v.Deferred = v.Deferred || detail == deferred
	}
	graded := len(v.Checks)
	if lab.QuestionsOnly && plans.Status == outcome.Fail {
		v.Checks[0].Status, v.Checks[0].Detail = outcome.Skipped, "Only your answers are graded. "+plans.Detail
		graded--
	}
	v.Passed = len(v.With(outcome.Pass)) == graded
	return v
}

const deferred = "This applies your code in a copy, so it runs only when you ask for a check."

func (f *Findings) judge(c *spec.Check, plans outcome.Status, questionsOnly bool) (outcome.Status, string) {
	needsEngine := c.ReadsPlan || len(c.Probes) > 0
	switch {
	case f.NoState && !questionsOnly:
		return outcome.Skipped, "This needs the state."
	case plans == outcome.Fail && (needsEngine || c.ReadsModules && f.Modules.Partial()):
		return outcome.Skipped, "This needs code that plans."
	case plans == outcome.Pending && (needsEngine || c.ReadsModules):
		return outcome.Pending, ""
	}
	for _, probe := range c.Probes {
		if _, done := f.Probes[probe]; done {
			continue
		}
		switch {
		case f.Refused[probe] != "":
			return outcome.Fail, f.Refused[probe]
		case f.Deferred[probe]:
			return outcome.Skipped, deferred
		}
		return outcome.Pending, ""
	}
	if holds, _ := f.Holds(c.Condition); holds {
		if broken := f.BrokenProbe(c); broken != "" {
			return outcome.Fail, broken
		}
		return outcome.Pass, ""
	}
	message, _ := f.Explain(c)
	return outcome.Fail, cmp.Or(message, "This doesn't hold yet.")
}

// BrokenProbe tells of a probe that failed where the check doesn't allow for it. A failed plan changes nothing, which must not count as a pass.
func (f *Findings) BrokenProbe(c *spec.Check) string {
	for _, id := range c.Probes {
		if run := f.Probes[id].Last; run != nil && !run.OK() && !slices.Contains(c.MayFail, id) {
			return fmt.Sprintf("The what-if %q has to work on your code, but it would %s.", id, evidence.Describe(run.Result))
		}
	}
	return ""
}

// Explain says why a check fails. A message that can't be evaluated gives way to the next, and its error is returned.
func (f *Findings) Explain(c *spec.Check) (message string, err error) {
	for _, d := range slices.Concat(c.Diagnoses, []spec.Diagnosis{{Message: c.Failure}}) {
		if holds, _ := f.Holds(d.When); holds {
			text, textErr := f.Text(d.Message)
			if err = cmp.Or(err, textErr); textErr == nil {
				return text, err
			}
		}
	}
	return "", err
}
