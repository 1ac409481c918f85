package host

import (
	"time"

	"tflab/labs/internal/labtime"
	"tflab/labs/progress"
)

// timeOn is the time that the learner has spent in a lab, as the board, the export and the report all give it.
// It adds the pause that they are in now, by the rule by which their own tflab will add it at their next action.
func (r record) timeOn(id string, now time.Time) time.Duration {
	report, lab := r.Report, r.Report.Lab(id)
	spent := time.Duration(lab.Seconds) * time.Second
	if id != report.Current || lab.Status != progress.Started || report.Detailed && report.CountedTo == 0 {
		return spent
	}
	var pause time.Duration
	if report.CountedTo != 0 {
		// Both stamps are by the learner's clock. They differ if the last report was about something else, such as a raised hand.
		pause = time.UnixMilli(report.Seq).Sub(time.UnixMilli(report.CountedTo))
	}
	if !report.Left && !r.Imported {
		pause += now.Sub(r.Updated)
	}
	return spent + labtime.OfPause(pause).Truncate(time.Second)
}
