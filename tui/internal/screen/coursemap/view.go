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
		list := s.list(listWidth, height)
		return draw.Beside(append(list, make([]string, height-len(list))...), listWidth, " │ ", s.about(min(side, 70)))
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
		if i > 0 && (r.heading != "" || i == len(s.rows)-1) {
			lines = append(lines, "")
		}
		if i == s.cursor {
			first = len(lines)
		}
		if r.heading != "" {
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
	case r.lab == nil:
		return theme.Dim.Render("≡"), "What you have learned", ""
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
	return "The labs that you have passed, and the ones that are worth another go."
}

// about fills the side of a wide window.
func (s *screen) about(width int) []string {
	r := s.rows[s.cursor]
	summary := draw.Wrap(draw.Inline(r.summary(), theme.Plain), width)
	if r.lab == nil {
		return summary
	}
	head, steps := []string{theme.Title.Render(r.lab.Title), theme.Dim.Render(r.lab.ID)}, []string{theme.Bold.Render("The lesson")}
	lesson, err := s.env.Tutor.Lesson(r.lab.ID)
	if err != nil {
		return draw.Stack(head, summary)
	}
	if lesson.Minutes > 0 {
		head[1] += theme.Dim.Render(fmt.Sprintf(", about %d minutes", lesson.Minutes))
	}
	for i, step := range lesson.Steps {
		steps = append(steps, draw.Hang(theme.Dim.Render(fmt.Sprintf("%2d ", i+1)), draw.Inline(step.Title, theme.Plain), width)...)
	}
	return draw.Stack(head, summary, steps, append([]string{theme.Bold.Render("The task")}, draw.Markdown(lesson.Task, width)...))
}
