package course

import (
	"fmt"
	"strings"
)

// Fault is something wrong in a course's files. File is relative to the course's folder.
type Fault struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Message string `json:"message"`
}

// Faults is the error for a course or a lab that can't be loaded.
type Faults []Fault

func (f Fault) Error() string { return fmt.Sprintf("%s:%d: %s", f.File, f.Line, f.Message) }

func (fs Faults) Error() string {
	lines := make([]string, len(fs))
	for i, f := range fs {
		lines[i] = f.Error()
	}
	return strings.Join(lines, "\n")
}
