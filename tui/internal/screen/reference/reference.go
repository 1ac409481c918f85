// Package reference is the screen that searches the course, and shows its references, symptoms and glossary.
package reference

import (
	"context"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"tflab/labs/course"
	"tflab/tui/internal/env"
	"tflab/tui/internal/ui"
)

type screen struct {
	env *env.Env
	// sections are what can be read without a search, and at is the one in view.
	sections []section
	at       int
	query    ui.Field
	// matches are the results of the search, or the pages of the section.
	matches []course.Match
	cursor  int
	// list scrolls the matches, and text a reference or the page beside the matches.
	list, text ui.Scroll
	// wide is set while the window has room for a page beside the matches.
	wide bool
	job  ui.Job
}

// section is a track's reference, or a list of pages.
type section struct {
	title string
	track *course.Track
	pages []course.Match
}

type listsRead struct{ sections []section }

// longestQuery has room for a pasted error with its code and its detail.
const longestQuery = 4000

var (
	nextSection     = ui.Key("next page", "tab")
	previousSection = ui.Key("", "shift+tab")
	left, right     = ui.Key("", "left"), ui.Key("", "right")
	leave           = ui.Key("close", "esc")
	clearQuery      = ui.Key("clear", "ctrl+u")
	typing          = key.NewBinding(key.WithHelp("type", "to search the course"))
)

// New opens on the reference of the current track, or on the first if that has none.
func New(e *env.Env) ui.Screen {
	s := &screen{env: e, query: ui.NewField("Search: ")}
	s.query.CharLimit = longestQuery
	for _, track := range e.Tutor.Course().Tracks {
		if track.Reference == "" {
			continue
		}
		if track.ID == e.Track {
			s.at = len(s.sections)
		}
		s.sections = append(s.sections, section{title: track.Title, track: track})
	}
	return s
}

// Init reads the course while the first page is already in view.
func (s *screen) Init() ui.Request {
	t := s.env.Tutor
	return s.job.Start(s, "", func(context.Context, func(tea.Msg)) tea.Msg {
		symptoms, err := t.Pages(course.PageOfSymptom)
		if err != nil {
			return ui.Fail(err)
		}
		terms, err := t.Pages(course.PageOfTerm)
		if err != nil {
			return ui.Fail(err)
		}
		lists := []section{{title: "Symptoms", pages: symptoms}, {title: "Glossary", pages: terms}}
		return listsRead{slices.DeleteFunc(lists, func(list section) bool { return len(list.pages) == 0 })}
	})
}

func (s *screen) searching() bool { return strings.TrimSpace(s.query.Value()) != "" }

func (s *screen) section() section {
	if len(s.sections) == 0 {
		return section{title: "Search"}
	}
	return s.sections[s.at]
}

func (s *screen) Update(msg tea.Msg) ui.Request {
	if read, ok := msg.(listsRead); ok {
		first := len(s.sections) == 0
		if s.sections = append(s.sections, read.sections...); first {
			return s.refresh()
		}
		return nil
	}
	command := !ui.IsText(msg)
	browsing := command && s.query.Value() == "" // in a search, the arrows move its cursor
	switch {
	case ui.Pressed(msg, leave):
		return ui.Pop
	case ui.Pressed(msg, nextSection), browsing && ui.Pressed(msg, right):
		return s.turn(1)
	case ui.Pressed(msg, previousSection), browsing && ui.Pressed(msg, left):
		return s.turn(-1)
	case ui.Pressed(msg, ui.Enter) && len(s.matches) > 0:
		return s.open(s.matches[s.cursor])
	case s.searching() && ui.Pressed(msg, clearQuery):
		return s.turn(0)
	case command && s.move(msg):
	case s.query.Update(msg):
		return s.refresh()
	}
	return nil
}

// move handles a key that scrolls or chooses, and reports whether it was one.
func (s *screen) move(msg tea.Msg) bool {
	if len(s.matches) == 0 || s.wide && ui.Pressed(msg, ui.PageUp, ui.PageDown) {
		return s.text.Update(msg)
	}
	moved := ui.Move(msg, &s.cursor, len(s.matches))
	if moved {
		s.text = ui.Scroll{}
	}
	return moved
}

// turn ends the search, and moves some sections on.
func (s *screen) turn(by int) ui.Request {
	if n := len(s.sections); n > 0 {
		s.at = (s.at + by + n) % n
	}
	s.query.Reset()
	return s.refresh()
}

func (s *screen) refresh() ui.Request {
	s.matches, s.cursor, s.list, s.text = s.section().pages, 0, ui.Scroll{}, ui.Scroll{}
	var err error
	if s.searching() {
		s.matches, err = s.env.Tutor.Search(s.query.Value())
	}
	return ui.Fail(err)
}

func (s *screen) open(m course.Match) ui.Request {
	if m.Kind == course.PageOfLab {
		return openLab(s.env, m.Name, m.Step)
	}
	return ui.Push(&page{env: s.env, match: m})
}

// openLab goes to a step of a lab's lesson, counted from 1, or with 0 to where the learner left the lab.
func openLab(e *env.Env, id string, step int) ui.Request {
	return ui.IfIdle(func() ui.Request {
		if step == 0 {
			return e.Open(id)
		}
		lesson, err := e.Tutor.Lesson(id)
		if err != nil {
			return ui.Fail(err)
		}
		return ui.Open(e.Lesson(lesson, step-1))
	})
}

func (s *screen) Chrome() ui.Chrome {
	chrome := ui.Chrome{Path: []string{"Reference", s.section().title}, Status: s.query.Line(60), Typing: true}
	chrome.Keys = []key.Binding{leave}
	if len(s.matches) > 0 {
		enter := ui.Relabel(ui.Enter, "open the page")
		if s.matches[s.cursor].Kind == course.PageOfLab {
			enter = ui.Relabel(ui.Enter, "open the lab")
		}
		chrome.Keys = append(chrome.Keys, enter, ui.Relabel(ui.Up, "choose"))
	}
	if s.searching() {
		chrome.Path[1] = "Search"
		chrome.Keys = append(chrome.Keys, clearQuery)
	} else {
		if len(s.sections) > 1 {
			chrome.Keys = append(chrome.Keys, nextSection)
		}
		chrome.Keys = append(chrome.Keys, typing)
	}
	if len(s.matches) == 0 {
		chrome.Keys = append(chrome.Keys, s.text.Keys()...)
	} else if s.wide && len(s.text.Keys()) > 0 {
		chrome.Keys = append(chrome.Keys, ui.Relabel(ui.PageDown, "scroll the page"))
	}
	return chrome
}
