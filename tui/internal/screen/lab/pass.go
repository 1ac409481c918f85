package lab

import (
	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"tflab/labs/outcome"
	"tflab/tui/internal/draw"
	"tflab/tui/internal/theme"
	"tflab/tui/internal/ui"
)

// passScreen stays until a key is pressed, whatever happens to the workspace meanwhile.
type passScreen struct {
	lab    *screen
	checks []outcome.Check
	scroll ui.Scroll
}

var (
	onwardKey = ui.Key("continue", "enter", "n")
	stayKey   = ui.Relabel(ui.Back, "stay in this lab")
)

func (s *passScreen) Init() ui.Request { return nil }

func (s *passScreen) Update(msg tea.Msg) ui.Request {
	switch {
	case s.scroll.Update(msg):
	case ui.Pressed(msg, onwardKey):
		return s.lab.env.AfterLab(s.lab.lesson.Lab).Go()
	case ui.Pressed(msg, showcaseKey) && s.lab.lesson.Showcase != "":
		return ui.Push(newShowcase(s.lab))
	case ui.Pressed(msg, cloudKey) && s.lab.lesson.Cloud != nil:
		return ui.Push(s.lab.cloudScreen())
	case ui.Pressed(msg, stayKey):
		return ui.Pop
	}
	return nil
}

func (s *passScreen) Body(width, height int) []string {
	width = min(width, ui.ReadingWidth)
	head := []string{theme.Good.Bold(true).Render("✓ Passed: " + s.lab.lesson.Title)}
	var checks, remember []string
	for _, c := range s.checks {
		checks = append(checks, "  "+draw.Check(c))
	}
	if s.lab.lesson.Takeaway != "" {
		remember = append([]string{theme.Title.Render("What to remember")}, draw.Markdown(s.lab.lesson.Takeaway, width)...)
	}
	if title := s.lab.lesson.Showcase; title != "" {
		remember = draw.Stack(remember, draw.Wrap(theme.Title.Render("See it work: ")+title+". Press v to watch this run on a copy of your code.", width))
	}
	if page := s.lab.lesson.Cloud; page != nil {
		offer := draw.Inline(page.Title, theme.Plain) + ". Press C to read that page."
		remember = draw.Stack(remember, draw.Wrap(theme.Title.Render("On a real cloud: ")+offer, width))
	}
	lines := draw.Stack(head, checks, remember)
	if len(lines) > height {
		lines = draw.Stack(head, remember)
	}
	return s.scroll.Window(lines, height)
}

func (s *passScreen) Chrome() ui.Chrome {
	keys := []key.Binding{onwardKey}
	if s.lab.lesson.Showcase != "" {
		keys = append(keys, showcaseKey)
	}
	if s.lab.lesson.Cloud != nil {
		keys = append(keys, cloudKey)
	}
	keys = append(keys, stayKey)
	return ui.Chrome{
		Path: s.lab.env.Path(s.lab.lesson.Lab), Corner: s.lab.env.Position(s.lab.lesson.Lab),
		Status: "Next: " + s.lab.env.AfterLab(s.lab.lesson.Lab).Title, Keys: keys,
	}
}
