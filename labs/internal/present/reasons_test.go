package present_test

import (
	"maps"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"tflab/content"
	"tflab/labs/internal/facts"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/labtest"
	"tflab/labs/internal/present"
	"tflab/labs/internal/script"
	"tflab/labs/outcome"
	"tflab/runner/engine"
)

// reasons is testdata/reasons.txtar. Each entry is a .tf file of one workspace, with these comments among it:
//
//	#: on tofu                 only this engine gets the file
//	#: then                    the text so far is applied, and what follows takes its place
//	#= ADDRESS | WHAT | WHY    a change that the plan must have
//	#< ADDRESS                 ends the line that is that change's source. Without one, it has none
type reasons struct {
	applied, planned filetree.Tree
	want             map[string]outcome.Change
}

func readReasons(t *testing.T, e *engine.Engine) reasons {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/reasons.txtar")
	labtest.Must(t, err)
	r := reasons{filetree.Tree{}, filetree.Tree{}, map[string]outcome.Change{}}
	sources := map[string]outcome.Place{}
	for _, entry := range archive.Files {
		name, text := entry.Name+".tf", string(entry.Data)
		if strings.HasPrefix(text, "#: on ") && !strings.HasPrefix(text, "#: on "+string(e.Name)) {
			continue
		}
		before, after, changes := strings.Cut(text, "#: then\n")
		if !changes {
			after = before
		}
		r.applied[name], r.planned[name] = filetree.Text(before), filetree.Text(after)
		for i, line := range strings.Split(after, "\n") {
			for _, address := range strings.Split(line, " #< ")[1:] {
				sources[address] = outcome.Place{File: name, Line: i + 1}
			}
			if row, ok := strings.CutPrefix(line, "#= "); ok {
				cells := strings.Split(row, " | ")
				r.want[cells[0]] = outcome.Change{What: cells[1], Why: cells[2]}
			}
		}
	}
	for address, c := range r.want {
		c.Source = sources[address]
		r.want[address] = c
	}
	return r
}

// workbench is a sandbox whose commands are described as a learner would see them.
type workbench struct {
	*script.Sandbox
	t *testing.T
}

func newWorkbench(t *testing.T) workbench {
	t.Helper()
	sandbox, err := labtest.Stage(t, content.Course(), "modules-pin-version").Open(nil) // for its registry
	labtest.Must(t, err)
	return workbench{sandbox, t}
}

func (w workbench) write(files filetree.Tree) {
	w.t.Helper()
	all := maps.Clone(w.Files())
	maps.Copy(all, files)
	labtest.Must(w.t, w.Put(all))
}

func (w workbench) try(detail script.Detail, args ...string) *outcome.Run {
	w.t.Helper()
	w.Detail = detail
	run, err := w.Run(w.t.Context(), facts.DefaultRoot, args...)
	labtest.Must(w.t, err)
	return present.Run(w.Runner.Engine, args, run, w.Lab)
}

func (w workbench) must(detail script.Detail, args ...string) *outcome.Run {
	w.t.Helper()
	run := w.try(detail, args...)
	if !run.OK {
		w.t.Fatalf("%q failed:\n%s", args, run.Output)
	}
	return run
}

func TestEveryChangeSaysWhatHappensAndWhy(t *testing.T) {
	t.Parallel()
	w := newWorkbench(t)
	r := readReasons(t, w.Runner.Engine)
	w.write(r.applied)
	w.must(script.Actions, "get")
	w.must(script.Actions, "apply")
	w.must(script.Actions, "taint", "terraform_data.tainted")
	labtest.Must(t, w.Put(w.Files().Filter(func(name string) bool { return name != "out/deleted.txt" })))
	w.write(filetree.Tree{"out/edited.txt": filetree.Text("by hand")})
	w.write(r.planned)
	w.must(script.Actions, "get", "-update")

	t.Run("a plan without values never gives a false reason", func(t *testing.T) {
		for _, c := range w.must(script.Actions, "plan", "-replace=terraform_data.requested").Changes {
			vague := c.Action == "update" && c.Why == "" || c.Action == "replace" && strings.HasSuffix(c.Why, "can't be updated in place")
			if c.Why != r.want[c.Address].Why && !vague || c.TextFrom != 0 || c.TextTo != 0 {
				t.Errorf("%s: got %q and lines %d to %d, want %q and none", c.Address, c.Why, c.TextFrom, c.TextTo, r.want[c.Address].Why)
			}
		}
	})
	for _, command := range []string{"plan", "apply"} {
		t.Run(command, func(t *testing.T) {
			run := w.must(script.Text, command, "-replace=terraform_data.requested")
			if len(run.Changes) != len(r.want) {
				t.Errorf("got %d changes, want %d", len(run.Changes), len(r.want))
			}
			for _, got := range run.Changes {
				if want := r.want[got.Address]; got.What != want.What || got.Why != want.Why || got.Source != want.Source {
					t.Errorf("%s:\n got %s | %s | %v\nwant %s | %s | %v", got.Address, got.What, got.Why, got.Source, want.What, want.Why, want.Source)
				}
				if got.Destroys != strings.HasPrefix(got.OnCloud, "On a real cloud, ") {
					t.Errorf("%s: destroys is %v, and the loss is %q", got.Address, got.Destroys, got.OnCloud)
				}
			}
			holdsItsOwnText(t, run)
		})
	}
}

