//go:build !windows

package main

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"tflab/cmd/tflab/internal/vterm"
)

// projector is tflab in an 80x24 terminal without colour.
type projector struct {
	t *testing.T
	*vterm.Terminal
}

func (l laptop) project(args ...string) projector {
	cmd := l.command(args...)
	cmd.Env = append(cmd.Env, "TERM=xterm-256color", "NO_COLOR=1")
	term, err := vterm.Start(cmd, 80, 24, nil)
	if err != nil {
		l.t.Fatal(err)
	}
	l.t.Cleanup(term.Close)
	return projector{l.t, term}
}

// press types keys, then waits for the screen to match, and returns the match.
func (p projector) press(keys, want string) string {
	p.t.Helper()
	if err := p.Type(keys); err != nil {
		p.t.Fatal(err)
	}
	found, err := p.Match(regexp.MustCompile(want))
	if err != nil {
		p.t.Fatalf("after %q, %v", keys, err)
	}
	return found
}

func TestClassOnTheBoardAndInTheTUI(t *testing.T) {
	t.Parallel()
	course := classCourse(t)
	plain, inTUI := newLaptop(t, course), newLaptop(t, course)
	board := newLaptop(t, course).project("class", "host", "--listen", "127.0.0.1:0", "--labs", "two")
	code := board.press("", `\w{7}-\w{7}-\w{7}-\w{7}`)

	plain.run(0, "class", "join", code, "--name", "\x1b[2JFirst")
	plain.run(1, "check", "one")
	board.press("", `1 of 1 It is applied Lab one.* 1 First Lab one \d+\w 1 0 0/1 working`)
	inTUI.run(0, "class", "join", code, "--name", "Second")
	learner := inTUI.project()
	learner.press("", `Today's class .* Lab two`)

	learner.press("!", "Your hand is up")
	board.press("", `› 2 Second 0/1 ▲ hand`)
	board.press("hl", `Learner 1 .* Learner 2 0/1 joined`)
	board.press("nBack at two\r", "Note: Back at two")
	board.press("p", "› Lab two")
	board.press("\r", "Pointing to: Lab two")
	learner.press("", `Everyone to Lab two.*Back at two`)

	board.press("a", "Which command changes state")
	board.press("\r", "0 of 2 have answered")
	learner.press("", "question for the room")
	learner.press("@", `b\) validate`)
	learner.press("b", "Your vote for the room is b")
	plain.run(0, "class", "answer", "b")
	board.press(" ", `2 of 2 have answered.* 0 a\) apply .* 2 b\) validate`)

	board.press("e\t\t", "Commonest mistakes.*1 of 1 It is applied")
	board.press("d", "Open a demo")
	board.press("\r", `Lab two Summary`)
	plain.pass("two") // the class goes on behind the demo
	board.press("q", "Commonest mistakes")
	board.press("\t", "Learner 1 Lab two .* passed")
	board.press("qq", "The class is stopped")
}

func TestThePrivateBoardRunsTheRoom(t *testing.T) {
	t.Parallel()
	instructor, plain, inTUI := newLaptop(t, ""), newLaptop(t, ""), newLaptop(t, "")
	_, stderr := instructor.run(2, "class", "board")
	wantText(t, stderr, "no class is running")
	projected := instructor.project("class", "host", "--listen", "127.0.0.1:0", "--public", "class.example.com:7447")
	code := projected.press("", `\w{7}-\w{7}-\w{7}-\w{7}`)
	projected.press("", code+" --host class.example.com:7447")
	private := instructor.project("class", "board")
	plain.run(0, "class", "join", code, "--name", "First")
	inTUI.run(0, "class", "join", code, "--name", "Second")
	learner := inTUI.project()
	learner.press("", "Your first apply")
	private.press("", "2 learners")
	private.press("h", "Second.*The projector hides names")
	projected.press("", "Learner 2")

	private.press("oHow is the pace?\rSlow\rFast\r\r", "Question: 0 of 2")
	learner.press("", "question for the room")
	learner.press("@", `How is the pace\? a\) Slow b\) Fast`)
	learner.press("b", "Your vote for the room is b")
	plain.run(0, "class", "answer", "b")
	projected.press("", `2 of 2 have answered.*How is the pace\? a\) Slow`)
	projected.press(" ", `0 a\) Slow .* 2 b\) Fast`)
	private.press("ae", "Private board")
	projected.press("", "Learner 2")

	private.press("t\x1b[H", "› A break")
	private.press("\rsoon\r", "Type a whole number of minutes")
	private.press("\x15200\r", "Time left: .* for the break")
	projected.press("", "We go on at")
	learner.press("", `The break ends in \d+ minutes`)
	private.press("t\x1b[H", "› Stop the countdown")
	private.press("\r", "Private board")
	projected.press("", "Learner 2")

	private.press("g\x1b[H", "› The placement test")
	private.press("\r", "Placement test: 0 of 2 are done")
	out, _ := plain.run(0, "class", "status")
	wantText(t, out, "tflab practice --test")
	learner.press("", "Everyone takes the placement test")
	learner.press("@", "Placement test question 1 of")

	if err := private.Type("q"); err != nil || private.Wait() != nil {
		t.Fatal("the private board did not close")
	}
	out, _ = instructor.run(0, "class", "status")
	wantText(t, out, "is running")
}

func TestBothSidesAreToldOfALabThatALearnerLacks(t *testing.T) {
	t.Parallel()
	older := classCourse(t)
	track := "title = \"T\"\nsummary = \"S\"\nlabs = [\"one\"]\n"
	if err := errors.Join(os.WriteFile(filepath.Join(older, "t", "track.hcl"), []byte(track), 0o644), os.RemoveAll(filepath.Join(older, "t", "two"))); err != nil {
		t.Fatal(err)
	}
	l := newLaptop(t, older)
	board := newLaptop(t, classCourse(t)).project("class", "host", "--listen", "127.0.0.1:0")
	l.run(0, "class", "join", board.press("", `\w{7}-\w{7}-\w{7}-\w{7}`), "--name", "Learner")
	learner := l.project()
	board.press("pj", "› Lab two")
	board.press("\r", "1 of 1 can't open a lab that you chose.*Learner .*lacks lab")
	board.press("\r", "Their tflab lacks: Lab two")
	learner.press("", `The instructor points to "two", which is not in your copy of tflab`)
}
