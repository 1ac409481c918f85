package lab

import (
	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"tflab/labs/course"
	"tflab/labs/outcome"
	"tflab/tui/internal/draw"
	"tflab/tui/internal/env"
	"tflab/tui/internal/theme"
	"tflab/tui/internal/ui"
)

// passScreen stays until a key is pressed, whatever happens to the workspace meanwhile.
type passScreen struct {
	env    *env.Env
	lesson *course.Lesson
	checks []outcome.Check
	scroll ui.Scroll
}

var (
	onwardKey = ui.Key("go on", "enter", "n")
	stayKey   = ui.Relabel(ui.Back, "stay in this lab")
)

func (s *passScreen) Init() ui.Request { return nil }

func (s *passScreen) Update(msg tea.Msg) ui.Request {
	switch {
	case s.scroll.Update(msg):
	case ui.Pressed(msg, onwardKey):
		return s.env.AfterLab(s.lesson.Lab).Go()
	case ui.Pressed(msg, stayKey):
		return ui.Pop
	}
	return nil
}

func (s *passScreen) Body(width, height int) []string {
	width = min(width, ui.ReadingWidth)
	head := []string{theme.Good.Bold(true).Render("✓ Passed: " + s.lesson.Title)}
	var checks, remember []string
	for _, c := range s.checks {
		checks = append(checks, "  "+draw.Check(c))
	}
	if s.lesson.Takeaway != "" {
		remember = append([]string{theme.Title.Render("What to remember")}, draw.Markdown(s.lesson.Takeaway, width)...)
	}
	lines := draw.Stack(head, checks, remember)
	if len(lines) > height {
		lines = draw.Stack(head, remember)
	}
	return s.scroll.Window(lines, height)
}

func (s *passScreen) Chrome() ui.Chrome {
	return ui.Chrome{
		Path: s.env.Path(s.lesson.Lab), Corner: s.env.Position(s.lesson.Lab),
		Status: "Next: " + s.env.AfterLab(s.lesson.Lab).Title, Keys: []key.Binding{onwardKey, stayKey},
	}
}