// holdsItsOwnText wants each change's lines to be one whole entry about it, and no line to belong to two changes.
func holdsItsOwnText(t *testing.T, run *outcome.Run) {
	t.Helper()
	lines, owners := strings.Split(run.Output, "\n"), map[int]string{}
	for _, c := range run.Changes {
		entry := lines[c.TextFrom:c.TextTo]
		if len(entry) < 2 || !strings.Contains(entry[0]+" ", " "+c.Address+" ") || !strings.HasSuffix(entry[len(entry)-1], "}") ||
			lines[c.TextFrom-1] != "" || lines[c.TextTo] != "" {
			t.Errorf("%s has the lines %d to %d:\n%s", c.Address, c.TextFrom, c.TextTo, strings.Join(entry, "\n"))
		}
		for i := c.TextFrom; i < c.TextTo; i++ {
			if other, taken := owners[i]; taken {
				t.Fatalf("line %d belongs to %s and to %s", i, other, c.Address)
			}
			owners[i] = c.Address
		}
	}
}

func TestADeposedObjectIsToldFromTheCurrentOne(t *testing.T) {
	t.Parallel()
	w := newWorkbench(t)
	w.write(filetree.Tree{"main.tf": filetree.Text(`resource "terraform_data" "a" {}`)})
	w.must(script.Actions, "apply")
	w.write(filetree.Tree{"main.tf": filetree.Text(`resource "terraform_data" "a" {
  lifecycle { create_before_destroy = true }
  provisioner "local-exec" { command = "exit 1" }
}`)})
	w.try(script.Actions, "apply", "-replace=terraform_data.a")
	for _, detail := range []script.Detail{script.Actions, script.Text} {
		run := w.must(detail, "plan")
		if len(run.Changes) != 2 {
			t.Fatalf("got %+v, want a replacement and a delete", run.Changes)
		}
		for _, c := range run.Changes {
			deposed := c.Action == "delete"
			if deposed != (c.What == "has a deposed object, which is destroyed") || deposed != strings.Contains(c.Why, "an earlier replacement") {
				t.Errorf("the %s %s, %s", c.Action, c.What, c.Why)
			}
			if heading := strings.Split(run.Output, "\n")[c.TextFrom]; detail == script.Text && deposed != strings.Contains(heading, "deposed") {
				t.Errorf("the %s has the text %q", c.Action, heading)
			}
		}
	}
}

func TestADestroyIsBlamedOnTheCommand(t *testing.T) {
	t.Parallel()
	w := newWorkbench(t)
	w.write(filetree.Tree{"main.tf": filetree.Text(`resource "terraform_data" "a" {}`)})
	w.must(script.Actions, "apply")
	for _, args := range [][]string{{"plan", "-destroy"}, {"destroy"}} {
		run := w.must(script.Text, args...)
		if c := run.Changes[0]; c.Why != "because the command asks for a destroy" || c.Source != (outcome.Place{File: "main.tf", Line: 1}) {
			t.Errorf("%q: got %q at %v", args, c.Why, c.Source)
		}
		holdsItsOwnText(t, run)
	}
}

func TestAFailedApplyDoesNotClaimWhatItNeverDid(t *testing.T) {
	t.Parallel()
	w := newWorkbench(t)
	w.write(filetree.Tree{"main.tf": filetree.Text(`
resource "terraform_data" "first" {
  lifecycle {
    postcondition {
      condition     = self.id == ""
      error_message = "It has an id."
    }
  }
}
resource "terraform_data" "second" { input = terraform_data.first.id }`)})
	said := map[string]string{}
	for _, c := range w.try(script.Text, "apply").Changes {
		said[c.Address] = c.What
	}
	if said["terraform_data.first"] != "is created" || !strings.HasPrefix(said["terraform_data.second"], "was not finished") {
		t.Errorf("it says %q", said)
	}
}
