//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tflab/cmd/tflab/internal/vterm"
)

// The editor's keys.
const (
	save      = "\x13"
	cutLine   = "\x0b"
	putBack   = "\x15"
	undoEdit  = "\x1a"
	textStart = "\x1b[1;5H"
	textEnd   = "\x1b[1;5F"
)

// leaveEditor waits for the editor to close, since an Escape that another key follows at once reads as Alt.
func (s *seat) leaveEditor(phrases ...string) {
	s.Helper()
	s.press(vterm.Escape, append(phrases, "!save and close")...)
}

func (s *seat) wantFile(path, want string) {
	s.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		s.Fatalf("%s holds %q, want %q (%v)", filepath.Base(path), got, want, err)
	}
}

func (s *seat) read(path string) string {
	s.Helper()
	data, err := os.ReadFile(path)
	s.must(err)
	return string(data)
}

// atBothSizes gives a test a learner whose own editor would fail it.
func atBothSizes(t *testing.T, lab string, test func(s *seat, dir string)) {
	for _, size := range [][2]int{{80, 24}, {140, 40}} {
		t.Run(fmt.Sprintf("%dx%d", size[0], size[1]), func(t *testing.T) {
			t.Parallel()
			s := newSeat(t, "EDITOR=false")
			dir := s.startLab(lab)
			s.open()
			s.must(s.SetSize(size[0], size[1]))
			s.press("", "No changes", "!cancels")
			test(s, dir)
		})
	}
}

func TestWorkbenchSolvesTheHandOver(t *testing.T) {
	t.Parallel()
	atBothSizes(t, "removed-hand-over", func(s *seat, dir string) {
		report := s.read(filepath.Join(dir, "out", "report.txt"))
		s.press("e"+strings.Repeat(vterm.Down, 4)+strings.Repeat(cutLine, 4), "● unsaved", `!"local_file" "report"`)
		s.press("removed {\rfrom = local_file.report", "✗ Line", "Finance now owns")
		s.press("\r}\r"+save, "DELETE local_file.report", "!✗ Line", "!unsaved", "Finance now owns")
		s.press(vterm.Up+"lifecycle {\rdestroy = false\r}\r", "destroy = false")
		s.leaveEditor("forget local_file.report")
		s.press("F", "formatted main.tf")
		if code := s.read(filepath.Join(dir, "main.tf")); !strings.Contains(code, handOverBlock) {
			s.Fatalf("main.tf holds:\n%s", code)
		}
		s.press("a", "It destroys nothing", "is dropped from state")
		s.press("y", "Apply complete")
		s.press(vterm.Enter, "Passed: Hand over a report", "v see it work")
		s.press("v", "See it work", "is still there", "!cancels")
		s.wantFile(filepath.Join(dir, "out", "report.txt"), report)
	})
}

func TestWorkbenchSolvesALabWithSeveralFiles(t *testing.T) {
	t.Parallel()
	const moves = `moved {
  from = module.id["KEY"].random_id.this
  to   = random_id.service["KEY"]
}
`
	atBothSizes(t, "modules-thin-wrapper", func(s *seat, dir string) {
		// Lines that are cut in one file can be pasted in another.
		s.press("]]]", "modules/id/main.tf", "var.byte_length")
		s.press("e"+strings.Repeat(cutLine, 4), "● unsaved")
		s.press(undoEdit, "Everything is saved")
		s.leaveEditor()
		s.press("[[[e"+putBack, `"random_id" "this"`, `module "id"`)
		s.press(textStart+strings.Repeat(cutLine, 6)+`resource "random_id" "service" {`+"\r", `!"this"`, `!module "id"`)
		s.press(textEnd+vterm.Up+vterm.Up+cutLine+"  content = jsonencode({ for k, v in random_id.service : k => v.hex })\r", "v in random_id.service")
		s.leaveEditor("destroys")

		s.press("fnmoves\r", "moves.tf", "Everything is saved")
		s.press(vterm.Paste(strings.ReplaceAll(moves, "KEY", "api")+strings.ReplaceAll(moves, "KEY", "web")), `random_id.service["web"]`)
		s.leaveEditor("move random_id.service", "!destroys", "!cancels")
		s.press("fr\x15moved\r", "moves.tf is now moved.tf")
		s.press(strings.Repeat(vterm.Down, 2)+"d", "modules/id/README.md is deleted")
		s.press("u", "just before the deletion of modules/id/README.md")
		s.read(filepath.Join(dir, "modules", "id", "README.md"))

		s.press("a", "It destroys nothing")
		s.press("y", "Apply complete")
		s.press(vterm.Enter, "Passed: Remove a thin wrapper module")
	})
}

