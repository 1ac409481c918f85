// Package headcount counts a class in the same way for the board and for a demo.
package headcount

import "tflab/labs/class"

// Present counts the learners who could answer a question.
func Present(learners []class.Learner) int {
	return PresentWith(learners, func(class.Learner) bool { return true })
}

// PresentWith counts those of them for whom something holds.
func PresentWith(learners []class.Learner, holds func(class.Learner) bool) (n int) {
	for _, l := range learners {
		if !l.Left && !l.Imported && holds(l) {
			n++
		}
	}
	return n
}

// Answers adds up a tally.
func Answers(tally map[string]int) (n int) {
	for _, votes := range tally {
		n += votes
	}
	return n
}
