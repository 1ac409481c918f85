package tutor_test

import (
	"testing"
	"time"

	"tflab/labs/home"
	"tflab/labs/progress"
	"tflab/labs/tutor"
)

func TestAPauseCountsForTheLabThatItWasSpentIn(t *testing.T) {
	l, now := reopen(t, tutor.Options{Home: home.Dir(t.TempDir()), Course: tinyCourse}, "note"), time.Now()
	l.SetClock(func() time.Time { return now })
	for _, step := range []struct {
		pause      time.Duration
		lab        string
		note, file float64 // minutes, afterwards
	}{
		{0, "note", 0, 0},
		{9 * time.Minute, "note", 9, 0},
		{2 * time.Minute, "file", 11, 0},
		{40 * time.Minute, "file", 11, 10},
		{16 * time.Hour, "note", 11, 10},
		{-time.Minute, "note", 11, 10},
	} {
		now = now.Add(step.pause)
		l.must(l.Bookmark(step.lab, 0, false))
		record, err := l.Progress()
		l.must(err)
		if note, file := record.Labs["note"].Seconds/60, record.Labs["file"].Seconds/60; note != step.note || file != step.file {
			t.Fatalf("after %+v, the labs have %v and %v minutes", step, note, file)
		}
	}
}

func TestTheRecordSaysWhetherTheSolutionCameBeforeThePass(t *testing.T) {
	t.Parallel()
	l := begin(t, tinyCourse, "note").solve()
	read := func() {
		_, err := l.Solution(t.Context(), l.lab)
		l.must(err)
	}
	want := func(status progress.Status) {
		t.Helper()
		record, err := l.Progress()
		l.must(err)
		if got := record.Labs[l.lab]; !got.SawSolution || got.StatusAtSolution != status {
			t.Errorf("got %+v, want the solution read at %q", got, status)
		}
	}
	read()
	l.passes()
	read()
	want(progress.Started)

	l.setProgress(`"note": {"status": "passed"}`)
	read()
	want(progress.Passed)

	// Earlier releases recorded only that it was read.
	l.setProgress(`"note": {"status": "passed", "saw_solution": true}`)
	read()
	want("")
	l.setProgress(`"note": {"status": "started", "saw_solution": true}`)
	l.passes()
	want(progress.Started)
}
