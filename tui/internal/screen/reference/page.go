package reference

import (
	"fmt"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"tflab/internal/view"
	"tflab/labs/course"
	"tflab/tui/internal/draw"
	"tflab/tui/internal/env"
	"tflab/tui/internal/theme"
	"tflab/tui/internal/ui"
)

// page shows one page, and leads to its labs.
type page struct {
	env   *env.Env
	match course.Match
	// lab is the one of the page's labs that Enter opens.
	lab    int
	scroll ui.Scroll
}

var (
	nextLab     = ui.Key("choose another lab", "tab", "right")
	previousLab = ui.Key("", "shift+tab", "left")
)

func (p *page) Init() ui.Request { return nil }

func (p *page) Update(msg tea.Msg) ui.Request {
	labs := p.match.Labs
	switch {
	case ui.Pressed(msg, ui.Back):
		return ui.Pop
	case p.scroll.Update(msg), len(labs) == 0:
	case ui.Pressed(msg, nextLab):
		p.lab = (p.lab + 1) % len(labs)
	case ui.Pressed(msg, previousLab):
		p.lab = (p.lab + len(labs) - 1) % len(labs)
	case ui.Pressed(msg, ui.Enter):
		return openLab(p.env, labs[p.lab].ID, 0)
	}
	return nil
}

func (p *page) Body(width, height int) []string {
	return p.scroll.Window(pageLines(p.match, p.lab, min(width, ui.ReadingWidth)), height)
}

// pageLines draws a page and its labs. The lab at the index chosen has the cursor.
func pageLines(m course.Match, chosen, width int) []string {
	lines := draw.Stack(draw.Wrap(draw.Inline(m.Title, theme.Title), width), draw.Markdown(m.Markdown, width))
	if m.Kind == course.PageOfLab || len(m.Labs) == 0 {
		return lines
	}
	labs := []string{draw.SectionRule("Where the course teaches this", width)}
	for i, lab := range m.Labs {
		number := ui.Cursor(i == chosen) + theme.Dim.Render(fmt.Sprintf("Lab %2d ", lab.Number))
		labs = append(labs, draw.Cut(number+draw.Inline(lab.Title, theme.Plain), width))
	}
	return draw.Stack(lines, labs)
}

func (p *page) Chrome() ui.Chrome {
	chrome := ui.Chrome{Path: []string{"Reference"}, Corner: theme.Dim.Render(view.Origin(p.match)), Keys: []key.Binding{ui.Back}}
	if labs := p.match.Labs; len(labs) > 0 {
		chrome.Status = draw.Inline(fmt.Sprintf("Enter opens lab %d: %s", labs[p.lab].Number, labs[p.lab].Title), theme.Plain)
		chrome.Keys = append(chrome.Keys, ui.Relabel(ui.Enter, "open the lab"))
		if len(labs) > 1 {
			chrome.Keys = append(chrome.Keys, nextLab)
		}
	}
	chrome.Keys = append(chrome.Keys, p.scroll.Keys()...)
	return chrome
}
