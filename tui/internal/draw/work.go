package draw

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/lipgloss"

	"tflab/internal/classroom"
	"tflab/tui/internal/theme"
)

var workStyles = map[classroom.LineKind]lipgloss.Style{
	classroom.File: theme.Bold, classroom.Good: theme.Good, classroom.Bad: theme.Bad, classroom.Context: theme.Dim,
}

// Work shows what a learner shares with an instructor. The code stands beside the rest if there is room, and otherwise first or last.
func Work(work *classroom.Work, width int, codeFirst bool) (lines []string) {
	results, code := work.Lines, []classroom.Line(nil)
	if i := slices.IndexFunc(work.Lines, func(l classroom.Line) bool { return l.Kind == classroom.CodeHeading }); i >= 0 {
		results, code = work.Lines[:i], work.Lines[i:]
	}
	const gap, sideBySide = "  ", 116
	switch left := width * 11 / 20; {
	case width >= sideBySide:
		lines = Beside(workLines(code, left), left, gap, workLines(results, width-left-len(gap)))
	case codeFirst:
		lines = workLines(slices.Concat(code, results), width)
	default:
		lines = workLines(work.Lines, width)
	}
	if work.Cut {
		lines = append(lines, Wrap(theme.Warn.Render(fmt.Sprintf("The rest is left out, because the limit is %d KiB.", classroom.MaxWork>>10)), width)...)
	}
	return lines
}

func workLines(shared []classroom.Line, width int) (lines []string) {
	for _, line := range shared {
		switch style := workStyles[line.Kind]; {
		case line.IsHeading():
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
	return lines
}
