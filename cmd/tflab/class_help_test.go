//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const handOver = "removed-hand-over"

// replaceReport starts the lab, puts some code in place of the report's block, and returns the workspace.
func (l laptop) replaceReport(code string) string {
	l.t.Helper()
	out, _ := l.run(0, "start", handOver, "--json")
	var started struct{ Dir string }
	if err := json.Unmarshal([]byte(out), &started); err != nil {
		l.t.Fatal(err)
	}
	rest := `resource "random_id" "batch" {
  byte_length = 4
}

resource "local_file" "index" {
  filename = "out/index.txt"
  content  = "Index of batch ${random_id.batch.hex}\n"
}
`
	if err := os.WriteFile(filepath.Join(started.Dir, "main.tf"), []byte(rest+code), 0o644); err != nil {
		l.t.Fatal(err)
	}
	return started.Dir
}

func TestALearnerIsHelpedFromASharedMistakeToAPass(t *testing.T) {
	t.Parallel()
	instructor, stuck, other := newLaptop(t, ""), newLaptop(t, ""), newLaptop(t, "")
	projected := instructor.project("class", "host", "--listen", "127.0.0.1:0", "--labs", handOver, "--hide-names")
	code := projected.press("", `\w{7}-\w{7}-\w{7}-\w{7}`)
	private := instructor.project("class", "board")
	stuck.run(0, "class", "join", code, "--name", "<b>Stuck</b>")
	other.run(0, "class", "join", code, "--name", "Other")

	stuck.replaceReport("# \x1b[2J<script>\nremoved {\n  from = local_file.report\n}\n")
	out, _ := stuck.run(0, "class", "hand", "\x1b[2J=1+1, so why does it go?", "--share")
	wantText(t, out, "+ from = local_file.report", "with your question and your work")
	projected.press("", `Learner 1 .* ▲ hand \w+ Shares work. Has a question.`)
	private.press("", `<b>Stuck</b> .* Shares work. “=1\+1, so why does it go\?”`)
	private.press("\r", `They ask: =1\+1, so why does it go\?.* Checks: \d of \d pass .* ✗ .* Plan .*local_file.report`)

	private.press("w", "This work is on the projected board")
	if shown := projected.press("", `.*Work from the room.* \+ # <script> \+ removed \{.*`); strings.Contains(shown, "Stuck") || strings.Contains(shown, "Learner 1") {
		t.Errorf("the projector names the learner: %s", shown)
	}
	projected.press("\x1b[F", `Checks: .* DELETE local_file.report`)

	const advice = "Add a lifecycle block with destroy = false."
	private.press("r", "Reply to <b>Stuck</b>")
	private.press(advice+"\r", "You replied: "+advice)
	_, stderr := stuck.run(1, "check", handOver)
	wantText(t, stderr, "only to you: "+advice)
	out, stderr = other.run(0, "class", "status")
	heard, err := os.ReadFile(filepath.Join(other.home, "class", "member.json"))
	if all := out + stderr + string(heard); err != nil || strings.Contains(all, "destroy = false") || strings.Contains(all, "why does it go") {
		t.Errorf("the other learner got this (%v):\n%s", err, all)
	}

	stuck.replaceReport("removed {\n  from = local_file.report\n  lifecycle {\n    destroy = false\n  }\n}\n")
	stuck.pass(handOver)
	private.press("l", `<b>Stuck</b> .* 1/1 ✓ passed`)
	projected.press("", `Learner 1 .* 1/1 ✓ passed`)
}

func TestLoweringAHandAfterAReplyLowersThatHand(t *testing.T) {
	t.Parallel()
	instructor := newLaptop(t, "")
	code, _ := instructor.host()
	for _, name := range []string{"First", "Second"} {
		l := newLaptop(t, "")
		l.run(0, "class", "join", code, "--name", name)
		l.run(0, "class", "hand")
	}
	board := instructor.project("class", "board")
	board.press("", `› 1 First \S+ ▲ hand \w+ 2 Second \S+ ▲ hand`)
	board.press("rRead the plan.\r", `2 Second \S+ ▲ hand \w+ › 1 First \S+ ▲ answered`)
	board.press("l", `› 2 Second \S+ ▲ hand \w+ 1 First \S+ joined`)
}

