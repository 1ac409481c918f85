package main

import (
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// tinyLaptop is a new home on the tutor's own tiny course.
func tinyLaptop(t *testing.T) laptop {
	course, err := filepath.Abs("../../labs/tutor/testdata/course")
	noError(t, err)
	return newLaptop(t, course)
}

func noError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (l laptop) file(lab, name string) string {
	return filepath.Join(l.home, "courses", "outside-tiny", "workspaces", lab, name)
}

func (l laptop) save(lab, name, text string) {
	l.t.Helper()
	noError(l.t, os.MkdirAll(filepath.Dir(l.file(lab, name)), 0o755))
	noError(l.t, os.WriteFile(l.file(lab, name), []byte(text), 0o644))
}

// files leaves out the engine's backups and notes on locks, and the links to its providers.
func (l laptop) files(lab string) map[string]string {
	l.t.Helper()
	files, dir := map[string]string{}, os.DirFS(l.file(lab, ""))
	noError(l.t, fs.WalkDir(dir, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && !strings.HasSuffix(name, ".backup") && !strings.HasSuffix(name, ".lock.info") {
			var data []byte
			data, err = fs.ReadFile(dir, name)
			files[name] = string(data)
		}
		return err
	}))
	return files
}

func (l laptop) wantFiles(lab string, want map[string]string, when string) {
	l.t.Helper()
	got, all := l.files(lab), maps.Clone(want)
	maps.Copy(all, got)
	for name := range all {
		if got[name] != want[name] {
			l.t.Fatalf("%s, %s is %q, want %q", when, name, got[name], want[name])
		}
	}
}

// processes maps to its program's name each process that works in this home.
func (l laptop) processes() map[int]string {
	found := map[int]string{}
	links, _ := filepath.Glob("/proc/[0-9]*/cwd")
	for _, link := range links {
		if dir, _ := os.Readlink(link); strings.HasPrefix(dir, l.home+"/") {
			pid, _ := strconv.Atoi(filepath.Base(filepath.Dir(link)))
			program, _ := os.Readlink(filepath.Join(filepath.Dir(link), "exe"))
			found[pid] = filepath.Base(program)
		}
	}
	return found
}

// killEach kills the processes of this home that match, and reports whether there were any.
func (l laptop) killEach(matches func(pid int, program string) bool) (found bool) {
	for pid, program := range l.processes() {
		if matches(pid, program) && syscall.Kill(pid, syscall.SIGKILL) == nil {
			found = true
		}
	}
	return found
}

// isEngine passes over a child that the engine has forked, and that has yet to become a provider.
func isEngine(pid int, program string) bool {
	group, _ := syscall.Getpgid(pid)
	return group == pid && (program == "terraform" || program == "tofu")
}

func isProvider(_ int, program string) bool { return strings.HasPrefix(program, "terraform-provider-") }

// comesTrue is patient enough for any machine. It only keeps a failure from hanging.
func comesTrue(holds func() bool) bool {
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

func (l laptop) wantNoProcess() {
	l.t.Helper()
	if !comesTrue(func() bool { return len(l.processes()) == 0 }) {
		l.t.Errorf("left behind: %v", l.processes())
	}
}

// job is a tflab that runs beside the test.
type job struct {
	*exec.Cmd
	ended chan struct{}
	mu    sync.Mutex
	text  strings.Builder
}

func (j *job) Write(p []byte) (int, error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.text.Write(p)
}

func (j *job) said() string {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.text.String()
}

func (j *job) exitCode() int { <-j.ended; return j.ProcessState.ExitCode() }

// launch starts a command. However the test ends, nothing that it started stays.
func (l laptop) launch(cmd *exec.Cmd) *job {
	l.t.Helper()
	j := &job{Cmd: cmd, ended: make(chan struct{})}
	if cmd.Stdout == nil {
		cmd.Stdout, cmd.Stderr = j, j
	}
	noError(l.t, cmd.Start())
	go func() { _ = cmd.Wait(); close(j.ended) }()
	l.t.Cleanup(func() {
		_ = cmd.Process.Kill()
		l.killEach(func(int, string) bool { return true })
		<-j.ended
	})
	return j
}

func (l laptop) await(j *job, what string, holds func() bool) {
	l.t.Helper()
	if !comesTrue(holds) {
		l.t.Fatalf("waited in vain for %s. tflab said:\n%s", what, j.said())
	}
}
