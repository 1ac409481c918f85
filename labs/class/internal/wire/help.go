package wire

import (
	"strings"

	"tflab/internal/classroom"
	"tflab/labs/internal/safetext"
)

// Help is what a raised hand carries.
type Help struct {
	Stamp    int64  `json:"stamp"` // differs each time that the learner changes it
	Question string `json:"question,omitempty"`
	// Work is there only if the learner chose to share it. The host never stores it.
	Work *classroom.Work `json:"work,omitempty"`
}

func (h *Help) clean() {
	h.Question = CleanLine(h.Question, MaxNote)
	if h.Work == nil {
		return
	}
	h.Work.Lab = CleanLine(h.Work.Lab, maxID)
	for i, line := range h.Work.Lines {
		if strings.ContainsFunc(line.Text, func(r rune) bool { return r < ' ' || r > '~' }) { // this runs on every report
			h.Work.Lines[i].Text = oneLine.Replace(safetext.Text(line.Text))
		}
	}
	h.Work.Fit()
}

// oneLine keeps runs of spaces, since code is indented with them.
var oneLine = strings.NewReplacer("\n", " ", "\u2028", " ", "\u2029", " ", "\t", "  ")
