// Package classroom holds the plain data that a class's host, its learners and their screens pass around.
// None of it can be run: it is only text, ids and times.
package classroom

import (
	"fmt"
	"time"

	"github.com/dustin/go-humanize/english"
)

// NotInCourse ends a sentence about a lab or a question that the instructor has and the learner lacks.
const NotInCourse = "is not in your copy of tflab. Ask the instructor for their version of tflab, or for a pack to add with `tflab course add FILE`"

// MaxChoices is the most choices that an OwnQuestion may have.
const MaxChoices = 6

// OwnQuestion is a question that the instructor typed. It has no right answer.
type OwnQuestion struct {
	Prompt  string   `json:"prompt"`
	Choices []string `json:"choices"`
}

// ChoiceID is the letter of an OwnQuestion's choice, counted from 0.
func ChoiceID(i int) string { return string(rune('a' + i)) }

// MaxCountdown is the longest countdown.
const MaxCountdown = 8 * time.Hour

// Countdown is the time for a lab, or for a break if Lab is empty. A zero Stamp means none.
type Countdown struct {
	Stamp int64  `json:"stamp"`
	Lab   string `json:"lab,omitempty"`
	// Ends is by the clock of the machine that holds this value.
	Ends time.Time `json:"ends"`
}

// Showing reports whether the countdown is running, or ended so lately that people should still be told.
func (c Countdown) Showing(now time.Time) bool {
	return c.Stamp != 0 && now.Before(c.Ends.Add(3*time.Minute))
}

// Sentence says how many minutes are left, rounded up.
func (c Countdown) Sentence(now time.Time) string {
	left := c.Ends.Sub(now)
	minutes := english.Plural(int((left+time.Minute-1)/time.Minute), "minute", "")
	switch {
	case c.Lab == "" && left <= 0:
		return "The break is over."
	case c.Lab == "":
		return fmt.Sprintf("The break ends in %s.", minutes)
	case left <= 0:
		return "The time for the lab is up."
	}
	return fmt.Sprintf("The time for the lab ends in %s.", minutes)
}

// Drill is the drill that everyone is given, or the placement test if Topic is empty. A zero Stamp means none.
type Drill struct {
	Stamp int64  `json:"stamp"`
	Topic string `json:"topic,omitempty"`
	Seed  int64  `json:"seed,omitempty"`
	// Given is by the clock of the machine that holds this value.
	Given time.Time `json:"given"`
}
