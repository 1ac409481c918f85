//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"

	"tflab/cmd/tflab/internal/vterm"
	"tflab/runner/enginetest"
)

// seat is a learner at a terminal, with a home of their own.
type seat struct {
	testing.TB
	binary string
	env    []string
	*vterm.Terminal

	mu      sync.Mutex
	written bytes.Buffer
}

func newSeat(t testing.TB, env ...string) *seat {
	e := enginetest.Engine(t)
	return &seat{TB: t, binary: "tflab", env: append([]string{
		"PATH=" + os.Getenv("PATH"), "TERM=xterm-256color", "SHELL=/bin/sh", "TFLAB_SOURCE=conda-forge",
		"TFLAB_HOME=" + enginetest.Home(t), "TFLAB_ENGINE=" + string(e.Name) + "@" + e.Version.String(),
	}, env...)}
}

func (s *seat) command(args ...string) *exec.Cmd {
	cmd := exec.Command(s.binary, args...)
	cmd.Env = s.env
	return cmd
}

func (s *seat) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.written.Write(p)
}

func (s *seat) output() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.written.String()
}

func (s *seat) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *seat) open(args ...string) {
	term, err := vterm.Start(s.command(args...), 80, 24, s)
	s.must(err)
	s.Cleanup(term.Close)
	s.Terminal = term
}

// press types keys, and waits for the screen to show the phrases.
func (s *seat) press(keys string, phrases ...string) {
	s.Helper()
	s.must(s.Type(keys))
	s.must(s.Await(phrases...))
}

func (s *seat) startHandOver() (dir string) { return s.startLab("removed-hand-over") }

func (s *seat) startLab(id string) (dir string) {
	out, err := s.command("start", id, "--json").Output()
	s.must(err)
	var started struct{ Dir string }
	s.must(json.Unmarshal(out, &started))
	return started.Dir
}

func (s *seat) edit(file string, change func(string) string) {
	data, err := os.ReadFile(file)
	s.must(err)
	s.must(os.WriteFile(file, []byte(change(string(data))), 0o644))
}

var reportBlock = regexp.MustCompile(`(?s)resource "local_file" "report" \{.*?\n\}\n`)

const handOverBlock = "removed {\n  from = local_file.report\n  lifecycle {\n    destroy = false\n  }\n}\n"

func TestTUIFromTheMapToAPass(t *testing.T) {
	t.Parallel()
	editor := filepath.Join(t.TempDir(), "my editor")
	s := newSeat(t, "EDITOR="+editor)
	s.must(os.WriteFile(editor, []byte("#!/bin/sh\nprintf '"+handOverBlock+"' >> \"$1\"\n"), 0o755))
	s.openMap()
	s.press("", "0 of 37 passed", "Hand over a report")

	s.press(vterm.Down+vterm.Enter, "step 1 of", "What will the plan do with the certificate?", "!DELETE")
	s.press("b", "Not quite", "You said", "The answer: Delete the file", "DELETE local_sensitive_file.certificate")
	s.press(vterm.Right, "step 2 of")
	s.press("t", "lab 2 of 37", "No changes", "✗ The report is removed from state")

	dir := s.startHandOver()
	report := filepath.Join(dir, "out", "report.txt")
	original, err := os.ReadFile(report)
	s.must(err)
	s.edit(filepath.Join(dir, "main.tf"), func(code string) string { return reportBlock.ReplaceAllString(code, "") })
	s.press("p", "DELETE local_file.report", "deletes out/report.txt", "because")
	if _, err := os.Stat(report); err != nil {
		t.Fatalf("saving applied the plan: %v", err)
	}

	s.press("a", "It destroys 1 object")
	s.press("o", "will be destroyed")
	s.press("o", "Apply this plan?", "!will be destroyed")
	s.press("J", `"actions": [ "delete" ]`)
	s.press("qy", "This apply destroyed 1 object. Press u to undo it", "On a real cloud", "Apply complete", "real order")
	s.press(vterm.Enter, "✗ The report is intact", "has been deleted")
	s.press("u", "Real infrastructure has no undo", "✓ The report is intact")
	if restored, _ := os.ReadFile(report); !bytes.Equal(restored, original) {
		t.Fatalf("undo left the report as %q, want %q", restored, original)
	}

	s.press("E", "forget local_file.report")
	s.press("a", "It destroys nothing")
	s.press("y", "Apply complete")
	s.press(vterm.Enter, "Passed: Hand over a report", "What to remember")

	// The pass stays, though the workspace is broken behind it.
	s.edit(filepath.Join(dir, "main.tf"), func(code string) string { return code + "oops {" })
	s.must(s.SetSize(60, 15))
	s.press("", "Passed: Hand over a report")
	s.press("qp", "Error:", "main.tf line")
	s.press("q", "[main.tf]")
	s.press("q", "1 of 37 passed")
	s.must(s.Type("q"))
	s.must(s.Wait())
}

