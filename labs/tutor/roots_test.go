package tutor_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"tflab/labs/outcome"
	"tflab/labs/tutor"
	"tflab/runner/engine"
)

var rootsCourse = os.DirFS("testdata/roots")

const (
	keyBlock     = "resource \"random_id\" \"key\" {\n  byte_length = 8\n}\n"
	forgetsKey   = "removed {\n  from = random_id.key\n  lifecycle {\n    destroy = false\n  }\n}\n"
	twoOwners    = "The states of giver and taker both hold random_id.key"
	withoutOwner = "No state holds random_id.key"
)

func (l *learner) importKey() {
	l.t.Helper()
	state, err := engine.ParseState([]byte(l.read("giver/terraform.tfstate")))
	l.must(err)
	key, _ := state.Find("random_id.key")
	l.write("taker/key.tf", fmt.Sprintf("%simport {\n  to = random_id.key\n  id = %q\n}\n", keyBlock, key.Attributes["id"]))
}

func (l *learner) dropKey(inItsPlace string) {
	l.t.Helper()
	l.write("giver/main.tf", strings.Replace(l.read("giver/main.tf"), keyBlock, inItsPlace, 1))
}

func (l *learner) applyIn(root string) {
	l.t.Helper()
	plan, err := l.PlanRoot(l.t.Context(), l.lab, root)
	l.must(err)
	run, err := l.Apply(l.t.Context(), plan)
	l.must(err)
	if !run.OK || run.Root != root {
		l.t.Fatalf("the apply in %s: %+v", root, run)
	}
}

func TestALabWithTwoRootsVerifies(t *testing.T) {
	t.Parallel()
	l := reopen(t, tutorOptions(t, rootsCourse), "split")
	var status outcome.Status
	faults, err := l.Verify(t.Context(), l.Course().Labs(), func(v outcome.Verification) {
		if status = v.Status; len(v.Faults) > 0 {
			t.Error(v.Faults)
		}
	})
	if err != nil || len(faults) > 0 || status != outcome.Pass {
		t.Errorf("status %s, error %v, faults %v", status, err, faults)
	}
}

func TestAHandOverWarnsOfTwoOwnersAndOfNone(t *testing.T) {
	t.Parallel()
	l := begin(t, rootsCourse, "split")
	l.importKey()
	l.says(l.tf("-chdir=taker", "apply", "-auto-approve"), twoOwners)
	v := l.check()
	l.says(v.Ownership, twoOwners)
	if !slices.ContainsFunc(v.Inventory, func(i outcome.Item) bool { return i.Root == "taker" && i.AlsoIn == "giver" }) {
		t.Errorf("the inventory doesn't show the second owner: %+v", v.Inventory)
	}

	l.undo()
	l.dropKey(forgetsKey)
	l.says(l.tf("apply", "-auto-approve"), "this runs in giver", withoutOwner)
	l.says(l.check().Ownership, withoutOwner)

	l.applyIn("taker")
	if v := l.check(); !v.Passed || len(v.Ownership) > 0 || len(v.RootPlans) != 2 {
		t.Errorf("want a pass, two plans and no warning, got %+v", v)
	}
}

func TestWhatOneRootDestroysIsLostToTheOther(t *testing.T) {
	t.Parallel()
	l := begin(t, rootsCourse, "split")
	l.importKey()
	l.applyIn("taker")
	l.dropKey("")
	l.applyIn("giver")
	l.write("giver/removed.tf", forgetsKey)
	failed := l.check().With(outcome.Fail)
	if len(failed) != 1 || failed[0].ID != "taken" {
		t.Fatalf("only `taken` should fail: %+v", failed)
	}
	l.says(failed[0].Detail, "Step 2", "-chdir=giver apply", "The state of taker lists it")

	l.undo()
	l.write("giver/removed.tf", forgetsKey)
	l.applyIn("giver")
	l.passes()
}

func TestAKeyThatItsImportReplacesIsLost(t *testing.T) {
	t.Parallel()
	l := begin(t, rootsCourse, "split")
	l.importKey()
	l.dropKey(forgetsKey)
	l.applyIn("giver")
	rightImport := l.read("taker/key.tf")
	l.write("taker/key.tf", strings.Replace(rightImport, "= 8", "= 4", 1))
	l.applyIn("taker")
	// The random provider imports any id, even that of a key which has been destroyed.
	l.tf("-chdir=taker", "state", "rm", "random_id.key")
	l.write("taker/key.tf", rightImport)
	l.applyIn("taker")
	if failed := l.check().With(outcome.Fail); len(failed) != 1 || failed[0].ID != "taken" {
		t.Errorf("only `taken` should fail: %+v", failed)
	}
}

