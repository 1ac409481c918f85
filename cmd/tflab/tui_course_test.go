//go:build unix

package main

import (
	"regexp"
	"testing"

	"tflab/cmd/tflab/internal/vterm"
)

// openMap is a first run that leaves the welcome.
func (s *seat) openMap() {
	s.Helper()
	s.open()
	s.press("", "What do you want to do?")
	s.press("q", "passed", "!What do you want to do?")
}

const (
	upKey   = "\x1b[A"
	leftKey = "\x1b[D"
	endKey  = "\x1b[F"
)

func TestTUIWelcomeLeadsToAGoalAndStaysAwayOnceThereIsProgress(t *testing.T) {
	t.Parallel()
	s := newSeat(t)
	s.open()
	s.press("", "How a lab works", "Give a resource to another team", "without downtime", "Clean up modules")
	s.must(s.SetSize(60, 15))
	s.press("", "In each lab you read a lesson", "1) I am new", "6) See all the labs")
	s.press(vterm.Escape, "0 of 37 passed")
	s.press("w", "What do you want to do?")
	s.press(vterm.Down+vterm.Enter, "Hand over a report", "step 1 of")
	s.press(vterm.Right, "step 2 of")
	s.must(s.Type(vterm.CtrlC))
	s.must(s.Wait())
	s.open()
	s.press("", "Hand over a report", "step 2 of")
	s.press("qw4", "Remove a thin wrapper module", "step 1 of")
}

func TestTUIWelcomeOfACourseWithoutGoalsOffersItsFirstLab(t *testing.T) {
	t.Parallel()
	s := newSeat(t)
	s.open("--trust", "--course", classCourse(t))
	s.press("", "1) Start at the beginning Lab one")
	s.press(vterm.Enter, "Lab one", "step 1 of")
}

func TestTUIWelcomePutsAClassFirst(t *testing.T) {
	t.Parallel()
	course := classCourse(t)
	board := newLaptop(t, course).project("class", "host", "--listen", "127.0.0.1:0", "--labs", "two")
	laptop := newLaptop(t, course)
	laptop.run(0, "class", "join", board.press("", `\w{7}-\w{7}-\w{7}-\w{7}`), "--name", "First")
	out, _ := laptop.run(0, "welcome")
	if !regexp.MustCompile(`Where to start\n  Follow today's class .* lesson two\n`).MatchString(out) {
		t.Errorf("the welcome is:\n%s", out)
	}
	learner := laptop.project()
	learner.press("", `Today's class .* Lab two`)
	learner.press("w", `› 1\) Follow today's class Lab two`)
}

func TestTUINeedsNoLatinLetters(t *testing.T) {
	t.Parallel()
	s := newSeat(t)
	s.open()
	s.press("", "What do you want to do?")
	s.press("2", "What will the plan do with the certificate?")
	s.press("ф43", "✓ Right: Delete the file") // a Russian letter and a digit with no choice do nothing
	s.press("\t"+endKey+upKey+upKey+upKey, "› o Show Terraform's own output")
	s.press(vterm.Enter, "will be destroyed")
	s.press(vterm.Escape, "step 1 of")
	s.press("\t"+vterm.Down+vterm.Down+vterm.Enter, "step 3 of")
	s.press(vterm.Escape, "0 of 37 passed")
	s.press(leftKey, "step 1 of")
	s.press(vterm.Escape, "l lesson")

	// A quiz's row names no key that it lacks.
	s.press("\t"+upKey, "questions on the whole track", "!l lesson", "!t task")
	s.press("t", "Press Enter to open this row")
	s.press(vterm.Enter, "question 1 of", "!back")
	s.press("1", "enter next")
	s.press(vterm.Escape, "0 of 37 passed")
	s.press(endKey+upKey+vterm.Enter, "Reference › The removed block")
	s.press(vterm.Right, "Reference › The lifecycle block")
}

func TestTUILessonFillsAWideWindow(t *testing.T) {
	t.Parallel()
	s := newSeat(t)
	s.open()
	s.must(s.SetSize(140, 40))
	s.press("", "What the course covers")
	s.press("2", "What will the plan do", "The code in this example", `"out/shop.pem"`, "6 Three blocks that edit state", "!will be destroyed")
	s.press("c", "As Terraform prints it", "local_sensitive_file.certificate will be destroyed")
	s.press(vterm.Right, "step 2 of", "The code that this lab starts with", `resource "local_file" "report"`)
	s.must(s.SetSize(80, 24))
	s.press("", "step 2 of", "!byte_length")
	s.press("f", "byte_length = 4")
}

func TestTUISandboxStartsFromALabAndReopens(t *testing.T) {
	t.Parallel()
	s := newSeat(t)
	s.openMap()
	s.press(endKey+upKey+upKey+upKey+vterm.Enter, "Choose a starter", "› The sandbox's own starter")
	s.press(vterm.Down+vterm.Down+vterm.Enter, "now holds the starter of \"Hand over a report\"", "not graded", "No changes", "!cancels")
	s.must(s.Type(vterm.CtrlC))
	s.must(s.Wait())
	s.open()
	s.press("", "not graded", "removed-hand-over")
	s.press("q", "0 of 37 passed", "!◐")
	s.press("s", "not graded")
}
