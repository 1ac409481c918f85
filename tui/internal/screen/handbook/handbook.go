// Package handbook is the screen that lists the pages of the learner's handbook.
package handbook

import (
	"context"
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"tflab/internal/suggest"
	"tflab/labs/tutor"
	"tflab/tui/internal/draw"
	"tflab/tui/internal/env"
	"tflab/tui/internal/theme"
	"tflab/tui/internal/ui"
)

const title = "Your handbook"

type screen struct {
	env *env.Env
	// pages has the overview first, which belongs to no track.
	pages  []tutor.HandbookPage
	cursor int
	scroll ui.Scroll
	job    ui.Job
}

// New makes the list.
func New(e *env.Env) ui.Screen {
	overview := func(context.Context) (string, error) { return e.Tutor.HandbookOverview() }
	return &screen{env: e, pages: []tutor.HandbookPage{{Title: "Overview", Read: overview}}}
}

func (s *screen) Init() ui.Request {
	pages, err := s.env.Tutor.HandbookPages()
	s.pages = append(s.pages[:1], pages...)
	return ui.Fail(err)
}

func (s *screen) Update(msg tea.Msg) ui.Request {
	switch {
	case ui.Move(msg, &s.cursor, len(s.pages)):
		s.job.Drop()
	case ui.Pressed(msg, ui.Back):
		s.job.Drop()
		return ui.Pop
	case ui.Pressed(msg, ui.Enter):
		page := s.pages[s.cursor]
		return s.job.Start(s, "Opening the page", func(ctx context.Context, _ func(tea.Msg)) tea.Msg {
			text, err := page.Read(ctx)
			if err != nil {
				return ui.Fail(err)
			}
			return ui.Push(env.Page([]string{title, page.Title}, text))
		})
	}
	return nil
}

func (s *screen) Body(width, height int) []string {
	about := "Each lab that you pass gets a page: what to remember, your own passing code, and what you got wrong. To keep it all in a file, run `" +
		suggest.Tflab("summary", "--markdown") + " > handbook.md`."
	head := append(draw.Wrap(draw.Inline(about, theme.Plain), min(width, ui.ReadingWidth)), "")
	var lines []string
	first, last := 0, 0
	for i, page := range s.pages {
		if i == s.cursor {
			first = len(lines)
		}
		if i > 0 && page.Track != s.pages[i-1].Track {
			lines = append(lines, "", draw.Cut(theme.Bold.Render(page.Track.Title), width))
		}
		name := page.Title
		if i == s.cursor {
			last, name = len(lines), theme.Title.Render(name)
		}
		lines = append(lines, draw.Cut(ui.Cursor(i == s.cursor)+name, width))
	}
	height = max(height-len(head), 1)
	s.scroll.Reveal(first, last, height)
	return slices.Concat(head, s.scroll.Window(lines, height))
}

func (s *screen) Chrome() ui.Chrome {
	return ui.Chrome{Path: []string{title}, Keys: []key.Binding{ui.Enter, ui.Up, ui.Back}}
}
