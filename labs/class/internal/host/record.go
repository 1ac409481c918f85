package host

import (
	"time"

	"tflab/labs/class/internal/wire"
	"tflab/labs/progress"
)

// record is what the host keeps of one learner. Its times are by the host's clock.
// Nothing that it points to is changed once it is stored.
type record struct {
	ID       string      `json:"id"`
	Seat     int         `json:"seat"`
	Report   wire.Report `json:"report"`
	Imported bool        `json:"imported,omitempty"`
	Updated  time.Time   `json:"updated"`
	// Arrived is when the learner came to their current lab.
	Arrived time.Time `json:"arrived"`
	// Improved is the last time that fewer of its checks failed.
	Improved improvement `json:"advance"`
	Raised   time.Time   `json:"raised,omitzero"`
	Lowered  int64       `json:"lowered,omitempty"`
	// Reply is the instructor's last reply to this learner, and Answered what lastAsked was then.
	Reply    wire.Notice `json:"reply,omitzero"`
	Answered int64       `json:"answered,omitempty"`
}

type improvement struct {
	At       time.Time `json:"at"`
	Attempts int       `json:"attempts"`
	Failing  int       `json:"failing"`
}

func (r record) Key() string { return r.ID }

// afterReport returns the updated record, or false if the record already holds that report or a later one.
func (r record) afterReport(next wire.Report, now time.Time, imported bool) (record, bool) {
	if next.Seq <= r.Report.Seq {
		return r, false
	}
	lab := next.Lab(next.Current)
	here := improvement{At: now, Attempts: lab.Attempts, Failing: len(lab.Failing)}
	switch {
	case r.Arrived.IsZero() || next.Current != r.Report.Current:
		// Attempts made before the host heard of the lab count towards being stuck.
		here.Attempts = r.Report.Lab(next.Current).Attempts
		r.Arrived, r.Improved = now, here
	case now.Sub(r.Updated) >= goneAfter: // a night away is not time on the lab
		r.Arrived, r.Improved = now, here
	case here.Failing < r.Improved.Failing:
		r.Improved = here
	case r.Improved.Failing == 0:
		r.Improved.At, r.Improved.Failing = now, here.Failing // the first grading sets the mark to beat
	}
	if next.Hand != r.Report.Hand {
		r.Raised = now
	}
	if next.Help.Work = nil; !next.HandUp(r.Lowered) {
		next.Help = wire.Help{}
	}
	r.Report, r.Updated, r.Imported = next, now, imported
	return r, true
}

func (r record) handUp() bool { return r.Report.HandUp(r.Lowered) }

// lastAsked is the stamp of the learner's hand, or of the last change to what it carries.
func (r record) lastAsked() int64 { return max(r.Report.Hand, r.Report.Help.Stamp) }

// A learner is stuck after this many attempts, or this long, with no fewer checks failing.
// One who is still reading the lesson fails none.
const (
	stuckAttempts = 3
	stuckAfter    = 10 * time.Minute
)

func (r record) stuck(now time.Time) bool {
	lab := r.Report.Lab(r.Report.Current)
	return lab.Status == progress.Started && len(lab.Failing) > 0 &&
		(lab.Attempts-r.Improved.Attempts >= stuckAttempts || now.Sub(r.Improved.At) >= stuckAfter)
}
