package review_test

import (
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"tflab/content"
	"tflab/internal/testscope"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/labtest"
	"tflab/labs/internal/script"
	"tflab/labs/internal/spec"
	"tflab/labs/review"
	"tflab/runner/enginetest"
)

// visibleMistakes gives, for each lab, the rule that its starter or one of its mistakes must set off.
var visibleMistakes = map[string]map[string]string{
	"lifecycle-capstone":        {"every-lever": "ignore-all"},
	"lifecycle-cascade":         {"by-id": "trigger-on-id"},
	"lifecycle-ignore-drift":    {"all": "ignore-all", "brackets": "ignore-whole-object"},
	"lifecycle-literals":        {starter: "lifecycle-variable", "bridge-by-id": "trigger-on-id"},
	"lifecycle-name-clash":      {starter: fixedName, "another-fixed-name": fixedName, "clock-in-name": "changes-every-plan"},
	"lifecycle-replace-gap":     {"unrelated-resource": fixedName},
	"lifecycle-retire":          {"moved-left-in": "moved-to-nowhere"},
	"migrate-count-to-for-each": {starter: "count-over-list", "still-counted": "count-over-list"},
	"migrate-rename":            {"same-destination": "moved-invalid"},
	"modules-audit":             {starter: "module-version-range"},
	"modules-flatten":           {starter: "nested-module"},
	"modules-pin-version":       {starter: "module-version-range", "patch-range": "module-version-range"},
	"modules-provider-alias":    {starter: "provider-in-child", "not-passed": "provider-not-passed"},
	"modules-provider-trap":     {starter: "provider-in-child"},
	"modules-standard-layout":   {starter: "module-layout"},
	"modules-thin-wrapper":      {starter: "thin-wrapper"},
	"removed-default-destroys":  {starter: "removed-implicit-destroy", "cache-bare": "removed-implicit-destroy"},
	"removed-deregister":        {"forgotten": "provisioner-skipped", "no-destroy": "removed-implicit-destroy"},
	"removed-troubleshoot":      {starter: "removed-still-declared"},
}

const starter, fixedName = "(starter)", "create-before-destroy-fixed-name"

// onSubject reports whether a right answer to a lab must be free of a finding.
func onSubject(lab string, f review.Finding, r *review.TreeReport) bool {
	unused := slices.ContainsFunc(r.Findings, func(u review.Finding) bool {
		return u.Rule == "unused-module" && strings.HasPrefix(f.File, u.File[:strings.LastIndex(u.File, "/")+1])
	})
	switch {
	case unused && f.Level == review.Info: // no lab asks for the folder to be deleted
		return false
	case f.Rule == "module-layout":
		return lab == "modules-standard-layout" || lab == "modules-capstone" && !unused && f.Level != review.Info
	case lab == "modules-audit": // it asks only for the most urgent fix
		return f.Rule == "module-version-range"
	case lab == "modules-nesting-exception": // one module is meant to stay nested
		return f.Level != review.Info
	}
	return true
}

func TestLabsReviewCleanOnlyWhenSolved(t *testing.T) {
	e := enginetest.Engine(t)
	course, err := spec.Load(content.Course())
	labtest.Must(t, err)
	for _, entry := range course.Labs() {
		t.Run(entry.ID, func(t *testing.T) {
			if testscope.TooOld(e, entry.ID) {
				t.Skip("the engine is too old for this lab")
			}
			t.Parallel()
			lab, err := course.LoadLab(entry)
			labtest.Must(t, err)
			setUp := sync.OnceValue(func() script.Stage { return labtest.SetUp(t, content.Course(), entry.ID) })
			// reviewAfter gives nil for a script that has to be run, unless the tests are exhaustive.
			// One engine is enough for those, since the review reads only code.
			reviewAfter := func(s *spec.Script) *review.TreeReport {
				files, _ := script.StarterCode(lab, e)
				switch played, foreseen := script.Foresee(lab, s, e); {
				case foreseen && len(played) > 0:
					files = played[len(played)-1].After
				case foreseen:
				case !testscope.Exhaustive() || os.Getenv("TFLAB_ENGINE") != "":
					return nil
				default:
					sandbox, err := setUp().Open(setUp().Baseline)
					labtest.Must(t, err)
					defer sandbox.Close()
					_, err = sandbox.Play(t.Context(), s)
					labtest.Must(t, err)
					files = sandbox.Files()
				}
				dir := t.TempDir()
				labtest.Must(t, filetree.Sync(dir, nil, files, filetree.Quick))
				report, err := review.Tree(t.Context(), dir)
				labtest.Must(t, err)
				return report
			}
			for _, solution := range spec.For(e, lab.Solutions) {
				if r := reviewAfter(solution); r != nil {
					for _, f := range r.Findings {
						if onSubject(entry.ID, f, r) {
							t.Errorf("the right answer %s has %+v", solution.ID, f)
						}
					}
				}
			}
			scripts := append([]*spec.Script{{ID: starter}}, lab.Mistakes...)
			for id, rule := range visibleMistakes[entry.ID] {
				i := slices.IndexFunc(scripts, func(s *spec.Script) bool { return s.ID == id })
				if i < 0 {
					t.Fatalf("there is no mistake %s", id)
				}
				if !scripts[i].MeantFor(e) {
					continue
				}
				if r := reviewAfter(scripts[i]); r == nil || !slices.ContainsFunc(r.Findings, func(f review.Finding) bool { return f.Rule == rule }) {
					t.Errorf("%s has no %s finding: %+v", id, rule, r)
				}
			}
		})
	}
}

func TestEveryRuleNamesALabOfTheCourse(t *testing.T) {
	course, err := spec.Load(content.Course())
	labtest.Must(t, err)
	seen := map[string]bool{}
	for _, rule := range review.Rules() {
		if _, err := course.Lab(rule.Lab); rule.Lab != "" && err != nil || seen[rule.ID] || rule.Summary == "" {
			t.Errorf("%+v: %v", rule, err)
		}
		seen[rule.ID] = true
	}
}