func TestSharedWorkDoesNotAnswerAReviewDrill(t *testing.T) {
	t.Parallel()
	l := newLaptop(t, "")
	code, _ := newLaptop(t, "").host()
	l.run(0, "class", "join", code, "--name", "Learner")
	out, _ := l.run(0, "practice", "--topic", "hand-over", "--seed", "1109")
	wantText(t, out, "The last answer shows the real plan")
	out, _ = l.run(0, "class", "hand", "--preview")
	wantText(t, out, "Your work on drill-", "Checks: 0 of")
	if strings.Contains(out, "\nPlan") {
		t.Errorf("the plan gives the answers away:\n%s", out)
	}
}

func TestNothingIsSharedUnlessTheLearnerChoosesIt(t *testing.T) {
	t.Parallel()
	instructor, l := newLaptop(t, ""), newLaptop(t, "")
	code, _ := instructor.host()
	l.run(0, "class", "join", code, "--name", "Learner")
	_, stderr := l.run(2, "class", "hand", "--share")
	wantText(t, stderr, "you have not started", "Nothing was sent")

	// The workspace is outside the home, and both the code and a file beside it quote things that must not travel.
	link := l.replaceReport("")
	workspace := filepath.Join(t.TempDir(), "elsewhere")
	if err := os.Rename(link, workspace); err != nil {
		t.Fatal(err)
	}
	state, err := os.ReadFile(filepath.Join(workspace, "terraform.tfstate"))
	if err != nil || os.Symlink(workspace, link) != nil || os.WriteFile(filepath.Join(workspace, "copy.json"), state, 0o644) != nil {
		t.Fatal("the workspace could not be moved:", err)
	}
	l.replaceReport(fmt.Sprintf("# private remark on %s and %s\n", workspace, l.home))

	h := instructor.attach()
	// member.json holds the very report that is sent.
	wantUnshared := func(after string) {
		t.Helper()
		sent, _ := os.ReadFile(filepath.Join(l.home, "class", "member.json"))
		if got := h.Board().Learners[0]; got.Shared || h.Work(got.ID) != nil || strings.Contains(string(sent), "private remark") {
			t.Fatalf("after %s, work is shared: %s", after, sent)
		}
	}
	l.run(1, "check", handOver)
	l.run(0, "class", "hand", "Why?")
	wantUnshared("a question")
	out, _ := l.run(0, "class", "hand", "--preview")
	wantText(t, out, "private remark", "Nothing was sent")
	wantUnshared("a preview")

	board, screen := instructor.project("class", "board"), l.project()
	screen.press("", "Your hand is up, with your question.*Finance now owns")
	screen.press("#", "Your work is not sent")
	screen.press("\t", "This is all that will be sent.*Your work on Hand over a report.*DELETE local_file.report")
	screen.press("\t", "Your work is not sent")
	screen.press(" Really\r", "Your hand is up")
	board.press("", "Why. Really")
	wantUnshared("a look at what would be sent")

	screen.press("#\t", "This is all that will be sent")
	screen.press("\r", "with your question and your work")
	board.press("", "Shares work")
	work := fmt.Sprint(h.Work(h.Board().Learners[0].ID))
	wantText(t, work, "private remark on . and $TFLAB_HOME", "DELETE local_file.report")
	var secrets struct {
		Lineage   string
		Resources []struct {
			Instances []struct{ Attributes struct{ ID string } }
		}
	}
	if err := json.Unmarshal(state, &secrets); err != nil {
		t.Fatal(err)
	}
	for _, secret := range []string{workspace, l.home, "copy.json", secrets.Lineage, secrets.Resources[0].Instances[0].Attributes.ID} {
		if strings.Contains(work, secret) {
			t.Errorf("the shared work has %q:\n%s", secret, work)
		}
	}
	screen.press("!", ".")
	board.press("", `Learner .* working`)
	wantUnshared("the hand came down")
}
