package progress

import (
	"time"

	"tflab/labs/course"
)

// Drill is the record of one drill.
type Drill struct {
	Lab
	// Template and Seed make it. The other fields outlast a change to the template.
	Template  string           `json:"template"`
	Seed      int64            `json:"seed"`
	Case      string           `json:"case"`
	Kind      course.DrillKind `json:"kind"`
	Topic     string           `json:"topic"`
	TaughtBy  string           `json:"taught_by,omitempty"`
	Questions int              `json:"questions,omitempty"`
	// Number counts the drills in the order that they were given, which no clock can upset.
	Number int `json:"number"`
	// Harmed is set once an apply has lost something that the task protects.
	Harmed bool        `json:"harmed,omitempty"`
	Result DrillResult `json:"result,omitempty"`
	// Reviewed is set once the learner has been through a read drill's answers.
	Reviewed bool `json:"reviewed,omitempty"`
}

// DrillResult is how a drill went at the first try. It is empty until that is known, and then never changes.
type DrillResult string

// The results.
const (
	Unaided DrillResult = "unaided"
	Missed  DrillResult = "missed"
)

// Finished reports whether nothing is left to do in the drill.
func (d Drill) Finished() bool { return d.Status == Passed || d.Reviewed }

// Topic is how the drills on one topic have gone.
type Topic struct {
	// Streak counts the successes in a row that came when the topic was due, and At is the time of the last result that counted.
	Streak int       `json:"streak"`
	At     time.Time `json:"at"`
	// Slips is how many misses, hints and solutions the topic's labs and quiz questions had by then.
	Slips int `json:"slips,omitempty"`
}

// Placement is one placement test that was taken to its end.
type Placement struct {
	At time.Time `json:"at"`
	// Right tells, for each topic that was asked about, whether the answer was right.
	Right map[string]bool `json:"right"`
}

// Of is the record of a lab or a drill.
func (r *Record) Of(id string) Lab {
	if drill, ok := r.Drills[id]; ok {
		return drill.Lab
	}
	return r.Labs[id]
}
