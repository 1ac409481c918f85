package view

import (
	"cmp"
	"fmt"
	"slices"

	"tflab/labs/class"
)

// RaisedHands has a line of plain text for each raised hand, the longest wait first and the answered last. It names people, so it is not for a projector.
func RaisedHands(learners []class.Learner) []string {
	raised := slices.DeleteFunc(slices.Clone(learners), func(l class.Learner) bool { return !l.Hand || l.Left || l.Imported })
	slices.SortStableFunc(raised, func(a, b class.Learner) int { return cmp.Compare(b.Waiting, a.Waiting) })
	var waiting, answered []string
	for _, l := range raised {
		if l.Reply != "" {
			answered = append(answered, fmt.Sprintf("%s (number %d, answered)", l.Name, l.Seat))
			continue
		}
		line := fmt.Sprintf("%s (number %d, waiting %d:%02d)", l.Name, l.Seat, int(l.Waiting.Minutes()), int(l.Waiting.Seconds())%60)
		if l.Question != "" {
			line += ": " + l.Question
		}
		waiting = append(waiting, line)
	}
	return append(waiting, answered...)
}
