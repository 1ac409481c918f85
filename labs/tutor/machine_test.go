//go:build unix

package tutor_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tflab/labs/internal/filetree"
	"tflab/labs/internal/grade"
	"tflab/labs/tutor"
	"tflab/runner/enginetest"
)

func TestAnApplyWhoseStateIsOverTheLimitCanBeUndone(t *testing.T) {
	t.Parallel()
	l := begin(t, tinyCourse, "note")
	l.write("big.txt", strings.Repeat("x", filetree.MaxFileBytes*2/3))
	l.write("big.tf", `resource "terraform_data" "big" { input = sensitive(file("big.txt")) }`)
	before := l.picture()
	l.tf("apply", "-auto-approve")
	state := l.read("terraform.tfstate")
	_, err := l.Check(t.Context(), l.lab, tutor.CheckOptions{})
	l.says(err, "terraform.tfstate is too large", "`tflab undo`")

	l.undo()
	l.holds(before, "after the undo")
	kept, _ := filepath.Glob(l.dir + ".kept-*")
	if len(kept) != 1 {
		t.Fatalf("kept: %q", kept)
	}
	l.says(l.Notices(), "All of it is kept in "+kept[0])
	if data, _ := os.ReadFile(filepath.Join(kept[0], "terraform.tfstate")); string(data) != state {
		t.Error("the large state was not kept")
	}
	l.remove("big.tf")
	l.solve().passes()
}

func TestAWorkspaceThatWasMovedAndLinkedBackStillWorks(t *testing.T) {
	t.Parallel()
	l, moved := begin(t, tinyCourse, "file"), filepath.Join(t.TempDir(), "moved")
	l.must(errors.Join(os.Rename(l.dir, moved), os.Symlink(moved, l.dir)))
	reopen(t, l.opts, "note").start() // so that another lab is the current one
	for _, dir := range []string{l.dir, moved, filepath.Join(moved, "out")} {
		if id, err := l.Default(dir); id != l.lab || err != nil {
			t.Errorf("in %s the lab is %q, %v", dir, id, err)
		}
	}
	changes := l.Watch(t.Context(), l.lab)
	l.dir = moved
	l.write("terraform.tfvars", `text = "done"`)
	<-changes
	_, err := l.Apply(t.Context(), l.plan())
	l.must(err)
	l.passes()
}

func TestASlowMachineIsNotBlamedOnTheCode(t *testing.T) {
	t.Parallel()
	l, wrapper := begin(t, tinyCourse, "note"), filepath.Join(t.TempDir(), string(enginetest.Engine(t).Name))
	script := fmt.Sprintf("#!/bin/sh\n[ \"$1\" = plan ] && sleep 3600\nexec '%s' \"$@\"\n", enginetest.Engine(t).Path)
	l.must(os.WriteFile(wrapper, []byte(script), 0o755))
	l.opts.Engine = wrapper
	l = reopen(t, l.opts, l.lab)
	l.SetDeadline(time.Millisecond)
	_, checkErr := l.Check(t.Context(), l.lab, tutor.CheckOptions{})
	_, planErr := l.Plan(t.Context(), l.lab)
	for _, err := range []error{checkErr, planErr} {
		if !errors.Is(err, grade.ErrDeadline) || strings.Contains(err.Error(), "count") {
			t.Errorf("got %v", err)
		}
		l.says(err, "This machine is very slow", "TFLAB_TIME_LIMIT=")
	}
}

func TestABadTimeLimitIsNamed(t *testing.T) {
	t.Setenv("TFLAB_TIME_LIMIT", "long")
	l := begin(t, tinyCourse, "note")
	l.SetDeadline(0)
	_, err := l.Check(t.Context(), l.lab, tutor.CheckOptions{})
	l.says(err, `TFLAB_TIME_LIMIT is "long"`)
}
