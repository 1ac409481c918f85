package demo

import (
	"tflab/internal/view"
	"tflab/labs/demo"
	"tflab/labs/outcome"
	"tflab/tui/internal/draw"
	"tflab/tui/internal/theme"
)

// canvas is the room for a slide, and how it is to be drawn there.
type canvas struct {
	width, height int
	// full shows Terraform's output with nothing folded.
	full bool
	// timelines is the animation's current frame.
	timelines []string
}

// slide draws a slide. It may be longer than the window.
func (v canvas) slide(s *demo.Slide) []string {
	lines := v.parts(view.Slide(s, view.Full))
	if !v.full && (s.Question != nil || len(lines) > v.height) {
		lines = v.parts(view.Slide(s, view.Brief))
	}
	onlyWords := s.Question == nil && s.World == nil && len(s.Beats) == 1 && s.Beats[0].Say != ""
	if onlyWords && len(lines) < v.height {
		// Words alone are set a third of the way down, where the back of the room can see them.
		return append(make([]string, (v.height-len(lines))/3), lines...)
	}
	return lines
}

func (v canvas) parts(parts []view.Part) []string {
	return draw.Join(parts, func(part view.Part, row int) []string {
		switch p := part.(type) {
		case view.Title:
			return draw.Wrap(theme.Title.Render(string(p)), v.width)
		case view.Question:
			return v.question(p)
		case view.Timelines:
			return v.timelines
		case view.World:
			warnings := draw.Warnings(p.Ownership, v.width)
			return append(v.world(p, v.height-row-len(warnings)), warnings...)
		case view.Checks:
			return v.checks(p.Verdict)
		case view.Fault:
			return draw.Hang(theme.Warn.Bold(true).Render("! "), p.Error(), v.width)
		case view.Output:
			if !p.Minor {
				return v.output(p)
			}
		}
		return draw.Part(part, v.width)
	})
}

func (v canvas) question(q view.Question) []string {
	lines := draw.Hang(theme.Title.Render("? "), draw.Inline(q.Prompt, theme.Bold), v.width)
	for _, c := range q.Choices {
		switch q.Answer {
		case "":
			lines = append(lines, draw.Hang("  "+theme.Title.Render(c.ID+") "), draw.Inline(c.Text, theme.Plain), v.width)...)
		case c.ID:
			lines = append(lines, draw.Hang(theme.Good.Bold(true).Render("✓ "+c.ID+") "), draw.Inline(c.Text, theme.Good.Bold(true)), v.width)...)
			lines = append(lines, draw.Hang("     ", draw.Inline(q.Why, theme.Plain), v.width)...)
		default:
			lines = append(lines, draw.Hang(theme.Dim.Render("  "+c.ID+") "), draw.Inline(c.Text, theme.Dim), v.width)...)
		}
	}
	return lines
}

func (v canvas) checks(verdict *outcome.Verdict) []string {
	var lines []string
	for _, c := range verdict.Checks {
		lines = append(lines, draw.Wrap(draw.Check(c), v.width)...)
		if c.Status == outcome.Fail {
			lines = append(lines, draw.Hang("    ", draw.Inline(c.Detail, theme.Bold), v.width)...)
		}
	}
	ending := theme.Bad.Bold(true).Render("Not solved.")
	if verdict.Passed {
		ending = theme.Good.Bold(true).Render("Every check passes.")
	}
	return draw.Stack(lines, []string{ending})
}
