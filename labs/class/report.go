package class

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"tflab/labs/internal/safetext"
)

// The statuses of a lab.
const (
	statusNew     = "new"
	statusStarted = "started"
	statusPassed  = "passed"
)

// progress is what a learner has done. It names labs, checks, questions and choices by id only.
type progress struct {
	Current string        `json:"current,omitempty"`
	Labs    []labProgress `json:"labs,omitempty"`
	// Answers holds the choice for each question, by QuestionRef.key.
	Answers map[string]string `json:"answers,omitempty"`
}

type labProgress struct {
	ID       string   `json:"id"`
	Status   string   `json:"status"`
	Attempts int      `json:"attempts,omitempty"`
	Hints    int      `json:"hints,omitempty"`
	Seconds  int      `json:"seconds,omitempty"`
	Failing  []string `json:"failing,omitempty"`
	// Missed holds every check that has failed since the learner joined.
	Missed []string `json:"missed,omitempty"`
}

func (p progress) lab(id string) labProgress {
	if i := slices.IndexFunc(p.Labs, func(l labProgress) bool { return l.ID == id }); i >= 0 {
		return p.Labs[i]
	}
	return labProgress{ID: id, Status: statusNew}
}

// report is everything that leaves a learner's machine.
type report struct {
	Seq    int64  `json:"seq"` // rises with each change
	Name   string `json:"name"`
	Course string `json:"course"`
	Hand   int64  `json:"hand,omitempty"` // a stamp for each raising; 0 is down
	Vote   vote   `json:"vote,omitzero"`
	Left   bool   `json:"left,omitempty"`
	progress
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
			!slices.Contains([]string{statusNew, statusStarted, statusPassed}, l.Status) {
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
