package main

import (
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"tflab/labs/progress"
)

func TestManyTflabsOnOneHomeLoseNothing(t *testing.T) {
	t.Parallel()
	l := tinyLaptop(t)
	together := func(n int, commands ...string) (succeeded int) {
		var jobs []*job
		for range n {
			for _, command := range commands {
				jobs = append(jobs, l.launch(l.command(strings.Fields(command)...)))
			}
		}
		for _, j := range jobs {
			if j.exitCode() != exitBroken {
				succeeded++
			} else {
				wantText(t, j.said(), "another run is changing this workspace")
			}
		}
		return succeeded
	}
	if together(2, "start note", "start blank") != 4 {
		t.Fatal("a start failed")
	}
	together(4, "check note", "check blank", "answer note which b")
	var record progress.Record
	data, err := os.ReadFile(l.file("note", "../../progress.json"))
	noError(t, err)
	noError(t, json.Unmarshal(data, &record))
	if note := record.Labs["note"]; note.Attempts != 4 || note.Answers["which"].Misses != 4 || record.Labs["blank"].Attempts != 4 {
		t.Errorf("progress: %s", data)
	}

	l.save("note", "mine.txt", "work")
	before := l.files("note")
	for range together(2, "reset note", "tf note -- apply -auto-approve -replace=terraform_data.note") {
		l.run(0, "undo", "note")
	}
	l.wantFiles("note", before, "after undoing them all")
}

// wantRefusals wants each command to fail with the words, and the learner's work to be whole once the disk is mended.
func wantRefusals(t *testing.T, words string, breakDisk func(laptop) (run func(*exec.Cmd) *job, mend func())) {
	t.Parallel()
	l := tinyLaptop(t)
	l.run(0, "start", "note")
	l.save("note", "terraform.tfvars", `text = "done"`)
	edited := l.files("note")
	l.pass("note")
	solved := l.files("note")
	run, mend := breakDisk(l)
	for _, command := range []string{"start file", "check note", "undo note", "reset note", "tf note -- destroy -auto-approve"} {
		j := run(l.command(strings.Fields(command)...))
		if j.exitCode() != exitBroken || !strings.Contains(j.said(), words) {
			t.Errorf("%s: %v\n%s", command, j.ProcessState, j.said())
		}
	}
	j := run(l.command("list"))
	<-j.ended
	wantText(t, j.said(), "passed note")
	mend()
	l.wantFiles("note", solved, "after the refusals")
	l.run(0, "undo", "note")
	l.wantFiles("note", edited, "after an undo")
}

// limitFiles stands in for a full disk: no file can grow past so many blocks of 512 bytes.
func limitFiles(cmd *exec.Cmd, blocks string) *exec.Cmd {
	cmd.Path, cmd.Args = "/bin/sh", append([]string{"sh", "-c", `ulimit -f ` + blocks + `; exec "$@"`, "sh"}, cmd.Args...)
	return cmd
}

func TestAFullDiskIsNamed(t *testing.T) {
	wantRefusals(t, "the disk is full", func(l laptop) (func(*exec.Cmd) *job, func()) {
		return func(cmd *exec.Cmd) *job { return l.launch(limitFiles(cmd, "0")) }, func() {}
	})
}

func TestADiskThatFillsUnderTheEngineLosesNoState(t *testing.T) {
	t.Parallel()
	l := tinyLaptop(t)
	l.run(0, "start", "note")
	state := l.files("note")["terraform.tfstate"]
	l.save("note", "more.tf", "resource \"terraform_data\" \"more\" {\n  count = 40\n  input = sha512(count.index)\n}")
	// tflab's own files fit, but not the saved plan, nor the new state.
	check := l.launch(limitFiles(l.command("check", "note"), "8"))
	if check.exitCode() != exitBroken {
		t.Errorf("a full disk gave a verdict:\n%s", check.said())
	}
	apply := l.launch(limitFiles(l.command("tf", "note", "--", "apply", "-auto-approve"), "8"))
	<-apply.ended
	wantText(t, apply.said(), "tflab restored the previous state")
	if l.files("note")["terraform.tfstate"] != state {
		t.Error("the state is not back")
	}
}

func TestAReadOnlyDiskIsNamed(t *testing.T) {
	wantRefusals(t, "tflab can't write there", func(l laptop) (func(*exec.Cmd) *job, func()) {
		chmod := func(change func(fs.FileMode) fs.FileMode) {
			noError(t, filepath.Walk(l.home, func(path string, info fs.FileInfo, err error) error {
				if err != nil || info.Mode()&fs.ModeSymlink != 0 {
					return err
				}
				return os.Chmod(path, change(info.Mode()))
			}))
		}
		mend := func() { chmod(func(mode fs.FileMode) fs.FileMode { return mode | 0o200 }) }
		chmod(func(mode fs.FileMode) fs.FileMode { return mode &^ 0o222 })
		t.Cleanup(mend)
		// Root ignores modes, so this thread gives up that right for its children. Being locked, it ends with the test.
		runtime.LockOSThread()
		if os.Geteuid() == 0 {
			noError(t, unix.Prctl(unix.PR_CAPBSET_DROP, unix.CAP_DAC_OVERRIDE, 0, 0, 0))
		}
		return l.launch, mend
	})
}
