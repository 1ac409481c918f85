package demo

import (
	"slices"
	"strings"

	"github.com/charmbracelet/lipgloss"

	"tflab/internal/view"
	"tflab/labs/demo"
	"tflab/tui/internal/draw"
	"tflab/tui/internal/panes"
	"tflab/tui/internal/theme"
	"tflab/tui/internal/ui"
)

const (
	// twoPanesWidth gives each pane about as many columns as Terraform writes.
	twoPanesWidth = 146
	// A few words that are alone on a slide are set in a box of this size.
	captionWidth, captionHeight = 72, 12
	// timelinesWidth is as wide as two timelines get.
	timelinesWidth = 132
)

// slide lays a slide out in the window. It may be longer than the window.
func (v canvas) slide(s *demo.Slide) []string {
	switch {
	case v.full:
		return v.parts(view.Slide(s, view.Transcript))
	case s.Lab == nil:
		return v.titleSlide(s)
	}
	extras := v.extras(s)
	if len(extras) == 0 {
		return v.alone(s)
	}
	if lines := v.twoPanes(s, extras); lines != nil {
		return lines
	}
	return v.fill(v.subject(s), extras)
}

func (v canvas) sized(width, height int) canvas {
	v.width, v.height = width, height
	return v
}

// fill adds extras below some lines, for as long as there is room.
func (v canvas) fill(lines []string, extras []extra) []string {
	for _, e := range extras {
		room := v.height - len(lines) - 2
		if drawn := e.draw(v.sized(v.width, room)); len(drawn) <= room || !e.whole && room >= e.least {
			lines = draw.Fill(lines, v.width, v.height, draw.Section{Title: e.title, Lines: drawn, Rest: e.rest})
		}
	}
	return lines
}

// twoPanes sets the first extra beside the slide's subject. It gives nil if there is no room for that.
func (v canvas) twoPanes(s *demo.Slide, extras []extra) []string {
	box := panes.Box{Width: v.width / 2, Height: v.height, Framed: true}
	inside := v.sized(box.Inside().Width, box.Inside().Height)
	if v.width < twoPanesWidth {
		return nil
	}
	subject := inside.subject(s)
	if len(subject) > inside.height {
		return v.twoColumns(s)
	}
	beside := extras[0]
	left, _ := box.Draw(panes.Content{Tabs: []panes.Tab{{Title: subjectTitle(s)}}, Lines: inside.fill(subject, extras[1:])})
	right, _ := box.Draw(panes.Content{Tabs: []panes.Tab{{Title: beside.title}}, Lines: draw.Excerpt(beside.draw(inside), inside.height, beside.rest)})
	return draw.Beside(left, box.Width, "", right)
}

func subjectTitle(s *demo.Slide) string {
	switch {
	case s.Opens:
		return "The start"
	case s.Question != nil && s.Answer == "":
		return "Question"
	case s.Question != nil:
		return "Answer"
	case s.Command != "":
		return "What it does"
	}
	return s.Title
}

// twoColumns continues a long slide in a second column, at a blank line. It gives nil if the slide still doesn't fit.
func (v canvas) twoColumns(s *demo.Slide) []string {
	column := v.sized((v.width-3)/2, 2*v.height)
	if v.width < twoPanesWidth || len(v.subject(s)) <= v.height {
		return nil
	}
	lines := column.subject(s)
	for at := min(v.height, len(lines)-1); at >= max(1, len(lines)-v.height-1); at-- {
		if draw.Width(lines[at]) == 0 {
			return draw.Columns(lines[:at], column.width, lines[at+1:], v.height)
		}
	}
	return nil
}

// alone centres a slide that has nothing to go beside it, a third of the way down, where the back of the room can see it.
func (v canvas) alone(s *demo.Slide) []string {
	width := min(ui.ReadingWidth, v.width)
	if len(s.Timelines) > 0 {
		width = min(timelinesWidth, v.width)
	} else if s.Question == nil && len(v.sized(captionWidth, v.height).subject(s)) <= captionHeight {
		width = min(captionWidth, v.width)
	}
	if lines := v.sized(width, v.height).subject(s); len(lines) <= v.height {
		if len(s.Timelines) == 0 && s.Question == nil { // these change while they are shown, and must not jump
			width = lipgloss.Width(strings.Join(lines, "\n"))
		}
		return v.centre(lines, width)
	}
	if lines := v.twoColumns(s); lines != nil {
		return lines
	}
	return v.subject(s)
}

func (v canvas) centre(lines []string, width int) []string {
	return append(make([]string, (v.height-len(lines))/3), draw.Indent(lines, (v.width-width)/2)...)
}

// titleSlide draws a slide of a talk's own.
func (v canvas) titleSlide(s *demo.Slide) []string {
	width := min(v.width, captionWidth)
	middle := func(lines ...string) []string {
		return draw.Indent(lines, (width-lipgloss.Width(strings.Join(lines, "\n")))/2)
	}
	var title []string
	for _, line := range draw.Wrap(theme.Title.Render(s.Title), width) {
		title = append(title, middle(line)...)
	}
	rule := middle(theme.Accent.Render(strings.Repeat("─", min(width, draw.Width(s.Title)+8))))
	var text []string
	for _, beat := range s.Beats {
		text = middle(draw.Markdown(beat.Say, width)...)
	}
	lines := draw.Stack(slices.Concat(title, rule), text)
	return v.sized(v.width, max(v.height, len(lines))).centre(lines, width)
}
