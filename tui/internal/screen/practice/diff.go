package practice

import (
	"slices"

	"tflab/labs/course"
	"tflab/tui/internal/draw"
	"tflab/tui/internal/theme"
	"tflab/tui/internal/ui"
)

// sideBySideWidth is the least at which the diff and what goes with it each get a column.
const sideBySideWidth = 118

// pullRequest draws a read drill's description and diff, with other lines beside it or below it.
type pullRequest struct {
	lesson *course.Lesson
	scroll ui.Scroll
	// marked shows which lines decide the plan.
	marked bool
}

func (p *pullRequest) lines(width int) []string {
	lines := draw.Wrap(draw.Inline(p.lesson.Summary, theme.Plain), width)
	for _, file := range p.lesson.Diff {
		lines = append(lines, draw.SectionRule(file.Path, width))
		for _, line := range file.Lines {
			lines = append(lines, diffLine(line, p.marked, width)...)
		}
	}
	return lines
}

func diffLine(line course.DiffLine, marked bool, width int) (lines []string) {
	style, gutter := theme.Plain, "  "
	switch line.Sign {
	case "+":
		style = theme.Good
	case "-":
		style = theme.Bad
	}
	if marked && line.Cause {
		style, gutter = style.Bold(true).Underline(true), theme.Warn.Bold(true).Render("→ ")
	}
	for _, part := range draw.Raw(line.Text, width-4) {
		lines = append(lines, gutter+style.Render(line.Sign+" "+part))
	}
	return lines
}

// with gives the other lines all the room that they need, and the diff the rest.
func (p *pullRequest) with(other func(width int) []string, width, height int) []string {
	if width >= sideBySideWidth {
		left := min(width*54/100, 84)
		right := other(min(width-left-3, ui.ReadingWidth))
		return draw.Columns(p.scroll.Window(p.lines(left), height), left, right[:min(len(right), height)], height)
	}
	below := other(width)
	if len(below) == 0 {
		return p.scroll.Window(p.lines(width), height)
	}
	room := max(height-len(below)-1, 2)
	above := p.scroll.Window(p.lines(width), room)
	all := slices.Concat(above, []string{draw.SectionRule("Question", width)}, below)
	return all[:min(len(all), height)]
}
