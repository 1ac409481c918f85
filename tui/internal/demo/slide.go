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
	// full shows the whole of each edit, and Terraform's own output.
	full bool
	// level is how much of the slide is being drawn.
	level view.Level
	// timelines draws the animation's current frame.
	timelines func(width int) []string
	// tally is nil unless the slide's question has gone to the room.
	tally *tally
}

// subject draws what a slide is about, as fully as the window allows. It may be longer than the window.
func (v canvas) subject(s *demo.Slide) (lines []string) {
	levels := []view.Level{view.Full, view.Brief, view.Recap}
	if s.Question != nil {
		levels = levels[1:]
	}
	for _, v.level = range levels {
		if lines = v.parts(view.Slide(s, min(v.level, view.Brief))); len(lines) <= v.height {
			break
		}
	}
	return lines
}

// plan shows changes as the workbench does. At Recap, there are too many for a sentence each.
func (v canvas) plan(p view.Plan) (lines []string) {
	switch {
	case len(p.Run.Changes) == 0:
		return draw.NoChanges(v.width)
	case v.level == view.Recap:
		return draw.Plan(p.Heading, p.Run, v.width, false)
	case p.Run.Failed():
		lines = []string{theme.Bold.Render(p.Heading + ":")}
	}
	for _, c := range p.Run.Changes {
		lines = append(lines, draw.Sentence(c, v.width)...)
	}
	if v.level == view.Full && p.Run.Applied {
		return append(draw.Stack(lines, draw.Losses(p.Run, "", v.width)), "")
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
			return v.timelines(v.width)
		case view.World:
			warnings := draw.Warnings(p.Ownership, v.width)
			return append(v.world(p, v.height-row-len(warnings)), warnings...)
		case view.Checks:
			return v.checks(p.Verdict)
		case view.Fault:
			return draw.Hang(theme.Warn.Bold(true).Render("! "), p.Error(), v.width)
		case view.Plan:
			return v.plan(p)
		case view.Output:
			// What init prints would take three pages, and only its start matters.
			if v.level == view.Recap && v.height-row > 1 {
				return draw.Excerpt(draw.Part(p, v.width), v.height-row, "o shows them.")
			}
		}
		return draw.Part(part, v.width)
	})
}

func (v canvas) question(q view.Question) []string {
	lines := draw.Hang(theme.Title.Render("? "), draw.Inline(q.Prompt, theme.Bold), v.width)
	for _, c := range q.Choices {
		votes := v.tally.bar(c.ID, v.width)
		switch q.Answer {
		case "":
			lines = append(lines, draw.Hang(votes+"  "+theme.Title.Render(c.ID+") "), draw.Inline(c.Text, theme.Plain), v.width)...)
		case c.ID:
			lines = append(lines, draw.Hang(votes+theme.Good.Bold(true).Render("✓ "+c.ID+") "), draw.Inline(c.Text, theme.Good.Bold(true)), v.width)...)
			lines = append(lines, draw.Hang(draw.Pad("", draw.Width(votes)+5), draw.Inline(q.Why, theme.Plain), v.width)...)
		default:
			lines = append(lines, draw.Hang(votes+theme.Dim.Render("  "+c.ID+") "), draw.Inline(c.Text, theme.Dim), v.width)...)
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
