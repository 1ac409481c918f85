package verify

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"tflab/labs/internal/filetree"
	"tflab/labs/internal/grade"
	"tflab/labs/internal/present"
	"tflab/labs/internal/script"
	"tflab/labs/internal/spec"
	"tflab/labs/outcome"
)

// emptied is the learner who comments everything out and applies.
func (t *trial) emptied() *spec.Script {
	s := &spec.Script{Kind: "emptied", Range: t.lab.Range}
	for _, name := range t.stage.Baseline.Paths() {
		if path.Ext(name) == ".tf" && filetree.IsSource(name) {
			s.Steps = append(s.Steps, spec.Step{Kind: spec.Write, Label: name, Content: hcl.StaticExpr(cty.StringVal("# nothing\n"), s.Range)})
		}
	}
	for _, root := range t.lab.Roots {
		apply := spec.Command(root, "apply")
		apply.MayFail = true
		s.Steps = append(s.Steps, apply)
	}
	return s
}

// attempt plays a script from the baseline as a learner would, and holds its verdict to what the script is.
func (t *trial) attempt(ctx context.Context, s *spec.Script) (string, error) {
	v, err := t.grade(ctx, s, s.Fails)
	if err != nil {
		return "", err
	}
	failing := v.With(outcome.Fail)
	switch s.Kind {
	case "solution":
		if !v.Passed {
			return "", fmt.Errorf("solution %q should pass, but:%s", s.ID, list(slices.Concat(failing, v.With(outcome.Skipped))))
		}
		return "", nil
	case "mistake":
		i := slices.IndexFunc(v.Checks, func(c outcome.Check) bool { return c.ID == s.Fails })
		if v.Checks[i].Status != outcome.Fail {
			return "", fmt.Errorf("mistake %q should fail the check %q, whose status is %s. It fails:%s", s.ID, s.Fails, v.Checks[i].Status, list(failing))
		}
		return v.Checks[i].Detail, nil
	case "starter":
		if v.Passed {
			return "", errors.New("the untouched starter passes: add a check that only a finished task meets")
		}
	default:
		if v.Passed {
			return "", errors.New("a workspace with all its code deleted and applied passes: add a check on what must survive")
		}
	}
	return failing[0].Detail, nil
}

func list(checks []outcome.Check) string {
	var b strings.Builder
	for _, c := range checks {
		fmt.Fprintf(&b, "\n%s (%s): %s", c.ID, c.Status, c.Detail)
	}
	if len(checks) == 0 {
		return " nothing"
	}
	return b.String()
}

func (t *trial) grade(ctx context.Context, s *spec.Script, only string) (*outcome.Verdict, error) {
	sandbox, err := t.stage.Open(t.stage.Baseline)
	if err != nil {
		return nil, err
	}
	defer sandbox.Close()
	if _, err := sandbox.Play(ctx, s); err != nil {
		return nil, err
	}
	if _, made := sandbox.Files()[t.lab.Open]; s.Kind == "solution" && t.lab.OpenAt != nil && !made {
		if _, given := t.stage.Baseline[t.lab.Open]; !given {
			t.fault(*t.lab.OpenAt, fmt.Errorf("there is no %s to open, at the start or after %s", t.lab.Open, s.Name()))
		}
	}
	answers, err := t.scenes.Mark(ctx, sandbox.Answers)
	if err != nil {
		return nil, err
	}
	request := grade.RequestFor(sandbox, answers)
	request.Only = only
	findings, err := grade.Gather(ctx, request)
	if err != nil {
		return nil, err
	}
	judged := grade.Judge(t.lab, findings)
	v := present.Verdict(judged)
	for i, result := range judged.Results {
		t.tryDiagnoses(findings, result)
		if result.Status == outcome.Fail && s.Kind == "solution" {
			v.Checks[i+1].Detail = t.whyFalse(findings, result, v.Checks[i+1].Detail)
		} else if result.Status == outcome.Fail {
			t.noteFailure(s, result, only)
		}
	}
	if s.Kind == "solution" && v.Passed {
		if s == spec.For(t.Session.Engine, t.lab.Solutions)[0] {
			t.solved = sandbox.Files()
		}
		err = t.applyAgain(ctx, s, sandbox, answers)
	}
	return v, err
}

