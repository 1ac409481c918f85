package tutor_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tflab/labs/progress"
	"tflab/labs/tutor"
)

func (l *learner) progressFile() string { return filepath.Join(l.dir, "..", "..", "progress.json") }

// setAside wants a damaged file's text to have been kept.
func (l *learner) setAside(file, text string) {
	l.t.Helper()
	l.says(l.Notices(), "damaged", "was moved to")
	aside, _ := filepath.Glob(file + ".damaged-*")
	if len(aside) == 0 {
		l.t.Fatalf("%q was not set aside", text)
	}
	if data, _ := os.ReadFile(aside[len(aside)-1]); string(data) != text {
		l.t.Errorf("set aside %q, want %q", data, text)
	}
}

func TestDamagedProgressIsSetAside(t *testing.T) {
	t.Parallel()
	l := begin(t, tinyCourse, "note").solve()
	for _, text := range []string{"", `{"version": 1, "la`, "\x00\x00", "[]", `{"version": 1, "labs": 7}`, `{"version": 1, "labs": {"note": {"status": "pas"}}}`} {
		l.must(os.WriteFile(l.progressFile(), []byte(text), 0o600))
		l.passes()
		l.setAside(l.progressFile(), text)
		if record, err := l.Progress(); err != nil || record.Status(l.lab) != progress.Passed {
			t.Errorf("after %q: %+v, %v", text, record, err)
		}
	}
}

func TestADamagedHistoryLosesNoSnapshot(t *testing.T) {
	t.Parallel()
	l := begin(t, tinyCourse, "note").solve()
	solved := l.picture()
	// With two starts on disk, the workspace must be graded against its own.
	l.must(l.Reset(t.Context(), l.lab, true))
	l.undo()
	for _, text := range []string{"", `{"version": 1}`, `{"version": 1, "origin": {"id": "x"}, "undo": [{"snapshot": 9}]}`} {
		l.must(os.WriteFile(l.record("history.json"), []byte(text), 0o600))
		l.passes()
		l.setAside(l.record("history.json"), text)
		l.reset()
		l.must(l.Restore(t.Context(), l.lab, 2))
		l.holds(solved, "after a restore")
	}
}

func TestADamagedSnapshotChangesNothing(t *testing.T) {
	t.Parallel()
	l := begin(t, tinyCourse, "note").solve()
	solved := l.picture()
	l.must(os.Truncate(l.record("snapshots/000001.tar.gz"), 200))
	_, err := l.Undo(t.Context(), l.lab)
	l.says(err, "000001.tar.gz is damaged", "Nothing was changed")
	l.holds(solved, "after a failed undo")

	// With every record gone, the files are still kept.
	l.must(os.RemoveAll(l.record("")))
	l.start()
	l.says(l.Notices(), "Your files are untouched")
	l.holds(solved, "with no records")
}

func TestANewerRecordIsRefusedUntouched(t *testing.T) {
	t.Parallel()
	l := begin(t, tinyCourse, "note")
	const newer = `{"version": 2, "labs": "in another shape"}`
	for _, file := range []string{l.progressFile(), l.record("history.json")} {
		was, err := os.ReadFile(file)
		l.must(err)
		l.must(os.WriteFile(file, []byte(newer), 0o600))
		_, startErr := l.Start(t.Context(), l.lab)
		_, checkErr := l.Check(t.Context(), l.lab, tutor.CheckOptions{})
		_, _, applyErr := l.try("apply", "-auto-approve")
		for _, err := range []error{startErr, checkErr, applyErr} {
			l.says(err, filepath.Base(file)+" was written by a newer tflab", "upgrade")
		}
		if is, _ := os.ReadFile(file); string(is) != newer {
			t.Errorf("%s became %s", file, is)
		}
		l.must(os.WriteFile(file, was, 0o600))
	}
}

func TestAnUpgradeKeepsTheWorkspaceUntilTheLearnerMoves(t *testing.T) {
	t.Parallel()
	course := t.TempDir()
	if err := os.CopyFS(course, tinyCourse); err != nil {
		t.Fatal(err)
	}
	l := begin(t, os.DirFS(course), "note").solve()
	solved := l.picture()
	upgrade := func(name, old, text string) {
		data, err := os.ReadFile(filepath.Join(course, "t", "note", name))
		l.must(err)
		l.must(os.WriteFile(filepath.Join(course, "t", "note", name), []byte(strings.ReplaceAll(string(data), old, text)), 0o644))
		l = reopen(t, l.opts, l.lab).start()
	}
	if upgrade("lesson.md", "Edit", "Change"); l.Outdated(l.lab) {
		t.Error("a lesson's wording made the workspace outdated")
	}
	upgrade("lab.hcl", "done", "finished")
	upgrade("starter/main.tf", "draft", "outline")
	l.says(l.Notices(), "has changed since you began", "reset --latest")
	l.holds(solved, "after an upgrade")
	l.passes()
	l.reset()
	l.says(l.read("main.tf"), "draft")
	l.undo()

	l.must(l.Reset(t.Context(), l.lab, true))
	l.says(l.read("main.tf"), "outline")
	if l.solve().check().Passed || l.Outdated(l.lab) {
		t.Error("the old lab still grades the new start")
	}
	l.undo()
	l.undo()
	l.holds(solved, "after undoing the move")
	l.passes()
}
