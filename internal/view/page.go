package view

import (
	"fmt"

	"tflab/labs/course"
)

// Origin says what sort of page a search found, and where in the course it is.
func Origin(m course.Match) string {
	switch {
	case m.Kind == course.PageOfLab && m.Step > 0:
		return fmt.Sprintf("lab %d, step %d", m.Labs[0].Number, m.Step)
	case m.Kind == course.PageOfLab:
		return fmt.Sprintf("lab %d", m.Labs[0].Number)
	case m.Kind == course.PageOfCloud:
		return fmt.Sprintf("lab %d, on a real cloud", m.Labs[0].Number)
	case m.Kind == course.PageOfTerm:
		return "glossary"
	case m.Kind == course.PageOfError:
		return "error message"
	}
	return string(m.Kind)
}
