package review_test

import (
	"slices"
	"testing"

	"tflab/content"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/labtest"
	"tflab/labs/review"
)

func TestEachAntiPatternLabGetsItsFindingUntilSolved(t *testing.T) {
	for lab, rule := range map[string]string{
		"modules-thin-wrapper": "thin-wrapper", "modules-flatten": "nested-module", "modules-standard-layout": "module-layout",
		"modules-provider-trap": "provider-in-child", "modules-pin-version": "module-version-range",
	} {
		t.Run(lab, func(t *testing.T) {
			t.Parallel()
			fires := func(files filetree.Tree) bool {
				dir := t.TempDir()
				labtest.Must(t, filetree.Sync(dir, nil, files, filetree.Quick))
				report, err := review.Tree(t.Context(), dir)
				labtest.Must(t, err)
				return slices.ContainsFunc(report.Findings, func(f review.Finding) bool { return f.Rule == rule && f.Lab == lab })
			}
			stage := labtest.SetUp(t, content.Course(), lab)
			if !fires(stage.Baseline) {
				t.Errorf("the starter has no %s finding", rule)
			}
			if solved, _ := labtest.Solve(t, stage); fires(solved) {
				t.Errorf("the worked answer still has a %s finding", rule)
			}
		})
	}
}
