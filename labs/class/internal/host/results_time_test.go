package host

import (
	"testing"
	"time"

	"tflab/labs/class/internal/wire"
	"tflab/labs/progress"
)

func TestTheBoardAndTheExportGiveOneTime(t *testing.T) {
	const checked = 46 * time.Second // the time in the lab at the learner's last check
	start := time.Now()
	ownClock := start.Add(-3 * time.Hour).Truncate(time.Millisecond)
	for name, c := range map[string]struct {
		change     func(*record)
		then, want time.Duration
	}{
		"still working":  {func(*record) {}, 9 * time.Minute, checked + 9*time.Minute},
		"a long break":   {func(*record) {}, 40 * time.Minute, checked + 10*time.Minute},
		"gone home":      {func(*record) {}, 16 * time.Hour, checked},
		"passed":         {func(r *record) { r.Report.Labs[0].Status = progress.Passed }, 9 * time.Minute, checked},
		"in the sandbox": {func(r *record) { r.Report.CountedTo = 0 }, 9 * time.Minute, checked},
		"left":           {func(r *record) { r.Report.Left = true }, 9 * time.Minute, checked},
		"imported":       {func(r *record) { r.Imported = true }, 9 * time.Minute, checked},
		"an older tflab": {func(r *record) { r.Report.Detailed, r.Report.CountedTo = false, 0 }, 9 * time.Minute, checked + 9*time.Minute},
		"raised a hand": {func(r *record) {
			r.Report.Seq, r.Updated = ownClock.Add(4*time.Minute).UnixMilli(), start.Add(4*time.Minute)
		}, 9 * time.Minute, checked + 9*time.Minute},
	} {
		r, _ := record{}.afterReport(wire.Report{Seq: ownClock.UnixMilli(), Progress: wire.ProgressOf(&progress.Record{
			Current: "one", Labs: map[string]progress.Lab{"one": {Status: progress.Started, Seconds: checked.Seconds(), ActiveAt: ownClock}},
		})}, start, false)
		c.change(&r)
		now := start.Add(c.then)
		board := newBoard(settings{}, []record{r}, func(string) time.Time { return now }, now).Learners[0].OnLab
		export, report := r.rows(nil, now)[0].Seconds, r.person(now).Labs[0].Seconds
		if want := int(c.want.Seconds()); board != c.want || export != want || report != want {
			t.Errorf("%s: the board has %v, the export %d s and the report %d s; want %v", name, board, export, report, c.want)
		}
	}
}
