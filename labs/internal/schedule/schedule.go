// Package schedule decides when each topic is due for practice, and which drills come next. It reads no clock and no file.
package schedule

import (
	"time"

	"tflab/labs/course"
	"tflab/labs/progress"
)

const day = 24 * time.Hour

// waits has how long a topic is put off, by the length of its streak.
var waits = []time.Duration{0, day, 3 * day, 7 * day, 21 * day, 60 * day}

// Standing is where a learner is with a topic.
type Standing struct {
	progress.Topic
	// Met is false for a topic that the learner has not come to yet, which is never due.
	Met bool
}

// Of works out a topic's standing. A lab's slips are counted anew each time, so those from before there were drills count too.
func Of(record *progress.Record, topic *course.Topic) Standing {
	kept, drilled := record.Topics[topic.ID]
	s := Standing{Topic: kept, Met: drilled}
	for _, lab := range topic.Labs {
		if done := record.Labs[lab.ID]; !drilled && done.Status == progress.Passed && !done.ActiveAt.Before(s.At) {
			s.Met, s.Streak, s.At = true, 1, done.ActiveAt // the pass is the first success
		}
	}
	if s.Slips = slips(record, topic); s.Slips > kept.Slips {
		s.Met, s.Streak = true, 0
	}
	return s
}

func slips(record *progress.Record, topic *course.Topic) (n int) {
	for _, lab := range topic.Labs {
		n += labSlips(record.Labs[lab.ID])
	}
	for track, questions := range topic.Quiz {
		for _, id := range questions {
			n += record.Quizzes[track][id].Misses
		}
	}
	return n
}

func labSlips(lab progress.Lab) int {
	n := lab.HintsTaken()
	for _, answer := range lab.Answers {
		n += answer.Misses
	}
	if lab.SawSolution {
		n++
	}
	return n
}

// Wait is how long it is until the topic is due. If the clock has gone back, time counts from the last result in both directions,
// so that a result from a clock that was ahead can't put a topic off for years.
func (s Standing) Wait(now time.Time) time.Duration {
	wait, passed := waits[min(max(s.Streak, 0), len(waits)-1)], now.Sub(s.At)
	if passed.Abs() >= wait {
		return 0
	}
	return wait - max(passed, 0)
}

// Due reports whether the topic should be practised now.
func (s Standing) Due(now time.Time) bool { return s.Met && s.Wait(now) == 0 }

// Note records a success or a miss. A success counts only when the topic is due: five in one day prove nothing about next month.
func Note(record *progress.Record, topic *course.Topic, success bool, now time.Time) {
	s := Of(record, topic)
	switch {
	case !success:
		s.Streak, s.At = 0, now
	case s.Wait(now) == 0:
		s.Streak, s.At = s.Streak+1, now
	}
	if record.Topics == nil {
		record.Topics = map[string]progress.Topic{}
	}
	record.Topics[topic.ID] = s.Topic
}

// ResultOf is how a drill has gone so far. It is empty while that is still open.
func ResultOf(drill progress.Drill) progress.DrillResult {
	switch {
	case drill.Harmed || labSlips(drill.Lab) > 0:
		return progress.Missed
	case drill.Status == progress.Passed, drill.Kind == course.ReadDrill && len(drill.Answers) == drill.Questions:
		return progress.Unaided
	}
	return ""
}
