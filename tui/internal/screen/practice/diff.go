package practice

import (
	"fmt"
	"slices"
	"strings"

	"tflab/internal/address"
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
	// about is the address of the open question. Its block is scrolled to once, which revealed records.
	about, revealed string
}

// window draws as much as fits.
func (p *pullRequest) window(width, height int) []string {
	lines, block := draw.Wrap(draw.Inline(p.lesson.Summary, theme.Plain), width), -1
	header := blockHeader(p.about)
	for _, file := range p.lesson.Diff {
		lines = append(lines, draw.SectionRule(file.Path, width))
		for _, line := range file.Lines {
			if block < 0 && strings.HasPrefix(line.Text, header) {
				block = len(lines)
			}
			lines = append(lines, diffLine(line, p.marked, width)...)
		}
	}
	if p.about != p.revealed && p.about != "" && block >= 0 {
		p.scroll.Reveal(block, min(block+height-3, len(lines)-1), height)
	}
	p.revealed = p.about
	return p.scroll.Window(lines, height)
}

// blockHeader starts the block of the root module that declares an object, or that calls its module.
func blockHeader(object string) string {
	a := address.Of(object)
	if len(a.Calls) > 0 {
		return fmt.Sprintf("module %q", a.Calls[0].Name)
	}
	return fmt.Sprintf("resource %q %q", a.Type, a.Name)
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
		return draw.Columns(p.window(left, height), left, right[:min(len(right), height)], height)
	}
	below := other(width)
	if len(below) == 0 {
		return p.window(width, height)
	}
	room := max(height-len(below)-1, 2)
	above := p.window(width, room)
	all := slices.Concat(above, []string{draw.SectionRule("Question", width)}, below)
	return all[:min(len(all), height)]
}