func TestTUIGoesBackToBeforeTheReportWasDestroyed(t *testing.T) {
	t.Parallel()
	s := newSeat(t)
	code := filepath.Join(s.startHandOver(), "main.tf")
	starter, err := os.ReadFile(code)
	s.must(err)
	saveAndApply := func(block, planned string) {
		t.Helper()
		s.edit(code, func(string) string { return reportBlock.ReplaceAllLiteralString(string(starter), block) })
		s.press("", planned+" local_file.report")
		s.press("a", "Apply this plan?")
		s.press("y", "Apply complete")
		s.must(s.Type(vterm.Enter))
	}
	s.open()
	s.press("", "No changes", "!cancels", "!go back")
	saveAndApply("", "DELETE")
	saveAndApply(reportBlock.FindString(string(starter)), "create")
	saveAndApply(handOverBlock, "forget")
	s.press("", "✓ The report is removed from state", "✗ The report is intact (b goes back)", "b go back", "!cancels")

	s.press("b", "back to just before step 1", "✓ The report is intact", "Plan destroys 1", "!b go back")
	saveAndApply(handOverBlock, "forget")
	s.press("", "Passed: Hand over a report")
}

func TestTUIReopensWhereItWasLeft(t *testing.T) {
	t.Parallel()
	s := newSeat(t)
	s.openMap()
	s.press("", "0 of 37 passed")
	s.press(vterm.Enter+vterm.Right+vterm.Right, "step 3 of")
	s.must(s.Cmd.Process.Signal(syscall.SIGTERM))
	s.must(s.Wait())
	if out := s.output(); strings.LastIndex(out, "\x1b[?1049l") < strings.LastIndex(out, "\x1b[?1049h") {
		t.Error("SIGTERM left the terminal on its alternate screen")
	}
	s.open()
	s.press("", "Your first apply", "step 3 of")
}

func TestTUICommandsShellHintsAndWhatIfs(t *testing.T) {
	t.Parallel()
	s := newSeat(t)
	dir := s.startHandOver()
	s.open()
	s.press("", "No changes", "!cancels")
	s.press(":destroy\r", "Enter a value")
	s.press(vterm.CtrlC, "Cancelled", "!cancels")
	s.press("state rm local_file.report\r", "Successfully removed 1", "!cancels")
	s.edit(filepath.Join(dir, "main.tf"), func(code string) string { return reportBlock.ReplaceAllString(code, "") })
	s.press(vterm.Enter+"\t\t", "✓ The report is removed from state", "Staging would delete its report")
	s.press(vterm.Enter, "What if: Staging plans your code", "DELETE local_file.report")
	s.press("qh", "Hint 1 of 3")
	s.press("h", "Hint 2 of 3")
	s.press("S", "One right answer", "destroy = false")
	s.press("qs", "`exit` goes back to tflab")
	s.press("terraform state list; echo listed-$?\r", "local_file.index", "listed-0")
	s.press("exit\r", "Finance now owns")
	s.press("f", "terraform.tfstate", "out/report.txt")
	s.press("q/state rm", "Reference › Search", "terraform state rm (glossary)")
}

