package class

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"tflab/labs/internal/safetext"
	"tflab/labs/progress"
)

// snapshot is what a learner has done. It names labs, checks, questions and choices by id only.
type snapshot struct {
	Current string        `json:"current,omitempty"`
	Labs    []labProgress `json:"labs,omitempty"`
	// Answers holds the choice for each question, by QuestionRef.key.
	Answers map[string]string `json:"answers,omitempty"`
}

type labProgress struct {
	ID       string          `json:"id"`
	Status   progress.Status `json:"status"`
	Attempts int             `json:"attempts,omitempty"`
	Hints    int             `json:"hints,omitempty"`
	Seconds  int             `json:"seconds,omitempty"`
	Failing  []string        `json:"failing,omitempty"`
	// Missed holds every check that has failed since the learner joined.
	Missed []string `json:"missed,omitempty"`
}

// snapshotOf picks what is shared, field by field, so that nothing added to the record leaks.
func snapshotOf(record *progress.Record) snapshot {
	s := snapshot{Current: record.Current, Answers: map[string]string{}}
	share := func(owner string, answers map[string]progress.Answer) {
		for question, answer := range answers {
			s.Answers[QuestionRef{owner, question}.key()] = answer.Choice
		}
	}
	for _, id := range slices.Sorted(maps.Keys(record.Labs)) {
		l := record.Labs[id]
		s.Labs = append(s.Labs, labProgress{
			ID: id, Status: record.Status(id), Attempts: l.Attempts, Hints: l.HintsTaken(), Seconds: int(l.Seconds), Failing: l.Failing,
		})
		share(id, l.Answers)
	}
	for track, answers := range record.Quizzes {
		share(track, answers)
	}
	return s
}

func (p snapshot) lab(id string) labProgress {
	if i := slices.IndexFunc(p.Labs, func(l labProgress) bool { return l.ID == id }); i >= 0 {
		return p.Labs[i]
	}
	return labProgress{ID: id, Status: progress.New}
}

// report is everything that leaves a learner's machine.
type report struct {
	Seq    int64  `json:"seq"` // rises with each change
	Name   string `json:"name"`
	Course string `json:"course"`
	Hand   int64  `json:"hand,omitempty"` // a stamp for each raising; 0 is down
	Vote   vote   `json:"vote,omitzero"`
	Left   bool   `json:"left,omitempty"`
	snapshot
}

// vote answers one asking of a question, which a stamp names.
type vote struct {
	Asked  int64  `json:"asked"`
	Choice string `json:"choice"`
}

// clean makes a report safe to keep, count and show, whatever program wrote it.
func (r *report) clean() (err error) {
	if r.Name, err = cleanName(r.Name); err != nil {
		return err
	}
	if r.Seq <= 0 {
		return errors.New("the report has no sequence number")
	}
	if len(r.Labs) > maxLabs {
		return fmt.Errorf("the report has more than %d labs", maxLabs)
	}
	r.Course, r.Current, r.Vote.Choice = line(r.Course, maxID), line(r.Current, maxID), line(r.Vote.Choice, maxID)
	seen := map[string]bool{}
	for i := range r.Labs {
		l := &r.Labs[i]
		l.ID, l.Failing, l.Missed = line(l.ID, maxID), cleanIDs(l.Failing), cleanIDs(l.Missed)
		if l.ID == "" || seen[l.ID] || min(l.Attempts, l.Hints, l.Seconds) < 0 || max(l.Attempts, l.Hints, l.Seconds) > 1e9 ||
			!slices.Contains([]progress.Status{progress.New, progress.Started, progress.Passed}, l.Status) {
			return fmt.Errorf("the report's entry for the lab %q makes no sense", l.ID)
		}
		seen[l.ID] = true
	}
	answers := make(map[string]string, len(r.Answers))
	for question, choice := range r.Answers {
		answers[line(question, 2*maxID)] = line(choice, maxID)
	}
	r.Answers = answers
	return nil
}

// cleanIDs also sorts and drops repeats, so that a learner counts once for each check.
func cleanIDs(ids []string) []string {
	var clean []string
	for _, id := range ids {
		if id = line(id, maxID); id != "" {
			clean = append(clean, id)
		}
	}
	slices.Sort(clean)
	return slices.Compact(clean)
}

func cleanName(name string) (string, error) {
	name = norm.NFC.String(safetext.Line(name))
	visible := func(r rune) bool {
		return unicode.IsGraphic(r) && !unicode.In(r, unicode.Z, unicode.M, unicode.Other_Default_Ignorable_Code_Point)
	}
	if !strings.ContainsFunc(name, visible) {
		return "", errors.New("the name is empty: give the one that the instructor knows you by, with --name")
	}
	if n := utf8.RuneCountInString(name); n > maxName {
		return "", fmt.Errorf("the name has %d characters, and the limit is %d: give a shorter one", n, maxName)
	}
	return name, nil
}
