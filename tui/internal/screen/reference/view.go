package reference

import (
	"strings"

	"tflab/internal/view"
	"tflab/labs/course"
	"tflab/tui/internal/draw"
	"tflab/tui/internal/theme"
	"tflab/tui/internal/ui"
)

const (
	// wideWidth is the least width that has room for a list and a page.
	wideWidth = 110
	// referenceWidth is as wide as a reference's tables are set, and leastReference is what they are written for.
	referenceWidth, leastReference = 120, 78
	divider                        = 3
	excerptLines                   = 2
)

func (s *screen) Body(width, height int) []string {
	s.wide = width >= wideWidth
	side := min(max(width*2/5, 46), 64)
	track := s.section().track
	switch {
	case len(s.matches) > 0 && s.wide:
		page := pageLines(s.matches[s.cursor], -1, min(width-side-divider, ui.ReadingWidth))
		return draw.Columns(s.matchList(side, height), side, s.text.Window(page, height), height)
	case len(s.matches) > 0:
		return s.matchList(width, height)
	case s.searching():
		return s.text.Window(draw.Wrap(theme.Dim.Render("Nothing matches. Try other words."), width), height)
	case track == nil:
		return s.text.Window(draw.Wrap("Type some words or a question, or paste an error message.", width), height)
	case s.wide:
		side = min(side, width-divider-leastReference)
		return draw.Columns(s.contents(side, height), side, s.reference(track, width-side-divider, height), height)
	}
	return s.reference(track, width, height)
}

func (s *screen) reference(track *course.Track, width, height int) []string {
	_, text, _ := strings.Cut(strings.TrimSpace(track.Reference), "\n") // its title is in the heading
	return s.text.Window(draw.Markdown(text, min(width, referenceWidth)), height)
}

// contents lists the sections beside a reference.
func (s *screen) contents(width, height int) []string {
	var lines []string
	for i, section := range s.sections {
		style := theme.Plain
		if i == s.at {
			style = theme.Title
		}
		lines = append(lines, draw.Hang(ui.Cursor(i == s.at), style.Render(section.title), width)...)
	}
	const advice = "Type some words or a question to search the whole course, or paste an error message."
	lines = draw.Stack(lines, draw.Wrap(theme.Dim.Render(advice), width))
	return lines[:min(len(lines), height)]
}

func (s *screen) matchList(width, height int) []string {
	var lines []string
	first, last := 0, 0
	for i, m := range s.matches {
		entry := s.entry(m, i == s.cursor, width)
		if i > 0 && s.searching() {
			lines = append(lines, "")
		}
		if i == s.cursor {
			first, last = len(lines), len(lines)+len(entry)-1
		}
		lines = append(lines, entry...)
	}
	s.list.Reveal(first, last, height)
	return s.list.Window(lines, height)
}

// entry draws one match. The symptoms and the terms are long lists, so outside a search each has only its title.
func (s *screen) entry(m course.Match, chosen bool, width int) []string {
	style := theme.Plain
	switch {
	case chosen:
		style = theme.Title
	case s.searching():
		style = theme.Bold
	}
	title := draw.Inline(m.Title, style)
	if !s.searching() {
		return draw.Hang(ui.Cursor(chosen), title, width)
	}
	origin := strings.ReplaceAll("("+view.Origin(m)+")", " ", "\u00a0") // so that it stays on one line
	lines := draw.Hang(ui.Cursor(chosen), title+" "+theme.Dim.Render(origin), width)
	if m.Excerpt == "" || m.Excerpt == m.Title {
		return lines
	}
	excerpt := draw.Hang("  ", draw.Inline(m.Excerpt, theme.Plain), width)
	if len(excerpt) > excerptLines {
		excerpt = excerpt[:excerptLines]
		excerpt[excerptLines-1] = draw.Cut(excerpt[excerptLines-1]+" …", width)
	}
	return append(lines, excerpt...)
}