// whyFalse adds to a check's detail what an author needs: the value of each part of its condition.
func (t *trial) whyFalse(findings *grade.Findings, result grade.Result, detail string) string {
	if result.ConditionErr != nil {
		detail = "can't be evaluated: " + result.ConditionErr.Error()
	}
	if result.Check.Condition == nil {
		return detail
	}
	return detail + t.lab.ShowParts(&findings.Evidence, result.Check.Condition)
}

func (t *trial) noteFailure(s *spec.Script, result grade.Result, only string) {
	c := result.Check
	// With only some probes run, another check's message may lack its evidence.
	if result.MessageErr != nil && (only == "" || only == c.ID) {
		t.fault(c.Range, fmt.Errorf("after %s, the message of check %q can't be evaluated: %w", s.Name(), c.ID, result.MessageErr))
	}
	if result.ConditionErr != nil && t.lab.Grading > spec.FirstGrading {
		t.fault(c.Range, fmt.Errorf("after %s, the condition of check %q can't be evaluated: %w", s.Name(), c.ID, result.ConditionErr))
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.failed[c.ID] = t.failed[c.ID] || s.Kind != "emptied"
}

// tryDiagnoses notes which of a check's diagnoses can be evaluated, since one that never can would never be shown.
func (t *trial) tryDiagnoses(findings *grade.Findings, result grade.Result) {
	if result.Status == outcome.Skipped || findings.Plans() == nil || len(findings.Probes) < len(t.lab.Probes) {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, d := range result.Check.Diagnoses {
		_, err := findings.Holds(d.When)
		if _, tried := t.diagnosisErrs[d.When.Range()]; !tried || err == nil {
			t.diagnosisErrs[d.When.Range()] = err
		}
	}
}

// applyAgain proves that an apply with no changes leaves a pass as it is. After a solution's own apply there is nothing to prove.
func (t *trial) applyAgain(ctx context.Context, s *spec.Script, sandbox *script.Sandbox, answers map[string]bool) error {
	if t.lab.QuestionsOnly || len(s.Steps) == 0 || s.Steps[len(s.Steps)-1].Applies() {
		return nil
	}
	for _, root := range t.lab.Roots {
		if run, err := sandbox.Run(ctx, root, "apply"); err != nil || !run.OK() || len(run.Changes) > 0 {
			return err
		}
	}
	findings, err := grade.Gather(ctx, grade.RequestFor(sandbox, answers))
	if err != nil {
		return err
	}
	if v := present.Verdict(grade.Judge(t.lab, findings)); !v.Passed {
		return fmt.Errorf("solution %q passes, but not after an apply with no changes:%s", s.ID, list(v.With(outcome.Fail)))
	}
	return nil
}

// cover makes sure that each check can fail. A mistake was graded only on its own check's probes,
// so one that no case has failed yet is tried against them all.
func (t *trial) cover(ctx context.Context) {
	if len(t.faults) > 0 {
		return
	}
	for at, err := range t.diagnosisErrs {
		if err != nil {
			t.fault(at, fmt.Errorf("this diagnosis can't be evaluated after any solution or mistake: %w", err))
		}
	}
	mistakes := spec.For(t.Session.Engine, t.lab.Mistakes)
	for _, c := range t.lab.Checks {
		for _, s := range mistakes {
			if !t.failed[c.ID] && len(c.Probes) > 0 {
				if _, err := t.grade(ctx, s, c.ID); err != nil {
					t.fault(s.Range, err)
				}
			}
		}
		otherEngine := slices.ContainsFunc(t.lab.Mistakes, func(s *spec.Script) bool { return s.Fails == c.ID })
		if !t.failed[c.ID] && !otherEngine {
			t.fault(c.Range, fmt.Errorf("nothing fails the check %q: add a mistake with `fails = %q`, or delete the check", c.ID, c.ID))
		}
	}
}
