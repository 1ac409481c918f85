// Package env is what the learner's screens are given: the tutor, and the ways to each other.
package env

import (
	"context"
	"fmt"
	"sync"

	tea "github.com/charmbracelet/bubbletea"

	"tflab/internal/view"
	"tflab/labs/course"
	"tflab/labs/outcome"
	"tflab/labs/tutor"
	"tflab/tui/internal/draw"
	"tflab/tui/internal/theme"
	"tflab/tui/internal/ui"
)

// Env is shared by all screens, and used only from the update loop.
type Env struct {
	Tutor *tutor.Tutor
	// Self is the command line that runs this tflab.
	Self []string
	// Still turns animation off.
	Still bool
	// Today is the labs that a class's instructor chose, if any.
	Today []string
	// Current is the lab that was opened last, and Track its track.
	Current, Track string

	// Drill is set by the session, for the drill that is open.
	Drill Drill

	// The screens lead to each other, so they are made through these.
	Lesson func(lesson *course.Lesson, step int) ui.Screen
	Lab    func(lesson *course.Lesson) ui.Screen
	Quiz   func(track *course.Track) ui.Screen
	// Handbook lists the pages of the learner's handbook.
	Handbook func() ui.Screen
	// Review is the one screen that reviews the learner's own code. It keeps its findings while they take a lab.
	Review ui.Screen
	// ChooseStarter is a screen that starts the sandbox again from the starter that is chosen, and then closes.
	ChooseStarter func() ui.Screen

	bookmarks struct {
		sync.Mutex
		asked, saved int
	}
}

// Drill is where a drill stands in its session.
type Drill struct {
	Position string
	Next     Next
}

// Open goes to a lab, where the learner left it.
func (e *Env) Open(id string) ui.Request {
	lesson, err := e.Tutor.Lesson(id)
	if err != nil {
		return ui.Fail(err)
	}
	record, err := e.Tutor.Progress()
	if err != nil {
		return ui.Fail(err)
	}
	if lesson.Sandbox || record.Labs[id].OnTask {
		return ui.Open(e.Lab(lesson))
	}
	return ui.Open(e.Lesson(lesson, record.Labs[id].Step))
}

// Bookmark saves where the learner is, off the update loop. A later bookmark is never overwritten by an earlier.
func (e *Env) Bookmark(owner ui.Screen, id string, step int, onTask bool) ui.Request {
	e.bookmarks.asked++
	n := e.bookmarks.asked
	return new(ui.Job).Start(owner, "", func(context.Context, func(tea.Msg)) tea.Msg {
		e.bookmarks.Lock()
		defer e.bookmarks.Unlock()
		if n < e.bookmarks.saved {
			return nil
		}
		e.bookmarks.saved = n
		return ui.Fail(e.Tutor.Bookmark(id, step, onTask))
	})
}

// Path heads a lab's screens.
func (e *Env) Path(lab *course.Lab, more ...string) []string {
	if lab.Sandbox {
		return append([]string{lab.Title}, more...)
	}
	if lab.Drill != nil {
		return append([]string{"Practice", lab.Title}, more...)
	}
	return append([]string{e.Tutor.Course().Track(lab.Track).Title, lab.Title}, more...)
}

// Position says which lab of the course this is.
func (e *Env) Position(lab *course.Lab) string {
	if lab.Sandbox {
		return theme.Dim.Render("not graded")
	}
	if lab.Drill != nil {
		return theme.Dim.Render(e.Drill.Position)
	}
	return theme.Dim.Render(fmt.Sprintf("lab %d of %d", lab.Number, len(e.Tutor.Course().Labs())))
}

// RawOutput is a screen of each command that some scripts ran, with Terraform's own output.
func RawOutput(path []string, scripts []*outcome.Playback) ui.Screen {
	return &ui.Pager{Path: path, Draw: func(width int) []string { return draw.Scripts(view.Transcript, width, scripts...) }}
}

// Page is a screen of Markdown.
func Page(path []string, markdown string) ui.Screen {
	return &ui.Pager{Path: path, Draw: func(width int) []string { return draw.Markdown(markdown, min(width, ui.ReadingWidth)) }}
}
