package main

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

const firstApplySolved = `
resource "random_id" "batch" {
  byte_length = 4
}

resource "local_file" "status" {
  filename = "out/status.txt"
  content  = "online"
}

resource "local_file" "release" {
  filename = "out/release.txt"
  content  = "Release ${random_id.batch.hex}\n"
}
`

// runBare is run on a machine with an empty PATH, and with no source of downloads that answers.
func (l laptop) runBare(want int, args ...string) string {
	l.t.Helper()
	cmd := exec.Command("tflab", args...)
	cmd.Env = append(os.Environ(), "TFLAB_HOME="+l.home, "PATH=", "TFLAB_ENGINE=", "TFLAB_SOURCE=", "TFLAB_RELEASES_URL=http://127.0.0.1:1")
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != want {
		l.t.Fatalf("tflab %q: %v, want exit %d\n%s", args, err, want, out)
	}
	return string(out)
}

func TestOneBundleSetsUpAClassOfBuiltInAndAddedLabs(t *testing.T) {
	t.Parallel()
	instructor, stick := newLaptop(t, ""), t.TempDir()
	bundle, folder := filepath.Join(stick, "room.bundle"), filepath.Join(stick, "extra")
	instructor.run(0, "course", "add", classCourse(t), "--trust")
	instructor.run(0, "course", "new", folder)
	out, _ := instructor.run(0, "bundle", bundle, "--course", "workshop", "--course", folder)
	wantText(t, out, "the course workshop (Workshop, 2 labs)", "the course extra (Extra, 1 lab)")
	code, _ := instructor.host("--labs", "intro-first-apply,one")

	learner := laptop{t: t, home: filepath.Join(t.TempDir(), "empty home")}
	wantText(t, learner.runBare(2, "setup", "--bundle", bundle), "can run any command", "the course extra", "the course workshop", "--trust")
	if _, err := os.Stat(learner.home); !errors.Is(err, os.ErrNotExist) {
		t.Fatalf("a bundle that was not trusted made the home: %v", err)
	}
	wantText(t, learner.runBare(0, "setup", "--bundle", bundle, "--trust"), "is ready", "Added the course workshop", "Added the course extra")
	wantText(t, learner.runBare(0, "class", "join", code, "--name", "Learner"), "intro-first-apply", "one: Lab one")

	var started struct{ Dir string }
	if err := json.Unmarshal([]byte(learner.runBare(0, "start", "intro-first-apply", "--json")), &started); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(started.Dir, "main.tf"), []byte(firstApplySolved), 0o644); err != nil {
		t.Fatal(err)
	}
	learner.runBare(1, "check", "one")
	for _, lab := range []string{"intro-first-apply", "one"} {
		learner.runBare(0, "tf", lab, "--", "apply", "-auto-approve")
		learner.runBare(0, "check", lab)
	}
	instructor.exported(30*time.Second, "Learner,intro-first-apply,passed,1,", "Learner,one,passed,2,")

	// Someone who lacks the added course joins the same class.
	visitor := newLaptop(t, "")
	visitor.run(0, "class", "join", code, "--name", "Visitor")
	instructor.exported(30*time.Second, "Visitor,one,new,")
	if out, _ := visitor.run(0, "list"); !strings.HasPrefix(out, "Today's class: intro-first-apply\n") {
		t.Errorf("the visitor's list is:\n%s", out)
	}
	learner.runBare(0, "class", "leave")
	visitor.run(0, "class", "leave")
}
