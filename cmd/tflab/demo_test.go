//go:build unix

package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tflab/cmd/tflab/internal/vterm"
)

func TestDemoAtATerminal(t *testing.T) {
	t.Parallel()
	const pageDown, pageUp = "\x1b[6~", "\x1b[5~"
	dir := t.TempDir()
	editor, cast := filepath.Join(dir, "editor"), filepath.Join(dir, "talk.cast")
	s := newSeat(t, "EDITOR="+editor, "PS1=$PWD>")
	s.must(os.WriteFile(editor, []byte("#!/bin/sh\necho 'output \"where\" { value = path.cwd }' >> \"$1\"\n"), 0o755))
	s.open("demo", "removed-hand-over", "--record", cast)
	s.press("", "1/", "!removed-hand-over", "CODE", "out/report.txt")

	// A clicker is enough, and the answer waits for its own click.
	s.press(pageDown, "2/", "Finance takes over")
	s.press(pageDown, "3/", "What will the plan do", "!✓")
	s.press(pageDown, "4/", "✓ c) Delete the file")
	s.press(pageDown, "5/", `- resource "local_file" "report"`)
	s.press(pageDown, "6/", "DELETE local_file.report, because", "On a real cloud", "Apply complete")
	s.press("o", "execution plan", "more", "!Apply complete")
	s.press(pageDown, "6/", "content_sha256", "!execution plan")
	s.press(pageUp, "6/", "execution plan")
	s.press("o", "On a real cloud")
	s.press(pageDown, "7/", "✗ out/report.txt", "DELETED")
	notes, err := s.command("demo", "--notes").Output()
	s.must(err)
	if !strings.Contains(string(notes), "step 7 of") || !strings.Contains(string(notes), "The apply succeeds") {
		t.Errorf("the notes are:\n%s", notes)
	}
	s.press(pageUp, "6/", "Apply complete")
	s.press(pageUp, "5/", "main.tf")

	// Off the script, in the workspace that going back restored.
	s.press("e", "Choose a file")
	s.press(vterm.Enter, `+ output "where"`, "Off script")
	s.press(":state list"+vterm.Enter, "local_file.report random_id.batch", "!running")
	s.press("!", "demo$")
	s.press("terraform apply"+vterm.Enter, "Enter a value", `where = "."`)
	s.press("yes"+vterm.Enter, "Apply complete", "demo$")
	s.press("test -t 1 && echo on a termin''al; exit"+vterm.Enter, "DELETED", "Off script")
	s.press(vterm.Escape, "Back on the script", "!Off script")
	s.press("w", "Off script. esc", "out/report.txt", "CODE", "!DELETED")

	s.press("g21"+vterm.Enter, "21/", "○ local_file.report", "forgotten, not destroyed", "!✗")
	s.press(pageDown, "Every check passes")
	s.must(s.Type("q"))
	s.must(s.Wait())

	recording, err := os.ReadFile(cast)
	s.must(err)
	if text := string(recording); !strings.HasPrefix(text, `{"version":2,"width":80,"height":24,`) || !strings.Contains(text, "Every check passes") || strings.Contains(text, "Enter a value") {
		t.Errorf("the recording should have the demo and not its shell:\n%s", text)
	}
	if !strings.Contains(s.output(), "on a terminal") {
		t.Error("the shell had no terminal")
	}
	if shown := s.output() + string(recording); strings.Contains(shown, t.Name()) {
		t.Errorf("a path of this machine was shown:\n%s", shown)
	}
}

func TestADemoReopensWhereItWasLeft(t *testing.T) {
	t.Parallel()
	instructor := newLaptop(t, classCourse(t))
	leave := func(p projector) {
		t.Helper()
		if err := errors.Join(p.Type("q"), p.Wait()); err != nil {
			t.Fatal(err)
		}
	}
	demo := instructor.project("demo", "one", "two")
	demo.press("", `Workshop 1/14 .*Lab one Summary`)
	demo.press("g10\r", `Lab two 10/14 .*Which command`)
	leave(demo)

	instructor.run(0, "demo", "one", "two", "--auto")
	demo = instructor.project("demo", "one", "two")
	demo.press("", `10/14 .*left at step 10. Press .0. to start over.*Which command`)
	demo.press("0", `Workshop 1/14 .*Lab one Summary`)
	demo.press("g11\r", `11/14 .*It does`)
	demo.press("g14\r", `14/14 .*Every check passes`)
	leave(demo)

	instructor.project("demo", "one", "two").press("", `Workshop 1/14 ─+ Lab one Summary`)
}

func TestADemoAsksAClassThatStartsAndStops(t *testing.T) {
	t.Parallel()
	course := classCourse(t)
	instructor, learner := newLaptop(t, course), newLaptop(t, course)
	demo := instructor.project("demo", "one")
	demo.press("", `Lab one Summary`)
	demo.press("g3\r", `3/7 .*Which command`)
	demo.press("a", `No class is running`)

	code, stop := instructor.host()
	learner.run(0, "class", "join", code, "--name", "Ada")
	learner.run(0, "class", "hand")
	demo.press("", `▲ 1 hand 3/7 .* a ask the room`)
	notes := instructor.project("demo", "--notes")
	notes.press("", `Hand Ada \(number 1`)

	demo.press("a", `0 of 1 have answered`)
	learner.run(0, "class", "answer", "b")
	demo.press("", `state\? a\) apply b\) validate .*1 of 1 have answered`)
	notes.press("", `Votes b\) 1`)
	demo.press("a", `0 a\) apply ▰+ 1 b\) validate`)
	demo.press(" ", `0 ✓ a\) apply .* 1 b\) validate .*The vote is closed`)
	if shown := demo.press("l", `^.*invited to “Lab one”.*`); strings.Contains(shown, "Ada") {
		t.Errorf("the projector names a learner: %s", shown)
	}

	// The question ends as soon as the host is back, since the demo has moved on.
	stop()
	demo.press("", `The class has stopped`)
	demo.press(" ", `5/7 .*Apply complete`)
	instructor.host()
	demo.press("", `▲ 1 hand 5/7`)
	if room := instructor.attach().Board().Room; room.Poll.Stamp != 0 || room.Pointer.Text != "one" {
		t.Errorf("the room has %+v", room)
	}
}
