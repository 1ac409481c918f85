package demo_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tflab/labs/demo"
	"tflab/labs/internal/filetree"
)

func TestABreakOutIsShownAndThenUndone(t *testing.T) {
	r := newRig(t, handOver)
	r.goTo(0)
	before := r.disk()
	r.write("main.tf", strings.Replace(starter, "= 4", "= 5", 1))
	r.write("notes.txt", "mine")
	look, err := r.Look()
	r.must(err)
	if diffs := look.Beats[0].Diffs; len(diffs) != 2 || look.World[1].Code.Note != "edited" {
		t.Errorf("an edit shows as %+v and %+v", diffs, look.World)
	}
	if world := r.run("terraform apply").World; world[1].State.Note != "REPLACED" || world[0].Disk.Change != demo.Changed {
		t.Errorf("an apply shows as %+v", world)
	}
	r.run("state mv random_id.batch random_id.lot")
	if checked, err := r.Check(t.Context()); err != nil || checked.Verdict.Passed {
		t.Errorf("the checks gave %+v, %v", checked, err)
	}
	r.goTo(0)
	if differ := before.Changed(r.disk()); len(differ) > 0 {
		t.Errorf("back on the script, these differ: %v", differ)
	}

	// Nor can a shell leave anything behind that stops the show.
	for _, wreck := range []func(){
		func() { r.must(os.RemoveAll(r.dir())) },
		func() { r.write("huge", strings.Repeat("x", filetree.MaxFileBytes+1)) },
		func() { r.must(os.RemoveAll(filepath.Join(r.dir(), ".terraform"))) },
	} {
		wreck()
		r.goTo(0)
		if differ := before.Changed(r.disk()); len(differ) > 0 {
			t.Errorf("after a wreck, these differ: %v", differ)
		}
	}
	if plan := output(r.run("plan")); !strings.Contains(plan, "No changes") {
		t.Errorf("the plan is:\n%s", plan)
	}
}

func TestABreakOutIsGuarded(t *testing.T) {
	r := newRig(t, handOver)
	r.goTo(0)
	// None of these would call out even if its guard failed.
	r.write("more.tf", "terraform {\n  backend \"local\" {}\n}\n")
	for line, want := range map[string]string{
		"plan": "can't have a backend", "logout": "would use the network", "-chdir=.. version": "not in the demo's workspace",
		"-chdir=nowhere plan": "not in the demo's workspace", "plan 'x": "quote", "terraform": "give a command",
	} {
		if _, err := r.Type(t.Context(), line); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", line, err, want)
		}
	}
}

func TestNoPathOfThisMachineIsShown(t *testing.T) {
	r := newRig(t, handOver)
	r.goTo(0)
	r.write("main.tf", starter+`
resource "local_file" "where" {
  filename = abspath("out/where.txt")
  content  = "${path.cwd} ${pathexpand("~")}"
}
output "where" { value = path.cwd }
`)
	applied, missing := r.run("apply"), r.run("show "+filepath.ToSlash(filepath.Join(r.dir(), "missing")))
	files, err := r.Files()
	r.must(err)
	shown, err := json.Marshal([]any{applied, missing, files})
	r.must(err)
	for _, path := range []string{filepath.Base(filepath.Dir(string(r.home))), "run-", "tflab-"} {
		if strings.Contains(string(shown), path) {
			t.Errorf("%s is shown in %s", path, shown)
		}
	}
	if !strings.Contains(output(applied), `"./out/where.txt"`) {
		t.Errorf("the apply shows:\n%s", output(applied))
	}
}

func TestACommandKeepsTheQuotesOfAnInstanceKey(t *testing.T) {
	r := newRig(t, handOver)
	r.goTo(0)
	r.run(`state mv random_id.batch random_id.batch["k"]`)
	if removed := output(r.run(`state rm random_id.batch["k"]`)); !strings.Contains(removed, `Removed random_id.batch["k"]`) {
		t.Errorf("the engine printed:\n%s", removed)
	}
}
