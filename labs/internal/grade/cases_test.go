package grade

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"sync"
	"testing"

	"tflab/internal/testscope"
	"tflab/labs/internal/evidence"
	"tflab/labs/internal/facts"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/labtest"
	"tflab/labs/internal/script"
	"tflab/labs/outcome"
	"tflab/runner/engine"
)

var record = flag.Bool("record", false, "write the recording of the engine in use")

// cases holds, for each script of the recorded lab, the gist of every check that doesn't pass.
var cases = map[string]map[string]string{
	"solution.right":                 {},
	"solution.harmless-detours":      {},
	"solution.own-conditions":        {},
	"mistake.not-applied":            {"cache": "false: The plan would delete local_file.cache."},
	"mistake.forgotten-then-deleted": {"cache": "repaired, forgotten local_file.cache at step 1"},
	"mistake.deleted-by-hand":        {"cache": "repaired, vanished local_file.cache at step 0"},
	"mistake.harm-then-repair": {
		"replicas": "repaired, updated terraform_data.service at step 1",
		"report":   "repaired, destroyed out/report.txt at step 2",
	},
	"mistake.unapplied-edits": {"others": "disturbed: report has another value", "teardown": "false: prevent_destroy stops it."},
	"mistake.others-harmed": {
		"report": "false: The report should be as it was.",
		"quiet":  "false: A release should leave the report alone.",
		"others": "disturbed: terraform_data.database changed: terraform_data.scratch replaced: report is gone, updated terraform_data.database at step 1",
	},
	"mistake.probe-breaks": {"ships": "probe failed", "quiet": "needs probe"},
	"mistake.does-not-plan": {
		"plans": "fail", "cache": "false: The cache should be destroyed.", "ships": "needs plan", "quiet": "needs plan", "teardown": "needs plan",
	},
}

func gist(v *Verdict) map[string]string {
	reasons := map[Reason]string{
		ConditionFalse: "false: ", Repaired: "repaired", Disturbed: "disturbed", NeedsState: "needs state", NeedsPlan: "needs plan",
		ProbeDeferred: "deferred", ProbeRefused: "refused", ProbeFailed: "probe failed", NeedsProbe: "needs probe", 0: "pending",
	}
	hows := map[evidence.How]string{
		evidence.AttributeChanged: "changed", evidence.Replaced: "replaced", evidence.OutputGone: "is gone", evidence.OutputChanged: "has another value",
	}
	open := map[string]string{}
	if v.Plans != outcome.Pass {
		open["plans"] = string(v.Plans)
	}
	for _, r := range v.Results {
		if r.Status == outcome.Pass {
			continue
		}
		text := reasons[r.Reason] + r.Message
		for _, d := range r.Disturbances {
			text += ": " + d.Name + " " + hows[d.How]
		}
		if r.Loss != nil {
			text += fmt.Sprintf(", %s %s at step %d", r.Loss.Fate, r.Loss.Name, r.Loss.Step)
		}
		open[r.Check.ID] = text
	}
	return open
}

func holdTo(t *testing.T, v *Verdict, want map[string]string) {
	t.Helper()
	if got := gist(v); !maps.Equal(got, want) || v.Passed != (len(want) == 0) {
		t.Errorf("passed is %v, with\n%q, want\n%q", v.Passed, got, want)
	}
}

// replay makes the findings that Gather made when the case was recorded.
func replay(t *testing.T, r labtest.Recording, name string, change func(*Request)) (Request, *Findings) {
	t.Helper()
	c, lab := r.Cases[name], labtest.Lab(t, labtest.RecordedCourse(), labtest.RecordedLab)
	stage := script.Stage{Runner: &engine.Runner{Engine: r.Engine}, Lab: lab, Baseline: r.Baseline.Tree()}
	request := Request{Stage: stage, Files: c.Files.Tree(), Journal: c.Journal}
	if change != nil {
		change(&request)
	}
	f, err := request.Inspect()
	labtest.Must(t, err)
	recorded := r.Evidence(name)
	f.Probes = recorded.Probes
	f.addPlan(lab, facts.DefaultRoot, recorded.Roots[0].Plan, []byte(c.SettledState))
	return request, f
}

func TestRecordedCases(t *testing.T) {
	for _, r := range labtest.Recordings(t) {
		for name, want := range cases {
			t.Run(r.Engine.String()+"/"+name, func(t *testing.T) {
				request, f := replay(t, r, name, nil)
				holdTo(t, Judge(request.Lab, f), want)
			})
		}
	}
}

// These cases rest on how the engine behaves, and not only on how its results are judged.
var alwaysLive = []string{"solution.own-conditions", "mistake.unapplied-edits", "mistake.harm-then-repair"}

func TestCasesOnTheEngine(t *testing.T) {
	stage := labtest.SetUp(t, labtest.RecordedCourse(), labtest.RecordedLab)
	e := stage.Runner.Engine
	recording := labtest.Recording{Engine: &engine.Engine{Name: e.Name, Version: e.Version}, Baseline: texts(stage.Baseline), Cases: map[string]labtest.Case{}}
	for _, provider := range e.Providers {
		recording.Engine.Providers = append(recording.Engine.Providers, engine.Provider{Name: provider.Name})
	}
	t.Cleanup(func() {
		if *record {
			data, _ := json.MarshalIndent(recording, "", " ")
			labtest.Must(t, os.WriteFile(fmt.Sprintf("../labtest/testdata/recorded/%s-%s.json", e.Name, e.Version), append(data, '\n'), 0o644))
		}
	})
	var mu sync.Mutex
	for name, want := range cases {
		if !*record && !testscope.Exhaustive() && !slices.Contains(alwaysLive, name) {
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			sandbox, err := stage.Open(stage.Baseline)
			labtest.Must(t, err)
			_, err = sandbox.Play(t.Context(), stage.Lab.Script(name))
			labtest.Must(t, err)
			f, err := Gather(t.Context(), RequestFor(sandbox, nil))
			labtest.Must(t, err)
			holdTo(t, Judge(stage.Lab, f), want)

			c := labtest.Case{Files: texts(sandbox.Files()), Journal: sandbox.Journal, Plan: trimmed(f.Roots[0].Plan.Result), Probes: map[string]*engine.Result{}}
			if !f.Files.Agrees(sandbox.Files(), engine.StateFile) {
				c.SettledState = texts(f.Files)[engine.StateFile]
			}
			for id, probe := range f.Probes {
				c.Probes[id] = trimmed(probe.Last.Result)
			}
			mu.Lock()
			defer mu.Unlock()
			recording.Cases[name] = c
		})
	}
}

func texts(files filetree.Tree) labtest.Texts {
	out := labtest.Texts{}
	for name, file := range files {
		if name == engine.StateFile {
			compact, _ := json.Marshal(json.RawMessage(file.Data))
			out[name] = string(compact)
		} else if !filetree.IsInternal(name) && !filetree.IsState(name) {
			out[name] = string(file.Data)
		}
	}
	return out
}

func trimmed(r *engine.Result) *engine.Result {
	return &engine.Result{ExitCode: r.ExitCode, Changes: r.Changes, Diagnostics: r.Diagnostics, Summary: r.Summary}
}
