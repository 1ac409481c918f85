package main

import (
	"os"
	"testing"
	"time"

	"tflab/internal/classroom"
)

// firstRelease is a laptop that runs the build named by TFLAB_TEST_FIRST_RELEASE, which .ci/run makes from the history.
func firstRelease(t *testing.T, course string) laptop {
	program := os.Getenv("TFLAB_TEST_FIRST_RELEASE")
	if program == "" {
		t.Skip("TFLAB_TEST_FIRST_RELEASE names no build of the first release")
	}
	l := newLaptop(t, course)
	l.program = program
	return l
}

func TestALearnerOfTheFirstReleaseWithThisHost(t *testing.T) {
	t.Parallel()
	course := classCourse(t)
	l, instructor := firstRelease(t, course), newLaptop(t, course)
	code, _ := instructor.host()
	h := instructor.attach()
	l.run(0, "class", "join", code, "--name", "Old")
	l.run(0, "class", "hand")
	for _, in := range []classroom.Instruction{
		{Verb: classroom.Reply, Learner: h.Board().Learners[0].ID, Text: "Apply it."},
		{Verb: classroom.CountDown, Owner: "one", Length: time.Minute}, {Verb: classroom.GiveDrill},
		{Verb: classroom.Ask, Owner: "one", Question: "guess"},
	} {
		if err := h.Do(in); err != nil {
			t.Fatal(err)
		}
	}
	out, _ := l.run(0, "class", "status")
	wantText(t, out, "Your hand is up", "(Only to you) Apply it.", "points everyone to: Lab one", "Which command changes state?")
	l.run(0, "class", "answer", "a")
	l.pass("one")
	instructor.exported(30*time.Second, "Old,one,passed,1,0,")
	if b := h.Board(); b.Tally["a"] != 1 || !b.Learners[0].Outdated {
		t.Errorf("got %+v", b)
	}
}

func TestThisLearnerWithAHostOfTheFirstRelease(t *testing.T) {
	t.Parallel()
	course := classCourse(t)
	instructor, l := firstRelease(t, course), newLaptop(t, course)
	code, kill := instructor.host()
	l.run(0, "class", "join", code, "--name", "New")
	l.run(1, "check", "one")
	out, _ := l.run(0, "class", "hand", "Why?", "--share")
	wantText(t, out, "too old to show a question or your work")
	l.run(0, "answer", "one", "guess", "a")
	l.pass("one")
	instructor.exported(30*time.Second, "New,one,passed,2,0,")

	// The instructor upgrades in the middle of the class.
	kill()
	instructor.program = ""
	instructor.exported(0, "New,one,passed,2,0,")
	if again, _ := instructor.host(); again != code {
		t.Fatalf("the code went from %s to %s", code, again)
	}
	out, _ = l.run(0, "class", "status")
	wantText(t, out, "number 1", "Your hand is up")
	h := instructor.attach()
	if got := h.Board().Learners[0]; !got.Shared || got.Question != "Why?" || got.Outdated {
		t.Errorf("after the upgrade, the host has %+v", got)
	}
}
