// Package wire is what a learner and a host agree on: the signed report, the reply, the route and the limits.
// Whatever it parses is cleaned, so that it is safe to store and to print.
package wire

import (
	"encoding/hex"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"tflab/labs/class/internal/joincode"
	"tflab/labs/internal/safetext"
)

// Version is the format version of everything that a class sends or stores.
const Version = 1

// A report and a reply each state their sender's level, which says which optional fields it understands. The first level is 0.
const (
	// HelpLevel adds what a hand carries, private replies, the instructor's own polls, countdowns and drills.
	HelpLevel = 1
	Level     = HelpLevel
)

// ReportPath is the only route on the class's port. The board and the instructor's actions are not on it.
const ReportPath = "/v1/report"

// The limits that both sides keep. docs/classroom.md states them.
const (
	MaxMessage     = 128 << 10 // bytes in a report, a result file or a host's reply
	MaxHeader      = 4 << 10
	MaxNote        = 280 // characters
	maxName        = 64
	maxID          = 128
	maxLabs        = 500
	RequestTimeout = 10 * time.Second
	IdleTimeout    = 30 * time.Second
)

// ErrTooBig means that a message has more than MaxMessage bytes.
var ErrTooBig = fmt.Errorf("it is over the limit of %d KiB", MaxMessage>>10)

// Authorization is the value of the HTTP header that shows that the sender has the join code.
func Authorization(secret joincode.Secret) string {
	return "Bearer " + hex.EncodeToString(secret.Derive("admission", nil))
}

// CleanLine turns someone else's text into one line of at most limit characters that is safe to print.
func CleanLine(s string, limit int) string {
	if strings.ContainsFunc(s, func(r rune) bool { return r <= ' ' || r > '~' }) {
		s = safetext.Line(s)
	}
	if utf8.RuneCountInString(s) > limit {
		s = strings.TrimSpace(string([]rune(s)[:limit]))
	}
	return s
}

// NextStamp returns a number greater than last, to put events in order.
// It follows the clock, so that it still rises after a record is restored from a backup.
func NextStamp(last int64) int64 { return max(last+1, time.Now().UnixMilli()) }
