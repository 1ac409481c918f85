package content_test

import (
	"flag"
	"slices"
	"strings"
	"testing"

	"tflab/content"
	"tflab/internal/testscope"
	"tflab/labs/course"
	"tflab/labs/home"
	"tflab/labs/outcome"
	"tflab/labs/tutor"
	"tflab/runner/enginetest"
)

// labIDs are a contract: scripts and stored progress name them. Add to the list, and take nothing out.
var labIDs = strings.Fields(`
	intro-first-apply
	removed-hand-over removed-default-destroys removed-for-each removed-one-instance removed-module
	removed-deregister removed-troubleshoot removed-recover removed-capstone
	lifecycle-tour lifecycle-replace-gap lifecycle-name-clash lifecycle-prevent-destroy lifecycle-retire
	lifecycle-ignore-drift lifecycle-stale-ignore lifecycle-cascade lifecycle-literals lifecycle-readiness lifecycle-capstone
	modules-thin-wrapper modules-flatten modules-nesting-exception modules-standard-layout
	modules-provider-trap modules-provider-alias modules-pin-version modules-capstone modules-audit
	migrate-rename migrate-count-to-for-each migrate-adopt
	migrate-two-states migrate-companions migrate-rewire migrate-capstone`)

func open(t *testing.T, opts tutor.Options) *tutor.Tutor {
	t.Helper()
	opts.Course = content.Course()
	opened, err := tutor.Open(opts)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = opened.Close() })
	return opened
}

func TestEveryLabLoadsAndIsComplete(t *testing.T) {
	tu := open(t, tutor.Options{Home: home.Dir(t.TempDir())})
	var ids []string
	for _, lab := range tu.Course().Labs() {
		ids = append(ids, lab.ID)
		lesson, err := tu.Lesson(lab.ID)
		if err != nil {
			t.Error(err)
		} else if lab.Summary == "" || lesson.Takeaway == "" || lesson.Minutes == 0 {
			t.Errorf("%s lacks a summary, a takeaway or its minutes", lab.ID)
		}
	}
	if !slices.Equal(ids, labIDs) {
		t.Errorf("the labs are\n%v, want\n%v", ids, labIDs)
	}
	for _, track := range tu.Course().Tracks[1:] {
		if len(track.Quiz) == 0 || track.Reference == "" {
			t.Errorf("the track %s lacks its quiz or its reference", track.ID)
		}
	}
}

// sample is the labs that are verified in full when the run is not exhaustive.
var sample = []string{"intro-first-apply", "removed-default-destroys", "lifecycle-stale-ignore", "modules-pin-version", "migrate-two-states"}

// TestCourseVerifies is `tflab course verify`, on the engine that TFLAB_ENGINE names.
func TestCourseVerifies(t *testing.T) {
	e := enginetest.Engine(t)
	tu := open(t, tutor.Options{Home: home.Dir(enginetest.Home(t)), Engine: string(e.Name) + "@" + e.Version.String(), Source: "conda-forge"})
	labs, want := tu.Course().Labs(), labIDs
	if !testscope.Exhaustive() {
		labs, want = slices.DeleteFunc(labs, func(lab *course.Lab) bool { return !slices.Contains(sample, lab.ID) }), sample
	}
	played := 0
	faults, err := tu.Verify(t.Context(), labs, func(v outcome.Verification) {
		played++
		t.Run(v.ID, func(t *testing.T) {
			if len(v.Faults) > 0 {
				t.Error(course.Faults(v.Faults))
			}
			if v.Status == outcome.Skipped && !testscope.TooOld(e, v.ID) {
				t.Errorf("it was not played: %s", v.Detail)
			}
		})
	})
	if err != nil || len(faults) > 0 || played != len(want) {
		t.Errorf("played %d labs, with error %v and faults:\n%v", played, err, faults)
	}
}

var seeds = flag.Int("drills.seeds", 0, "how many seeds of each drill to play, besides one for each case")

// TestDrillsVerify plays one template of each kind, or in the exhaustive run, them all.
func TestDrillsVerify(t *testing.T) {
	e := enginetest.Engine(t)
	tu := open(t, tutor.Options{Home: home.Dir(enginetest.Home(t)), Engine: string(e.Name) + "@" + e.Version.String(), Source: "conda-forge"})
	names, least := []string{"read-rename", "fix-protect"}, 2
	if testscope.Exhaustive() {
		names, least = nil, 16
	}
	played := 0
	err := tu.VerifyDrills(t.Context(), names, *seeds, func(v outcome.Verification) {
		played++
		if v.Status != outcome.Pass {
			t.Errorf("%s: %s %s\n%v", v.ID, v.Status, v.Detail, course.Faults(v.Faults))
		}
	})
	if err != nil || played < least {
		t.Errorf("played %d templates, with error %v", played, err)
	}
}
