package draw

import (
	"fmt"

	"tflab/internal/view"
	"tflab/labs/outcome"
	"tflab/tui/internal/theme"
)

// Scripts draws played scripts, one below the other.
func Scripts(level view.Level, width int, scripts ...*outcome.Playback) []string {
	var lines []string
	for _, script := range scripts {
		lines = Stack(lines, Parts(view.Script(script, level), width))
	}
	return lines
}

// Parts draws the parts of a script.
func Parts(parts []view.Part, width int) []string {
	return Join(parts, func(part view.Part, _ int) []string { return Part(part, width) })
}

// Join draws each part with a function, which is told the part's first row. A gap is kept only between two lines.
func Join(parts []view.Part, drawPart func(part view.Part, row int) []string) []string {
	var lines, gap []string
	for _, part := range parts {
		if _, isGap := part.(view.Gap); isGap {
			gap = make([]string, min(len(lines), 1))
		} else if drawn := drawPart(part, len(lines)+len(gap)); len(drawn) > 0 {
			lines = append(append(lines, gap...), drawn...)
			gap = nil
		}
	}
	return lines
}

// Part draws one part of a script.
func Part(part view.Part, width int) []string {
	switch p := part.(type) {
	case view.Words:
		return Markdown(string(p), width)
	case view.Edit:
		return Diff(p.Diff, width, p.Brief)
	case view.Code:
		return TimelineCode(p, width)
	case view.Command:
		return Command(string(p), width)
	case view.Plan:
		return Plan(p.Heading, p.Run, width, p.Notes)
	case view.Effect:
		return Hang(theme.Warn.Render("! "), string(p), width)
	case view.Summary:
		if p.Minor {
			return Hang("  ", theme.Dim.Render(p.Text), width)
		}
		return Wrap(theme.Dim.Render(p.Text), width)
	case view.Output:
		if p.Minor {
			return Indent(Output(p.Text, width-2), 2)
		}
		return Output(p.Text, width)
	case view.ExitCode:
		return []string{theme.Bold.Render(fmt.Sprint("exit code ", p))}
	case view.Problem:
		return Problem(p, width)
	}
	return nil
}

// Command shows a command as it would be typed.
func Command(command string, width int) []string {
	return Hang(theme.Accent.Render("$ "), theme.Bold.Render(command), width)
}