func TestUnsavedEditsOutliveAKillAndAQuit(t *testing.T) {
	t.Parallel()
	s := newSeat(t)
	code := filepath.Join(s.startHandOver(), "main.tf")
	starter := s.read(code)
	s.open()
	s.press("", "No changes")
	s.press("e# before the kill\r", "# before the kill")
	s.press("# x\r", "# x", "!# xresource")
	s.Close()
	s.wantFile(code, starter)

	s.edit(code, func(text string) string { return text + "# while it was closed\n" })
	s.open()
	s.press("", "Your unsaved edits to main.tf are back", "# before the kill", "Checks 3 of 5")
	s.press("# before the quit\r", "# before the quit", "!cancels")
	s.must(s.Type(vterm.CtrlC))
	s.must(s.Wait())

	s.open()
	s.press("", "# before the quit")
	s.leaveEditor()
	s.wantFile(code, "# before the quit\n# before the kill\n# x\n"+starter+"# while it was closed\n")
	s.Close()
	s.open()
	s.press("", "e edit", "# before the quit", "!unsaved")
}

func TestASaveFromOutsideDuringAnEdit(t *testing.T) {
	t.Parallel()
	s := newSeat(t)
	code := filepath.Join(s.startHandOver(), "main.tf")
	starter := s.read(code)
	s.open()
	s.press("", "No changes")
	// Any key clears a notice, so the cursor must have reached the next line before the file changes.
	s.press("e# mine\r", "● unsaved", "# mine ›")
	s.edit(code, func(text string) string { return text + "# theirs\n" })
	s.press("", "That change was merged")
	s.press(save, "Everything is saved")
	s.wantFile(code, "# mine\n"+starter+"# theirs\n")

	s.press(vterm.Up+"## ", "## # mine")
	s.edit(code, func(text string) string { return strings.Replace(text, "# mine", "# the same line", 1) })
	s.press("", "can't be merged")
	s.leaveEditor("The version from outside tflab is kept in History")
	s.wantFile(code, "## # mine\n"+starter+"# theirs\n")
	s.press("H", "save of main.tf")
	s.press(vterm.Enter, "back to just before step 1")
	s.wantFile(code, "# the same line\n"+starter+"# theirs\n")

	s.press("e"+textStart+"# kept\r", "● unsaved", "# kept ›")
	s.must(os.Remove(code))
	s.press("", "If you save an edit")
	s.leaveEditor()
	if got := s.read(code); !strings.Contains(got, "# kept\n") || !strings.Contains(got, starter) {
		t.Errorf("main.tf holds %q", got)
	}
}

func TestLineEndsAndJapaneseComeThroughAnEdit(t *testing.T) {
	t.Parallel()
	s := newSeat(t)
	code := filepath.Join(s.startHandOver(), "main.tf")
	windows := strings.NewReplacer("\n", "\r\n").Replace
	s.edit(code, func(text string) string { return "\uFEFF" + windows("#\t財務部の報告書　全角\n"+text) })
	original := s.read(code)
	s.open()
	s.press("", "No changes")
	s.press(vterm.Paste("quit"), "Nothing was pasted")
	s.press("e"+textEnd+vterm.Paste(handOverBlock)+"# 引き継ぎ済み ok\r", "destroy = false", "ok")
	s.leaveEditor()
	s.wantFile(code, original+windows(handOverBlock+"# 引き継ぎ済み ok\n"))
}

func TestThePlanIsMarkedStaleAndLeadsToItsBlock(t *testing.T) {
	t.Parallel()
	s := newSeat(t)
	dir := s.startHandOver()
	s.open()
	s.must(s.SetSize(140, 40))
	s.press("", "No changes. Your infrastructure", "!cancels")
	s.must(os.WriteFile(filepath.Join(dir, "extra.tf"), []byte("\n\nresource \"terraform_data\" \"extra\" {}\n"), 0o644))
	s.edit(filepath.Join(dir, "main.tf"), strings.NewReplacer("out/index.txt", "out/list.txt").Replace)
	s.press("", "out of date", "!No changes")
	s.press("", "REPLACE local_file.index", "filename", "▌ # local_file.index must be replaced")

	column, row := s.Find("create terraform_data.extra")
	s.press(vterm.Click(column, row), "[Plan", "▌ # terraform_data.extra will be created", `› 3▌ resource "terraform_data"`)
	s.press(vterm.Enter, "[extra.tf]")
	column, row = s.Find("# terraform_data.extra will")
	s.press(strings.Repeat(vterm.WheelUp(column, row), 30), "Terraform used the selected providers", "[extra.tf]")

	s.edit(filepath.Join(dir, "main.tf"), strings.NewReplacer("byte_length", "bytes").Replace)
	s.press("", "Error:", "!cancels")
	s.press("pe", "[main.tf]", "✗ 2▌ bytes")
}

func TestAnyKeyboardLayoutReachesEverything(t *testing.T) {
	t.Parallel()
	s := newSeat(t)
	s.startHandOver()
	s.open()
	s.press("", "No changes", "!cancels")
	s.press("р", "Cyrillic letters")
	s.press("?"+strings.Repeat(vterm.Down, 4), "› h hint")
	s.press(vterm.Enter, "Hint 1 of 3")
	s.press("ｈ", "Hint 2 of 3")
}
