package wire

import (
	"fmt"
	"maps"
	"slices"

	"tflab/labs/internal/labtime"
	"tflab/labs/progress"
)

// Progress is what a learner has done. It names labs, checks, questions, choices and topics by id only.
type Progress struct {
	Current string        `json:"current,omitempty"`
	Labs    []LabProgress `json:"labs,omitempty"`
	// Answers holds the choice for each question, by AnswerKey.
	Answers map[string]string `json:"answers,omitempty"`

	// Detailed is set by the releases that report the fields below. Without it, their absence says nothing.
	Detailed bool `json:"detailed,omitempty"`
	// Marks holds how each question went, by AnswerKey.
	Marks map[string]Mark `json:"marks,omitempty"`
	// Placements holds the latest placement tests, the oldest first.
	Placements []Placement `json:"placements,omitempty"`
	// CountedTo is the time up to which the current lab's Seconds go, as a stamp. It is 0 if time does not count for that lab now.
	CountedTo int64 `json:"counted_to,omitempty"`
}

// Mark is how a learner did on one question. Their own tflab marks it, since a prediction needs a real run.
type Mark struct {
	Right  bool   `json:"right,omitempty"`  // the last answer was right
	Missed bool   `json:"missed,omitempty"` // some answer was wrong
	Wrong  string `json:"wrong,omitempty"`  // the last wrong choice
}

// Placement is one placement test that was taken to its end.
type Placement struct {
	At int64 `json:"at"` // as a stamp
	// Right tells, for each topic that was asked about, whether the answer was right.
	Right map[string]bool `json:"right"`
}

const maxPlacements = 10

// LabProgress is what a learner has done in one lab.
type LabProgress struct {
	ID       string          `json:"id"`
	Status   progress.Status `json:"status"`
	Attempts int             `json:"attempts,omitempty"`
	Hints    int             `json:"hints,omitempty"`
	Seconds  int             `json:"seconds,omitempty"`
	Failing  []string        `json:"failing,omitempty"`
	// Missed holds every check that has failed since the learner joined.
	Missed []string `json:"missed,omitempty"`
	// Solution tells whether the solution was read before the first pass. It is nil if an earlier release did not record or report that.
	Solution *bool `json:"solution,omitempty"`
}

// AnswerKey is a question's key in Progress.Answers. The owner is a lab or, for a quiz, a track.
func AnswerKey(owner, question string) string { return owner + "/" + question }

// ProgressOf picks what is shared, field by field, so that nothing added to the record leaks.
func ProgressOf(record *progress.Record) Progress {
	p := Progress{Current: record.Current, Answers: map[string]string{}, Detailed: true, Marks: map[string]Mark{}}
	share := func(owner string, answers map[string]progress.Answer) {
		for question, answer := range answers {
			key, mark := AnswerKey(owner, question), Mark{Right: answer.Right, Missed: answer.Missed(), Wrong: answer.Wrong}
			if !answer.Right {
				mark.Wrong = answer.Choice
			}
			p.Answers[key], p.Marks[key] = answer.Choice, mark
		}
	}
	for _, id := range slices.Sorted(maps.Keys(record.Labs)) {
		l := record.Labs[id]
		p.Labs = append(p.Labs, LabProgress{
			ID: id, Status: record.Status(id), Attempts: l.Attempts, Hints: l.HintsTaken(),
			Seconds: int(l.Seconds), Failing: l.Failing, Solution: solutionBeforePass(l),
		})
		share(id, l.Answers)
	}
	for track, answers := range record.Quizzes {
		share(track, answers)
	}
	for _, test := range latest(record.Placements) {
		p.Placements = append(p.Placements, Placement{At: test.At.UnixMilli(), Right: test.Right})
	}
	if lab, running := labtime.Running(record); running {
		p.CountedTo = lab.ActiveAt.UnixMilli()
	}
	return p
}

func solutionBeforePass(l progress.Lab) *bool {
	switch {
	case !l.SawSolution || l.StatusAtSolution == progress.Passed:
		return new(false)
	case l.Status != progress.Passed || l.StatusAtSolution == progress.Started:
		return new(true)
	}
	return nil
}

func latest[T any](placements []T) []T { return placements[max(0, len(placements)-maxPlacements):] }

// Lab returns the entry for a lab. One that the learner has not opened is new.
func (p Progress) Lab(id string) LabProgress {
	if i := slices.IndexFunc(p.Labs, func(l LabProgress) bool { return l.ID == id }); i >= 0 {
		return p.Labs[i]
	}
	return LabProgress{ID: id, Status: progress.New, Solution: new(false)}
}

func (p *Progress) clean() error {
	if len(p.Labs) > maxLabs {
		return fmt.Errorf("the report has more than %d labs", maxLabs)
	}
	p.Current = CleanLine(p.Current, maxID)
	seen := map[string]bool{}
	for i := range p.Labs {
		l := &p.Labs[i]
		l.ID, l.Failing, l.Missed = CleanLine(l.ID, maxID), CleanIDs(l.Failing), CleanIDs(l.Missed)
		countsFit := min(l.Attempts, l.Hints, l.Seconds) >= 0 && max(l.Attempts, l.Hints, l.Seconds) <= 1e9
		knownStatus := l.Status == progress.New || l.Status == progress.Started || l.Status == progress.Passed
		if l.ID == "" || seen[l.ID] || !countsFit || !knownStatus {
			return fmt.Errorf("the report's entry for the lab %q makes no sense", l.ID)
		}
		seen[l.ID] = true
	}
	p.Answers = cleanMap(p.Answers, func(choice string) string { return CleanLine(choice, maxID) })
	p.Marks = cleanMap(p.Marks, func(m Mark) Mark {
		return Mark{Right: m.Right, Missed: m.Missed || !m.Right, Wrong: CleanLine(m.Wrong, maxID)}
	})
	p.Placements = latest(slices.DeleteFunc(p.Placements, func(test Placement) bool { return len(test.Right) == 0 }))
	for i, test := range p.Placements {
		p.Placements[i].Right = cleanMap(test.Right, func(right bool) bool { return right })
	}
	return nil
}

// cleanMap cleans each key, which is an id or an AnswerKey, and each value.
func cleanMap[V any](m map[string]V, cleanValue func(V) V) map[string]V {
	if m == nil {
		return nil
	}
	clean := make(map[string]V, len(m))
	// Two keys can become the same when they are cleaned. Sorting makes the same one win each time.
	for _, key := range slices.Sorted(maps.Keys(m)) {
		clean[CleanLine(key, 2*maxID)] = cleanValue(m[key])
	}
	return clean
}