func TestACommandRunsInTheRootThatIsMeant(t *testing.T) {
	t.Parallel()
	l := begin(t, rootsCourse, "split")
	for name, c := range map[string]struct {
		command tutor.Command
		inGiver bool
	}{
		"at the top":            {tutor.Command{}, true},
		"with -chdir":           {tutor.Command{Args: []string{"-chdir=taker"}}, false},
		"in its folder":         {tutor.Command{Dir: l.path("taker")}, false},
		"chosen on the screen":  {tutor.Command{Root: "taker"}, false},
		"-chdir over the above": {tutor.Command{Root: "taker", Args: []string{"-chdir=giver"}}, true},
	} {
		var out strings.Builder
		c.command.Args, c.command.Stdout = append(c.command.Args, "state", "list"), &out
		code, _, err := l.Exec(t.Context(), l.lab, c.command)
		if err != nil || code != 0 || strings.Contains(out.String(), "random_id.key") != c.inGiver {
			t.Errorf("%s: exit %d, %v\n%s", name, code, err, &out)
		}
	}
	for dir, want := range map[string]string{l.path("taker/out"): "taker", l.dir: "", t.TempDir(): ""} {
		if got := l.RootAround(l.lab, dir); got != want {
			t.Errorf("the root around %s is %q, want %q", dir, got, want)
		}
	}
	_, err := l.PlanRoot(t.Context(), l.lab, "takr")
	l.says(err, `"takr"`, "giver, taker")
}

func TestAProblemNamesItsRoot(t *testing.T) {
	t.Parallel()
	l := begin(t, rootsCourse, "split")
	l.write("taker/more.tf", `output "x" { value = random_id.missing.id }`)
	l.write("stray.tf", keyBlock)
	v := l.check()
	if len(v.Problems) != 1 || v.Problems[0].File != "taker/more.tf" || v.Problems[0].Root != "taker" {
		t.Errorf("the problems are %+v", v.Problems)
	}
	l.says(v.Notes, "stray.tf", "folder of its own")

	l.remove("taker/more.tf")
	l.remove("taker/terraform.tfstate")
	l.stopped("in taker")
	if plan := l.plan(); !plan.OK {
		t.Errorf("the giver should still plan: %+v", plan.Problems)
	}
	l.reset()
	if v := l.check(); len(v.Problems) > 0 {
		t.Errorf("after a reset: %+v", v.Problems)
	}
}

func TestRemoteStateIsReadOnlyInsideTheWorkspace(t *testing.T) {
	t.Parallel()
	l := begin(t, rootsCourse, "split")
	for body, allowed := range map[string]bool{
		`"local"` + "\n" + `config = { path = "../giver/terraform.tfstate" }`:                true,
		`"local"` + "\n" + `config = { path = "${path.module}/../giver/terraform.tfstate" }`: true,
		`"local"` + "\n" + `config = { path = "../../elsewhere/terraform.tfstate" }`:         false,
		`"local"` + "\n" + `config = { path = "/nowhere/terraform.tfstate" }`:                false,
		`"local"` + "\n" + `config = { path = lower("../giver/terraform.tfstate") }`:         true,
		`"inmem"`:        false,
		`lower("LOCAL")`: false,
	} {
		l.write("taker/remote.tf", "data \"terraform_remote_state\" \"giver\" {\nbackend = "+body+"\n}\n")
		if problems := l.check().Problems; allowed && len(problems) > 0 {
			t.Errorf("%s: %+v", body, problems)
		} else if !allowed {
			l.stopped("only a state that is in its own workspace")
		}
	}
}

func TestTheSandboxTakesAStarterWithTwoRoots(t *testing.T) {
	t.Parallel()
	l := begin(t, rootsCourse, "sandbox")
	l.must(l.ResetSandbox(t.Context(), "split"))
	l.importKey()
	l.applyIn("taker")
	l.says(l.check().Ownership, twoOwners)
	l.must(l.ResetSandbox(t.Context(), "sandbox"))
	if plan := l.plan(); !plan.OK || plan.Root != "" {
		t.Errorf("its own starter should plan at the top: %+v", plan.Run)
	}
}
