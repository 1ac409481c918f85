package coursemap

import (
	"fmt"
	"slices"

	"github.com/dustin/go-humanize/english"

	"tflab/labs/progress"
	"tflab/tui/internal/draw"
	"tflab/tui/internal/theme"
	"tflab/tui/internal/ui"
)

const listWidth = 62

func (s *screen) Body(width, height int) []string {
	if !slices.Equal(s.today, s.env.Today) {
		s.layOut()
	}
	if side := width - listWidth - 3; side >= 36 {
		about := draw.Excerpt(s.about(min(side, ui.ReadingWidth), height), height, "Enter opens it.")
		return draw.Columns(s.list(listWidth, height), listWidth, about, height)
	}
	// The summary keeps its height, so that the list doesn't jump.
	room := min(3, height/5)
	about := draw.Hang("  ", draw.Inline(s.rows[s.cursor].summary(), theme.Plain), width)
	list := s.list(width, height-room-1)
	return slices.Concat(list, make([]string, height-room-len(list)), about[:min(len(about), room)])
}

func (s *screen) list(width, height int) []string {
	var lines []string
	first, last := 0, 0
	for i, r := range s.rows {
		if i > 0 && r.heading != "" {
			lines = append(lines, "")
		}
		if i == s.cursor {
			first = len(lines)
		}
		if r.heading != "" && r.group == nil {
			lines = append(lines, theme.Bold.Render(r.heading))
		} else if r.heading != "" {
			passed := s.record.Passed(r.group)
			count := theme.Dim.Render(fmt.Sprintf("%d/%d ", passed, len(r.group))) + draw.Bar(passed, len(r.group), min(len(r.group), 10))
			lines = append(lines, draw.Spread(theme.Bold.Render(r.heading), count, width))
		}
		mark, title, status := s.describe(r)
		if i == s.cursor {
			last, title = len(lines), theme.Title.Render(title)
		}
		lines = append(lines, draw.Spread(ui.Cursor(i == s.cursor)+mark+" "+title, status, width))
	}
	s.scroll.Reveal(first, last, height)
	return s.scroll.Window(lines, height)
}

func (s *screen) describe(r row) (mark, title, status string) {
	switch {
	case r.quiz != nil && len(s.record.Quizzes[r.quiz.ID]) > 0:
		return theme.Accent.Render("?"), "   Quiz", theme.Dim.Render(fmt.Sprintf("%d of %d right", s.record.Score(r.quiz), len(r.quiz.Quiz)))
	case r.quiz != nil:
		return theme.Dim.Render("?"), "   Quiz", ""
	case r.extra != nil && r.extra.note != nil:
		return theme.Dim.Render(r.extra.mark), r.extra.title, r.extra.note()
	case r.extra != nil:
		return theme.Dim.Render(r.extra.mark), r.extra.title, ""
	}
	title = fmt.Sprintf("%2d %s", r.lab.Number, r.lab.Title)
	switch lab := s.record.Labs[r.lab.ID]; {
	case lab.Status == progress.Passed && (lab.HintsTaken() > 0 || lab.SawSolution):
		return theme.Good.Render("✓"), title, theme.Good.Render("passed, with help")
	case lab.Status == progress.Passed:
		return theme.Good.Render("✓"), title, theme.Good.Render("passed")
	case lab.Status == progress.Started:
		return theme.Warn.Render("◐"), title, theme.Warn.Render("started")
	}
	return theme.Dim.Render("○"), title, ""
}

func (r row) summary() string {
	switch {
	case r.lab != nil:
		return r.lab.Summary
	case r.quiz != nil:
		return english.Plural(len(r.quiz.Quiz), "question", "") + " on the whole track. Each wrong answer says why it is wrong."
	}
	return r.extra.summary
}

// about fills the side of a wide window.
func (s *screen) about(width, height int) []string {
	r := s.rows[s.cursor]
	summary := draw.Wrap(draw.Inline(r.summary(), theme.Plain), width)
	switch {
	case r.lab != nil:
		return s.env.Preview(r.lab, width, height)
	case r.quiz != nil:
		labs := []string{theme.Bold.Render("It covers")}
		for _, lab := range r.quiz.Labs {
			labs = append(labs, draw.Hang(theme.Dim.Render(fmt.Sprintf("%2d ", lab.Number)), lab.Title, width)...)
		}
		return draw.Stack([]string{theme.Title.Render("Quiz: " + r.quiz.Title)}, summary, labs)
	case r.extra.preview != nil:
		return r.extra.preview(width, height)
	}
	return draw.Stack([]string{theme.Title.Render(r.extra.title)}, summary)
}
