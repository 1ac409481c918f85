// Package class runs a classroom: a Host gathers what each Member reports, and tells the room what to do next.
//
// A report is a signed snapshot of all of one learner's progress, and the host keeps the newest. So a report
// can be repeated, lost or carried over as a file, and catching up is sending one more.
package class

import (
	"strings"
	"time"
	"unicode/utf8"

	"tflab/labs/internal/safetext"
)

// The limits that docs/classroom.md states.
const (
	maxMessage     = 128 << 10 // bytes in a report, a result file or a host's reply
	maxHeader      = 4 << 10
	maxLearners    = 2000
	maxConnections = 3 * maxLearners
	maxName        = 64 // characters
	maxID          = 128
	maxLabs        = 500
	reportRate     = 20 // a second, for each learner
	reportBurst    = 200
	requestTimeout = 10 * time.Second
	idleTimeout    = 30 * time.Second
)

// MaxNote is the most characters that a note to the room may have.
const MaxNote = 280

// format is the version of every record that this package stores or sends.
const format = 1

// line makes someone else's text one harmless line of at most limit characters.
func line(s string, limit int) string {
	if strings.ContainsFunc(s, func(r rune) bool { return r <= ' ' || r > '~' }) {
		s = safetext.Line(s)
	}
	if utf8.RuneCountInString(s) > limit {
		s = strings.TrimSpace(string([]rune(s)[:limit]))
	}
	return s
}

// stamp orders events. It follows the clock, so that it still rises after a record is restored from a backup.
func stamp(last int64) int64 { return max(last+1, time.Now().UnixMilli()) }
