package wire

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

// Report is everything that leaves a learner's machine.
type Report struct {
	Seq    int64  `json:"seq"` // rises with each change
	Name   string `json:"name"`
	Course string `json:"course"`
	Hand   int64  `json:"hand,omitempty"` // when the hand was raised, as a stamp; 0 if it is down
	Help   Help   `json:"help,omitzero"`
	Vote   Vote   `json:"vote,omitzero"`
	Left   bool   `json:"left,omitempty"`
	Level  int    `json:"level,omitempty"`
	// Lacks holds the labs that the room names and this learner's tflab does not have.
	Lacks []string `json:"lacks,omitempty"`
	// Drilled is set once the learner has a result in the room's drill.
	Drilled Drilled `json:"drilled,omitzero"`
	Progress
}

// HandUp reports whether the learner's hand is raised, given the stamp of the last one that the instructor lowered.
func (r Report) HandUp(lowered int64) bool { return r.Hand != 0 && r.Hand != lowered && !r.Left }

// Vote is an answer to a poll. Asked is the poll's stamp, since a question can be asked more than once.
type Vote struct {
	Asked  int64  `json:"asked"`
	Choice string `json:"choice"`
}

// Drilled is how the room's drill went. Given is that drill's stamp.
type Drilled struct {
	Given   int64 `json:"given"`
	Unaided bool  `json:"unaided,omitempty"`
}

// clean makes a report safe to keep, count and show, whatever program wrote it.
func (r *Report) clean() (err error) {
	if r.Name, err = CleanName(r.Name); err != nil {
		return err
	}
	if r.Seq <= 0 {
		return errors.New("the report has no sequence number")
	}
	r.Course, r.Vote.Choice = CleanLine(r.Course, maxID), CleanLine(r.Vote.Choice, maxID)
	r.Lacks = CleanIDs(r.Lacks[:min(len(r.Lacks), maxLabs)])
	r.Help.clean()
	return r.Progress.clean()
}

// CleanIDs cleans each id. It also sorts them and drops repeats, so that a learner counts once for each check.
func CleanIDs(ids []string) []string {
	var clean []string
	for _, id := range ids {
		if id = CleanLine(id, maxID); id != "" {
			clean = append(clean, id)
		}
	}
	slices.Sort(clean)
	return slices.Compact(clean)
}

// CleanName makes a learner's name safe to print, and refuses one that is invisible or too long.
func CleanName(name string) (string, error) {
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
