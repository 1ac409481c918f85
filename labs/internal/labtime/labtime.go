// Package labtime says how much of a pause counts as time in a lab.
// A learner's tflab and a class's host share the rule, so that their figures agree.
package labtime

import (
	"time"

	"tflab/labs/progress"
)

const (
	// longestPause is the most that one pause adds, since the learner may have gone for a break.
	longestPause = 10 * time.Minute
	// wentHome is the pause after which nothing shows that the learner stayed at all.
	wentHome = time.Hour
)

// OfPause is the part of the time since a learner's last action in a lab that counts as spent in it.
func OfPause(pause time.Duration) time.Duration {
	if pause < 0 || pause >= wentHome {
		return 0
	}
	return min(pause, longestPause)
}

// Running returns the record of the current lab, and whether time now counts for it.
func Running(record *progress.Record) (progress.Lab, bool) {
	lab := record.Labs[record.Current]
	return lab, lab.Status == progress.Started && !lab.ActiveAt.IsZero() && !record.InSandbox && record.InDrill == ""
}
