package grade

import (
	"maps"
	"slices"
	"testing"

	"tflab/labs/internal/facts"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/journal"
	"tflab/labs/internal/labtest"
	"tflab/labs/internal/script"
	"tflab/labs/internal/spec"
	"tflab/labs/outcome"
	"tflab/runner/engine"
)

// A workspace of an earlier release has no journal, and a learner's own terraform leaves gaps in one.
func TestNoCheckFailsOnWhatTheJournalLacks(t *testing.T) {
	r := labtest.Recordings(t)[0]
	for _, name := range []string{"solution.right", "solution.harmless-detours"} {
		whole := r.Cases[name].Journal
		for kept := range 1 << len(whole) {
			var some journal.Journal
			for i, entry := range whole {
				if kept&(1<<i) != 0 {
					some = append(some, entry)
				}
			}
			request, f := replay(t, r, name, func(r *Request) { r.Journal = some })
			if v := Judge(request.Lab, f); !v.Passed {
				t.Errorf("%s fails with only the steps %b: %q", name, kept, gist(v))
			}
		}
	}
}

func TestTheFirstRulesKeepTheirVerdicts(t *testing.T) {
	for name, want := range map[string]map[string]string{
		"mistake.harm-then-repair":       {},
		"mistake.forgotten-then-deleted": {},
		"mistake.probe-breaks":           {"ships": "probe failed", "quiet": "probe failed"},
	} {
		request, f := replay(t, labtest.Recordings(t)[0], name, func(r *Request) { r.Lab.Grading = spec.FirstGrading })
		holdTo(t, Judge(request.Lab, f), want)
	}
}

func TestChecksWaitForTheirEvidence(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*Findings)
		want   map[string]string
	}{
		"no plan yet": {
			func(f *Findings) { f.Roots[0].Plan = nil },
			map[string]string{"plans": "pending", "ships": "pending", "quiet": "pending", "teardown": "pending"},
		},
		"a probe is running": {func(f *Findings) { delete(f.Probes, "teardown") }, map[string]string{"teardown": "pending"}},
		"a probe is deferred": {
			func(f *Findings) { delete(f.Probes, "teardown"); f.Deferred["teardown"] = true },
			map[string]string{"teardown": "deferred"},
		},
		"a probe is refused": {
			func(f *Findings) { delete(f.Probes, "teardown"); f.Refused["teardown"] = &script.Refusal{} },
			map[string]string{"teardown": "refused"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			request, f := replay(t, labtest.Recordings(t)[0], "solution.right", nil)
			c.change(f)
			holdTo(t, Judge(request.Lab, f), c.want)
		})
	}
}

func TestALostStateIsNotGraded(t *testing.T) {
	request, _ := replay(t, labtest.Recordings(t)[0], "solution.right", nil)
	delete(request.Files, engine.StateFile)
	f, err := Gather(t.Context(), request) // it stops before it needs the engine
	labtest.Must(t, err)
	v := Judge(request.Lab, f)
	if v.Passed || v.Plans != outcome.Fail || slices.ContainsFunc(v.Results, func(r Result) bool { return r.Reason != NeedsState }) {
		t.Errorf("the verdict is %q", gist(v))
	}
}

func TestWhichProbesRun(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*Request)
		want   []string
	}{
		"all":       {func(*Request) {}, []string{"release", "teardown"}},
		"one check": {func(r *Request) { r.Only = "teardown" }, []string{"teardown"}},
		"a save":    {func(r *Request) { r.OnSave, r.Lab.Probes[0].Steps[0].Words[0] = true, "apply" }, []string{"teardown"}},
		"a provisioner that names the workspace": {func(r *Request) {
			r.Dir, r.Lab.Probes[0].Steps[0].Words[0] = t.TempDir(), "apply"
			r.Files["x.tf"] = filetree.Text(`# provisioner "local-exec" ` + r.Dir)
		}, []string{"teardown"}},
	} {
		request, f := replay(t, labtest.Recordings(t)[0], "solution.right", c.change)
		var got []string
		for _, probe := range request.probes(f) {
			got = append(got, probe.ID)
		}
		if !slices.Equal(got, c.want) || len(got)+len(f.Deferred)+len(f.Refused) != 2 {
			t.Errorf("%s: runs %v, defers %v and refuses %v", name, got, f.Deferred, f.Refused)
		}
	}
}

func TestOnlyANewDependencyMakesProbesRunAgain(t *testing.T) {
	for _, r := range labtest.Recordings(t) {
		for name, want := range map[string]bool{"solution.right": true, "mistake.unapplied-edits": false} {
			c := r.Cases[name]
			if got := plansAlike(facts.Roots{facts.DefaultRoot}, c.Files.Tree(), withState(c.Files.Tree(), facts.DefaultRoot, []byte(c.SettledState))); got != want {
				t.Errorf("%s, %s: the states plan alike: %v", r.Engine, name, got)
			}
		}
	}
}

func TestHowFarCodeReaches(t *testing.T) {
	base := labtest.Recordings(t)[0].Baseline.Tree()
	for code, want := range map[string]struct{ inPlace, selfContained bool }{
		`locals { a = 1 }`:                  {false, true},
		`locals { a = abspath(".") }`:       {true, false},
		`locals { a = file("x") }`:          {false, false},
		`data "local_file" "a" {}`:          {false, false},
		`x "y" { filename = "../out.txt" }`: {true, false},
	} {
		files := maps.Clone(base)
		files["x.tf"] = filetree.Text(code)
		if PlansInPlace(files) != want.inPlace || SelfContained(files) != want.selfContained || len(facts.Of(files).State.Objects) == 0 {
			t.Errorf("%s: plans in place %v, self-contained %v", code, PlansInPlace(files), SelfContained(files))
		}
	}
}
