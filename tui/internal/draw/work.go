package draw

import (
	"fmt"
	"strings"

	"github.com/charmbracelet/lipgloss"

	"tflab/internal/classroom"
	"tflab/tui/internal/theme"
)

var workStyles = map[classroom.LineKind]lipgloss.Style{
	classroom.File: theme.Bold, classroom.Good: theme.Good, classroom.Bad: theme.Bad, classroom.Context: theme.Dim,
}

// Work shows what a learner shares with an instructor.
func Work(work *classroom.Work, width int) (lines []string) {
	for _, line := range work.Lines {
		switch style := workStyles[line.Kind]; {
		case line.Kind == classroom.Heading:
			lines = append(lines, SectionRule(Cut(line.Text, width-4), width))
		case Width(line.Text) <= width:
			lines = append(lines, style.Render(line.Text))
		default:
			text := strings.TrimLeft(line.Text, " ")
			for i, part := range Wrap(text, width-2) {
				if i > 0 || text != line.Text {
					part = "  " + part
				}
				lines = append(lines, style.Render(part))
			}
		}
	}
	if work.Cut {
		lines = append(lines, Wrap(theme.Warn.Render(fmt.Sprintf("The rest is left out, because the limit is %d KiB.", classroom.MaxWork>>10)), width)...)
	}
	return lines
}
