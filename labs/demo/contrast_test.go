package demo_test

import (
	"slices"
	"testing"

	"tflab/labs/demo"
)

// letGo has a mistake and a solution that differ by one file. The id has no file, so only the run tells its fate.
const letGo = `
task = "Let go."
check "kept" {
  title     = "Kept"
  condition = exists("out/report.txt")
  failure   = "Lost."
}
mistake "deleted" {
  fails = "kept"
  write "main.tf" { content = "" }
  tf "apply" {}
}
solution "removed" {
  write "main.tf" { content = "" }
  write "removed.tf" { content = "removed {\n  from = random_id.batch\n  lifecycle { destroy = false }\n}\n" }
  tf "state rm local_file.report random_id.batch" {}
}
question "tool" {
  prompt = "Which?"
  choice "a" {
    text = "A"
    why  = "No."
  }
  choice "b" {
    text  = "B"
    right = true
    why   = "Yes."
  }
}
`

func TestTheRightWayIsToldApartFromTheMistake(t *testing.T) {
	r := newRig(t, letGo)
	if contrast := r.goTo(r.find("Right way", "Edit")).Contrast; len(contrast) != 1 || contrast[0].Path != "removed.tf" {
		t.Errorf("the right way differs from the mistake by %+v", contrast)
	}
	for act, want := range map[string]demo.Change{"Mistake": demo.Gone, "Right way": demo.Forgotten} {
		world := r.goTo(r.find(act, "Code, state")).World
		if len(world) != 2 || slices.ContainsFunc(world, func(row demo.Row) bool { return row.State.Change != want }) {
			t.Errorf("%s leaves %+v", act, world)
		}
	}
	r.must(r.open(`demo "lab" { steps = ["solution.removed"] }`))
	if contrast := r.goTo(0).Contrast; contrast != nil {
		t.Errorf("a talk without the mistake compares with it: %+v", contrast)
	}
}