func TestTUIConsoleDoesNotExplainAForgetThatWasCancelled(t *testing.T) {
	t.Parallel()
	s := newSeat(t)
	s.edit(filepath.Join(s.startHandOver(), "main.tf"), func(code string) string {
		return reportBlock.ReplaceAllString(code, handOverBlock)
	})
	s.open()
	s.press("", "forget local_file.report", "!cancels")
	s.press(":apply\r", "Enter a value")
	s.press("y\r", "Apply cancelled", "exit code 1", "!forgets these objects")
}

func TestTUITourPlaysPausesAndSteps(t *testing.T) {
	t.Parallel()
	s := newSeat(t)
	s.openMap()
	s.press("", "0 of 37 passed")
	s.press("\t\t\r"+vterm.Right, "step 2 of", "GAP", "overlap", "with a gap", "no gap", "replay")
	s.press(strings.Repeat(",", 12), "before the apply", "!GAP")
	s.press(".", "1. destroying server", "1. creating server")
	s.press(" ", "pause")
}

var styling = regexp.MustCompile(`\x1b\[[0-9;]*[1-9][0-9;]*m`)

func TestTUIKeepsTheCodeKeysBesideAnOpenQuestion(t *testing.T) {
	t.Parallel()
	s, course := newSeat(t), classCourse(t)
	s.edit(filepath.Join(course, "t", "one", "lesson.md"), func(text string) string { return strings.Replace(text, "<!-- ask: guess -->", "Text.", 1) })
	s.must(s.command("--trust", "--course", course, "start", "one").Run())
	s.open("--course", course)
	s.press("", "A answer the questions", "a apply", "create terraform_data.private_name")
	s.press("A", "Which command changes state?")
}

func TestTUIWithoutColourOrMotion(t *testing.T) {
	t.Parallel()
	s := newSeat(t, "NO_COLOR=1", "TFLAB_NO_MOTION=1")
	s.openMap()
	s.must(s.SetSize(100, 50))
	s.press("", "0 of 37 passed")
	s.press("\t\r"+vterm.Right, "`removed`", "lifecycle {")
	s.press("t", "No changes")
	s.press("e# x", "# x▏resource")
	s.leaveEditor()
	s.press("q\t\r", "(the gap begins)", "(the gap ends)")
	if found := styling.FindString(s.output()); found != "" {
		t.Errorf("the TUI wrote %q under NO_COLOR", found)
	}
}

func TestOnlyASCIIIsDrawnWhereTheLocaleIsNotUTF8(t *testing.T) {
	t.Parallel()
	s := newSeat(t, "LANG=C")
	s.openMap()
	s.press("", "0 of 37 passed", "> o 1")
	s.press(vterm.Down+vterm.Enter, "step 1 of", "> skip")
	s.press(">", "step 2 of")
	s.press("t", "x The report is removed from state", "!cancels")
	s.must(s.SetSize(140, 40))
	s.press("e"+cutLine+save, "+ The report is intact", "Error:", "!cancels")
	reference, err := s.command("reference", "lifecycle").Output()
	s.must(err)
	wantText(t, string(reference), "plan -var ...")
	if found := regexp.MustCompile(`[^\x00-\x7f]`).FindString(s.output() + string(reference)); found != "" {
		t.Errorf("tflab wrote %q", found)
	}
}

// A terminal that doesn't answer would hold tflab for 5 s on each query. See internal/earlyterm.
func TestNothingAsksTheTerminalAQuestion(t *testing.T) {
	t.Parallel()
	s := newSeat(t)
	s.open("list")
	s.must(s.Wait())
	s.openMap()
	s.press("", "0 of 37 passed")
	s.press(vterm.Enter, "step 1 of")
	if query := regexp.MustCompile(`\x1b\]1[01];\?|\x1b\[6n`).FindString(s.output()); query != "" {
		t.Errorf("tflab sent the query %q", query)
	}
	if !styling.MatchString(s.output()) {
		t.Error("there is no colour: TERM was not put back")
	}
}
