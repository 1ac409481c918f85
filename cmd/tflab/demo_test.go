//go:build unix

package main

import (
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
	s.press("", "1/", "CODE", "out/report.txt")

	// A clicker is enough, and the answer waits for its own click.
	s.press(pageDown, "2/", "Finance takes over")
	s.press(pageDown, "3/", "What will the plan do", "!✓")
	s.press(pageDown, "4/", "✓ c) Delete the file")
	s.press(pageDown, "5/", `- resource "local_file" "report"`)
	s.press(pageDown, "6/", "Apply complete", "lines folded")
	s.press("o", "Refreshing state", "more", "!Apply complete")
	s.press(pageDown, "6/", "content_md5", "!Refreshing state")
	s.press(pageUp, "6/", "Refreshing state")
	s.press("o", "lines folded")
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
	s.press(vterm.Escape, "Back on the script")
	s.press("w", "out/report.txt", "CODE", "!DELETED")

	s.press("g22"+vterm.Enter, "Every check passes")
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
