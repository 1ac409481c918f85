package wire

import (
	"fmt"
	"maps"
	"slices"

	"tflab/labs/progress"
)

// Progress is what a learner has done. It names labs, checks, questions and choices by id only.
type Progress struct {
	Current string        `json:"current,omitempty"`
	Labs    []LabProgress `json:"labs,omitempty"`
	// Answers holds the choice for each question, by AnswerKey.
	Answers map[string]string `json:"answers,omitempty"`
}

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
}

// AnswerKey is a question's key in Progress.Answers. The owner is a lab or, for a quiz, a track.
func AnswerKey(owner, question string) string { return owner + "/" + question }

// ProgressOf picks what is shared, field by field, so that nothing added to the record leaks.
func ProgressOf(record *progress.Record) Progress {
	p := Progress{Current: record.Current, Answers: map[string]string{}}
	share := func(owner string, answers map[string]progress.Answer) {
		for question, answer := range answers {
			p.Answers[AnswerKey(owner, question)] = answer.Choice
		}
	}
	for _, id := range slices.Sorted(maps.Keys(record.Labs)) {
		l := record.Labs[id]
		p.Labs = append(p.Labs, LabProgress{
			ID: id, Status: record.Status(id), Attempts: l.Attempts, Hints: l.HintsTaken(),
			Seconds: int(l.Seconds), Failing: l.Failing,
		})
		share(id, l.Answers)
	}
	for track, answers := range record.Quizzes {
		share(track, answers)
	}
	return p
}

// Lab returns the entry for a lab. One that the learner has not opened is new.
func (p Progress) Lab(id string) LabProgress {
	if i := slices.IndexFunc(p.Labs, func(l LabProgress) bool { return l.ID == id }); i >= 0 {
		return p.Labs[i]
	}
	return LabProgress{ID: id, Status: progress.New}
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
	answers := make(map[string]string, len(p.Answers))
	// Two keys can become the same when they are cleaned. Sorting makes the same one win each time.
	for _, question := range slices.Sorted(maps.Keys(p.Answers)) {
		answers[CleanLine(question, 2*maxID)] = CleanLine(p.Answers[question], maxID)
	}
	p.Answers = answers
	return nil
}
