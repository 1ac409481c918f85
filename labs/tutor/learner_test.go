package tutor_test

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"tflab/labs/home"
	"tflab/labs/outcome"
	"tflab/labs/tutor"
	"tflab/runner/enginetest"
)

var tinyCourse = os.DirFS("testdata/course")

// failer is a *testing.T or a *rapid.T.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
	Errorf(format string, args ...any)
	Context() context.Context
	Cleanup(func())
}

// learner has one lab open.
type learner struct {
	*tutor.Tutor
	t        failer
	opts     tutor.Options
	lab, dir string
}

func tutorOptions(t *testing.T, course fs.FS) tutor.Options {
	e := enginetest.Engine(t)
	// Nothing is missing, so the source is never used.
	return tutor.Options{Home: home.Dir(enginetest.Home(t)), Course: course, Engine: string(e.Name) + "@" + e.Version.String(), Source: "conda-forge"}
}

// begin starts a lab in a new home.
func begin(t *testing.T, course fs.FS, lab string) *learner {
	return reopen(t, tutorOptions(t, course), lab).start()
}

// reopen is the next run of tflab.
func reopen(t failer, opts tutor.Options, lab string) *learner {
	t.Helper()
	opened, err := tutor.Open(opts)
	l := &learner{Tutor: opened, t: t, opts: opts, lab: lab}
	l.must(err)
	t.Cleanup(func() { opened.Close() })
	opened.SetDeadline(time.Hour) // a busy machine is no failure
	l.dir = filepath.Join(opts.Home.Course(opened.Course().ID), "workspaces", lab)
	return l
}

// in gives the same learner to a subtest.
func (l learner) in(t failer) *learner { l.t = t; return &l }

func (l *learner) must(err error) {
	l.t.Helper()
	if err != nil {
		l.t.Fatalf("%v", err)
	}
}

func (l *learner) start() *learner {
	l.t.Helper()
	_, err := l.Start(l.t.Context(), l.lab)
	l.must(err)
	return l
}

func (l *learner) path(name string) string { return filepath.Join(l.dir, name) }

func (l *learner) record(name string) string {
	return filepath.Join(l.dir, "..", "..", "records", l.lab, name)
}

func (l *learner) read(name string) string {
	l.t.Helper()
	data, err := os.ReadFile(l.path(name))
	l.must(err)
	return string(data)
}

func (l *learner) write(name, text string) {
	l.t.Helper()
	l.must(os.MkdirAll(filepath.Dir(l.path(name)), 0o755))
	l.must(os.WriteFile(l.path(name), []byte(text), 0o644))
}

func (l *learner) remove(name string) { l.t.Helper(); l.must(os.RemoveAll(l.path(name))) }

func (l *learner) try(args ...string) (code int, output string, err error) {
	var out strings.Builder
	code, _, err = l.Exec(l.t.Context(), l.lab, tutor.Command{Args: args, Stdout: &out, Stderr: &out})
	return code, out.String(), err
}

func (l *learner) tf(args ...string) string {
	l.t.Helper()
	code, out, err := l.try(args...)
	if err != nil || code != 0 {
		l.t.Fatalf("%q: exit %d, %v\n%s", args, code, err, out)
	}
	return out
}

// solve passes the tiny course's note or file.
func (l *learner) solve() *learner {
	l.t.Helper()
	l.write("terraform.tfvars", "text = \"done\"\n")
	l.tf("apply", "-auto-approve")
	return l
}

func (l *learner) undo() {
	l.t.Helper()
	_, err := l.Undo(l.t.Context(), l.lab)
	l.must(err)
}

func (l *learner) reset() { l.t.Helper(); l.must(l.Reset(l.t.Context(), l.lab, false)) }

// check also holds that grading changes no file.
func (l *learner) check() *outcome.Verdict {
	l.t.Helper()
	before := l.picture()
	v, err := l.Check(l.t.Context(), l.lab, tutor.CheckOptions{})
	l.must(err)
	l.holds(before, "after a check")
	return v
}

func (l *learner) passes() {
	l.t.Helper()
	if v := l.check(); !v.Passed {
		l.t.Fatalf("should pass: %+v", v.Checks)
	}
}

// stopped wants one problem, with these words in it, to keep the engine from running.
func (l *learner) stopped(words ...string) {
	l.t.Helper()
	v := l.check()
	if v.Passed || len(v.Problems) != 1 || v.Plan != nil {
		l.t.Fatalf("want one problem and no plan, got %+v", v)
	}
	l.says(v.Checks[0].Detail, words...)
}

func (l *learner) says(said any, words ...string) {
	l.t.Helper()
	for _, word := range words {
		if text := fmt.Sprint(said); !strings.Contains(text, word) {
			l.t.Errorf("no %q in: %s", word, text)
		}
	}
}

// picture is each file's mode and bytes, read without the code under test.
type picture map[string]string

func (l *learner) picture() picture {
	l.t.Helper()
	p := picture{}
	l.must(filepath.Walk(l.dir, func(path string, info fs.FileInfo, err error) error {
		if err == nil && !info.IsDir() {
			data, _ := os.ReadFile(path)
			if target, err := os.Readlink(path); err == nil {
				data = []byte(target)
			}
			p[strings.TrimPrefix(path, l.dir)] = info.Mode().String() + " " + string(data)
		}
		return err
	}))
	return p
}

func (l *learner) holds(want picture, when string) {
	l.t.Helper()
	got := l.picture()
	for _, name := range slices.Concat(slices.Sorted(maps.Keys(want)), slices.Sorted(maps.Keys(got))) {
		if got[name] != want[name] {
			l.t.Fatalf("%s, %s is %q, want %q", when, name, got[name], want[name])
		}
	}
}
