package classroom

import "encoding/json"

// MaxWork is the most bytes that the lines of shared work may take, as JSON.
const MaxWork = 32 << 10

// Work is what a learner chose to show the instructor: check messages, a plan and a diff, as lines of text.
type Work struct {
	Lab   string `json:"lab"`
	Lines []Line `json:"lines"`
	// Cut is set if the last lines were left out, to keep within MaxWork.
	Cut bool `json:"cut,omitempty"`
}

// Line is one line of Work.
type Line struct {
	Kind LineKind `json:"kind,omitempty"`
	Text string   `json:"text"`
}

// LineKind chooses a line's colour. A kind that is empty or unknown is plain.
type LineKind string

// The kinds of line.
const (
	Heading     LineKind = "heading"
	CodeHeading LineKind = "code-heading" // it starts the diff, which comes last
	File        LineKind = "file"
	Good        LineKind = "good"
	Bad         LineKind = "bad"
	Context     LineKind = "context"
)

// IsHeading reports whether the line starts a part of the work.
func (l Line) IsHeading() bool { return l.Kind == Heading || l.Kind == CodeHeading }

// Fit drops the lines that are over MaxWork.
func (w *Work) Fit() {
	size := 0
	for i, line := range w.Lines {
		data, _ := json.Marshal(line) // plain data can't fail
		if size += len(data) + len(","); size > MaxWork {
			w.Lines, w.Cut = w.Lines[:i], true
			return
		}
	}
}
