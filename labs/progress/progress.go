// Package progress is the record of what a learner has done in one course.
package progress

import "time"

// Status is how far a lab has come. A lab that was passed stays passed.
type Status string

// The statuses.
const (
	New     Status = "new"
	Started Status = "started"
	Passed  Status = "passed"
)

// Record is progress.json.
type Record struct {
	Version int `json:"version"`
	// Current is the lab that was touched last.
	Current string `json:"current,omitempty"`
	// InSandbox is set when the sandbox has been used since then. It is all that is recorded of the sandbox.
	InSandbox bool `json:"in_sandbox,omitempty"`
	// Labs has no entry for a lab that was never opened.
	Labs map[string]Lab `json:"labs"`
	// Quizzes holds the answers to each track's quiz, by track and question.
	Quizzes map[string]map[string]Answer `json:"quizzes,omitempty"`
	// Drills holds the drills that are unfinished or recent. InDrill names one if it was used after Current.
	Drills  map[string]Drill `json:"drills,omitempty"`
	InDrill string           `json:"in_drill,omitempty"`
	// Topics has no entry for a topic that no drill has had a result on.
	Topics     map[string]Topic `json:"topics,omitempty"`
	Placements []Placement      `json:"placements,omitempty"`
}

// Lab is the record of one lab.
type Lab struct {
	Status Status `json:"status"`
	// Step is the lesson's step that was open last. OnTask is set once the learner has gone on to the task.
	Step   int  `json:"step,omitempty"`
	OnTask bool `json:"on_task,omitempty"`
	// Attempts counts the checks that were asked for, up to the first pass.
	Attempts int `json:"attempts,omitempty"`
	// Hints counts the hints seen, by check.
	Hints       map[string]int `json:"hints,omitempty"`
	SawSolution bool           `json:"saw_solution,omitempty"`
	// StatusAtSolution is the lab's status when its solution was first read. Earlier releases did not write it.
	StatusAtSolution Status `json:"status_at_solution,omitempty"`
	// Seconds is the time spent up to the first pass. A pause counts as ten minutes at most, and one of an hour as nothing.
	Seconds float64 `json:"seconds,omitempty"`
	// Failing holds the ids of the checks that failed last time.
	Failing  []string          `json:"failing,omitempty"`
	Answers  map[string]Answer `json:"answers,omitempty"`
	ActiveAt time.Time         `json:"active_at,omitzero"`
	// Failures holds, by check, what the learner was told when their work failed it before the first pass.
	Failures map[string]string `json:"failures,omitempty"`
}

// Answer is the last choice made for a question.
type Answer struct {
	Choice string `json:"choice"`
	Right  bool   `json:"right"`
	// Misses counts the wrong answers given.
	Misses int `json:"misses,omitempty"`
	// Wrong is the last wrong choice, and Correct the choice that was right then. Earlier releases wrote neither.
	Wrong   string `json:"wrong,omitempty"`
	Correct string `json:"correct,omitempty"`
}

// Missed reports whether the question was ever answered wrongly.
func (a Answer) Missed() bool { return a.Misses > 0 || a.Choice != "" && !a.Right }

// Empty reports whether the learner has done nothing yet.
func (r *Record) Empty() bool {
	return len(r.Labs)+len(r.Quizzes)+len(r.Drills)+len(r.Placements) == 0 && !r.InSandbox
}

// Status is New for a lab without a record.
func (r *Record) Status(lab string) Status {
	if status := r.Of(lab).Status; status != "" {
		return status
	}
	return New
}

// HintsTaken sums the hints over all checks.
func (l Lab) HintsTaken() int {
	total := 0
	for _, n := range l.Hints {
		total += n
	}
	return total
}
