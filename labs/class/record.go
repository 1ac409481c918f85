package class

import (
	"time"

	"tflab/labs/progress"
)

// record is what the host keeps of one learner. Its times are by the host's clock.
// Nothing that it points to is changed once it is stored.
type record struct {
	ID       string    `json:"id"`
	Seat     int       `json:"seat"`
	Report   report    `json:"report"`
	Imported bool      `json:"imported,omitempty"`
	Updated  time.Time `json:"updated"`
	// Arrived is when the learner came to their current lab.
	Arrived time.Time `json:"arrived"`
	// Advance is the last time that they got further in it.
	Advance advance   `json:"advance"`
	Raised  time.Time `json:"raised,omitzero"`
	Lowered int64     `json:"lowered,omitempty"`
}

type advance struct {
	At       time.Time `json:"at"`
	Attempts int       `json:"attempts"`
	Failing  int       `json:"failing"`
}

func (r record) Key() string { return r.ID }

// with returns the record after a report, or false if that report is not news.
func (r record) with(next report, now time.Time) (record, bool) {
	if next.Seq <= r.Report.Seq {
		return r, false
	}
	lab := next.lab(next.Current)
	here := advance{At: now, Attempts: lab.Attempts, Failing: len(lab.Failing)}
	switch {
	case r.Arrived.IsZero() || next.Current != r.Report.Current:
		// Attempts made before the host heard of the lab count towards being stuck.
		here.Attempts = r.Report.lab(next.Current).Attempts
		r.Arrived, r.Advance = now, here
	case now.Sub(r.Updated) >= goneAfter: // a night away is not time on the lab
		r.Arrived, r.Advance = now, here
	case here.Failing < r.Advance.Failing:
		r.Advance = here
	case r.Advance.Failing == 0:
		r.Advance.At, r.Advance.Failing = now, here.Failing // the first grading sets the mark to beat
	}
	if next.Hand != r.Report.Hand {
		r.Raised = now
	}
	r.Report, r.Updated, r.Imported = next, now, false
	return r, true
}

func (r record) handUp() bool {
	return r.Report.Hand != 0 && r.Report.Hand != r.Lowered && !r.Report.Left
}

// A learner is stuck after this many attempts, or this long, with no fewer checks failing.
// One who is still reading the lesson fails none.
const (
	stuckAttempts = 3
	stuckAfter    = 10 * time.Minute
)

func (r record) stuck(now time.Time) bool {
	lab := r.Report.lab(r.Report.Current)
	return lab.Status == progress.Started && len(lab.Failing) > 0 &&
		(lab.Attempts-r.Advance.Attempts >= stuckAttempts || now.Sub(r.Advance.At) >= stuckAfter)
}
