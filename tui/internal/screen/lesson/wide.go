package lesson

import (
	"slices"

	"tflab/internal/view"
	"tflab/labs/course"
	"tflab/labs/outcome"
	"tflab/tui/internal/draw"
	"tflab/tui/internal/ui"
)

// wideWidth is the body of a window of 140 columns, which leaves both sides enough for code.
const wideWidth = 138

// wideBody has the words on the left, and on the right what they are about.
// The outline, the code and Terraform's output take only the room that is left, so they never make the step scroll.
func (s *screen) wideBody(width, height int) []string {
	prose := min((width-3)*46/100, ui.ReadingWidth)
	side := min(width-prose-3, 120)
	top, question, after := s.words(prose)
	left := draw.Stack(top, question, after)
	outline := s.outline(prose)
	if gap := height - len(left) - len(outline); gap > 0 {
		left = slices.Concat(left, make([]string, gap), outline)
	}
	right := s.widget(side, false)
	if len(right) > height {
		right = s.widget(side, true)
	}
	right = draw.Fill(right, side, height, s.background(side)...)
	return s.scroll.Window(draw.Columns(left, prose, right, height), height)
}

func (s *screen) outline(width int) []string {
	lines := []string{draw.SectionRule("This lesson", width)}
	for i, label := range s.stepLabels() {
		lines = append(lines, draw.Cut(ui.Cursor(i == s.at)+label, width))
	}
	return lines
}

// background lists what goes below a step's scene, the most useful first.
func (s *screen) background(width int) []draw.Section {
	p, seeOutput := &s.pages[s.at], "Press "+toRaw.Help().Key+" for Terraform's own output."
	var sections []draw.Section
	if runs := p.runs(); s.lesson.Steps[s.at].Widget == course.Timeline {
		level := view.Brief
		if len(view.CodeOf(s.timelines(), level)) > 0 {
			level = view.Recap // the edits are above the timelines already
		}
		for _, scene := range p.scenes {
			sections = append(sections, draw.Section{Title: scene.Title, Lines: draw.Scripts(level, width, scene), Rest: seeOutput})
		}
	} else if len(runs) > 0 && runs[len(runs)-1].Planned {
		sections = append(sections, draw.Section{Title: "As Terraform prints it", Lines: unwrappedOutput(runs[len(runs)-1], width), Rest: seeOutput})
	}
	return append(sections, draw.Section{Title: s.code.title, Lines: s.code.draw(width), Rest: "Press " + toCode.Help().Key + " for all the code."})
}

// unwrappedOutput cuts a long value, such as a hash, which would otherwise break up the plan's shape.
func unwrappedOutput(run *outcome.Run, width int) []string {
	const unlimited = 1 << 16
	lines := draw.Output(run.Output, unlimited)
	for i, line := range lines {
		lines[i] = draw.Cut(line, width)
	}
	return lines
}
