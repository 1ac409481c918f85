package demo_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"tflab/labs/course"
	"tflab/labs/demo"
)

func TestBackAfterADestructiveApplyRestoresTheFileAndTheState(t *testing.T) {
	r := newRig(t, handOver)
	apply := r.find("Mistake", "apply")
	r.goTo(apply - 1)
	before := r.disk()
	if len(before["out/report.txt"].Data) != 8 {
		t.Fatalf("the report starts as %q", before["out/report.txt"].Data)
	}

	r.goTo(apply)
	after := r.disk()
	if _, there := after["out/report.txt"]; there || strings.Contains(string(after["terraform.tfstate"].Data), "local_file") {
		t.Fatal("the apply destroyed nothing")
	}

	r.goTo(apply - 1)
	if differ := before.Changed(r.disk()); len(differ) > 0 {
		t.Errorf("after a step back, these differ: %v", differ)
	}
	if list := output(r.run("state list")); !strings.Contains(list, "local_file.report") {
		t.Errorf("the engine lists %q", list)
	}

	r.goTo(apply)
	if differ := after.Changed(r.disk()); len(differ) > 0 {
		t.Errorf("after stepping on again, these differ: %v", differ)
	}
	want := demo.Row{
		Code:  demo.Cell{Text: "local_file.report", Change: demo.Gone, Note: "block deleted"},
		State: demo.Cell{Text: "local_file.report", Change: demo.Gone, Note: "DESTROYED"},
		Disk:  demo.Cell{Text: "out/report.txt", Change: demo.Gone, Note: "DELETED"},
	}
	if world := r.goTo(apply + 1).World; len(world) != 2 || world[0] != want || world[1].Changed() {
		t.Errorf("the room sees %+v", world)
	}
	r.goTo(r.find("Rewind"))
	if now := r.disk(); !now.Agrees(before, "out/report.txt") || !now.Agrees(before, "terraform.tfstate") || string(now["main.tf"].Data) != starter {
		t.Error("the rewind did not bring back the start")
	}
}

func TestTheUsualArcInAnyOrder(t *testing.T) {
	r := newRig(t, handOver)
	var names []string
	for _, step := range r.Steps() {
		names = append(names, strings.Replace(step.String(), r.Engine, "tf", 1))
	}
	want := []string{
		"The lab", "Let go of the report, and keep the file.", "Question: Which command changes state?", "Answer",
		"Mistake: deleted › Edit the code", "Mistake: deleted › tf apply", "Mistake: deleted › Code, state and disk", "Mistake: deleted › The checks",
		"Rewind",
		"Right way: forget › tf state rm local_file.report", "Right way: forget › Code, state and disk",
		"Right way: forget › Edit the code", "Right way: forget › Code, state and disk", "Right way: forget › The checks",
	}
	if !slices.Equal(names, want) {
		t.Fatalf("the steps are:\n%s", strings.Join(names, "\n"))
	}
	if !r.goTo(13).Verdict.Passed || r.goTo(7).Verdict.Passed {
		t.Error("the solution should pass, and the mistake should not")
	}
	if question, answer := r.goTo(2), r.goTo(3); question.Answer != "" || question.Why != "" || answer.Answer != "b" || answer.Why != "It acts." {
		t.Errorf("the question shows %q, and the answer %q", question.Answer, answer.Answer)
	}
	if disk := r.goTo(10).World[0].Disk; disk.Note != "still there" {
		t.Errorf("a forgotten file shows as %+v", disk)
	}
	if notes := fmt.Sprint(r.goTo(5).Notes, r.goTo(9).Notes); notes != "[The apply is green.] [Nobody reviews this.]" {
		t.Errorf("the notes are %s", notes)
	}
}

func TestACancelledStepCanBePlayedAgain(t *testing.T) {
	r := newRig(t, handOver)
	apply := r.find("Mistake", "apply")
	r.goTo(apply - 1)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := r.Go(ctx, apply); !errors.Is(err, context.Canceled) {
		t.Fatalf("a cancelled step gave %v", err)
	}
	if slide := r.goTo(apply); slide.Fault != nil || !strings.Contains(output(slide), "1 destroyed") {
		t.Errorf("the second try gave %v:\n%s", slide.Fault, output(slide))
	}
}

func TestASetUpThatFailsIsAFaultOfTheCourse(t *testing.T) {
	r := newRig(t, "setup {\n  tf \"nonsense\" {}\n}\n"+handOver)
	var fault course.Fault
	if _, err := r.Go(t.Context(), 0); !errors.As(err, &fault) || fault.Line != 2 {
		t.Errorf("got %v", err)
	}
	if _, err := r.Look(); err == nil {
		t.Error("a break-out began with no workspace")
	}
}

func TestTheNotesFollowALiveDemoOnly(t *testing.T) {
	r := newRig(t, handOver)
	read := func() *demo.Notes {
		notes, err := demo.ReadNotes(r.home)
		r.must(err)
		return notes
	}
	if read() != nil {
		t.Error("there are notes before any demo")
	}
	prompter, err := r.Prompter()
	r.must(err)
	r.must(prompter.Cue(2, r.goTo(2)))
	if n := read(); n == nil || n.Step != 3 || n.Steps != 14 || n.Next != "Answer" || !slices.Contains(n.Notes, "The answer is b: It acts.") {
		t.Errorf("the notes are %+v", n)
	}
	r.must(prompter.Close())
	if read() != nil {
		t.Error("there are notes after the demo")
	}
}
