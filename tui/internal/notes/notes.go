// Package notes is the speaker's own screen during a demo.
package notes

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"tflab/internal/suggest"
	"tflab/internal/view"
	"tflab/labs/demo"
	"tflab/labs/home"
	"tflab/tui/internal/draw"
	"tflab/tui/internal/hostwatch"
	"tflab/tui/internal/theme"
	"tflab/tui/internal/ui"
)

var (
	keyQuit  = ui.Key("quit", "q", "esc")
	keyReset = ui.Key("restart the clock", "r")
)

// Screen follows whichever demo is being given from a home.
type Screen struct {
	Home home.Dir

	read
	// restarted is when the speaker last set the clock to zero.
	restarted  time.Time
	job, watch ui.Job
	class      hostwatch.Seen
	scroll     ui.Scroll
}

type read struct {
	notes *demo.Notes
	err   error
}

// Init implements ui.Screen.
func (s *Screen) Init() ui.Request {
	follow := s.job.Start(s, "", func(ctx context.Context, send func(tea.Msg)) tea.Msg {
		for tick := time.Tick(200 * time.Millisecond); ; {
			notes, err := demo.ReadNotes(s.Home)
			send(read{notes, err})
			select {
			case <-tick:
			case <-ctx.Done():
				return nil
			}
		}
	})
	return ui.Batch{follow, s.watch.Start(s, "", hostwatch.Watch(s.Home))}
}

// Update implements ui.Screen.
func (s *Screen) Update(msg tea.Msg) ui.Request {
	if now, ok := msg.(read); ok {
		if s.notes == nil || now.notes == nil || now.notes.Step != s.notes.Step {
			s.scroll = ui.Scroll{}
		}
		s.read = now
	}
	if seen, ok := msg.(hostwatch.Seen); ok {
		s.class = seen
	}
	if ui.Pressed(msg, keyReset) {
		s.restarted = time.Now()
	}
	s.scroll.Update(msg)
	if ui.Pressed(msg, keyQuit) {
		return ui.Pop
	}
	return nil
}

// Body implements ui.Screen.
func (s *Screen) Body(width, height int) []string {
	room := draw.Excerpt(s.room(min(width, ui.ReadingWidth)), height/2, "The board has them all.")
	return draw.Stack(s.step(width, height-len(room)-min(len(room), 1)), room)
}

// room is what the class is doing: the votes, which the projector may still hide, and the raised hands.
func (s *Screen) room(width int) (lines []string) {
	board := s.class.Board
	if board.Room.Poll.Stamp != 0 && len(board.Tally) > 0 {
		var votes []string
		for _, choice := range slices.Sorted(maps.Keys(board.Tally)) {
			votes = append(votes, fmt.Sprintf("%s) %d", choice, board.Tally[choice]))
		}
		lines = draw.Hang(theme.Dim.Render("Votes "), strings.Join(votes, "   "), width)
	}
	for _, hand := range view.RaisedHands(board.Learners) {
		lines = append(lines, draw.Hang(theme.Warn.Bold(true).Render("Hand  "), hand, width)...)
	}
	return lines
}

func (s *Screen) step(width, height int) []string {
	n := s.notes
	switch {
	case s.err != nil:
		return draw.Wrap(s.err.Error(), width)
	case n == nil:
		return draw.Markdown(fmt.Sprintf("No demo is running. Start `%s` in another terminal, and its notes appear here.",
			suggest.Tflab("demo", "ID")), width)
	}
	width = min(width, ui.ReadingWidth)
	lines := draw.Hang(theme.Dim.Render("Now   "), n.Now, width)
	if n.Fault != "" {
		lines = draw.Stack(lines, draw.Hang(theme.Warn.Bold(true).Render("! "), n.Fault, width))
	}
	for _, note := range n.Notes {
		lines = draw.Stack(lines, draw.Hang("      ", draw.Inline(note, theme.Bold), width))
	}
	next := draw.Hang(theme.Dim.Render("Next  "), n.Next, width)
	if n.Next == "" {
		next = []string{theme.Dim.Render("This is the last step.")}
	}
	next = next[:min(len(next), 2)]
	room := max(1, height-len(next)-1)
	lines = s.scroll.Window(lines, room)
	return append(append(lines, make([]string, room+1-len(lines))...), next...)
}

// Chrome implements ui.Screen.
func (s *Screen) Chrome() ui.Chrome {
	chrome := ui.Chrome{Path: []string{"Speaker notes"}, Keys: []key.Binding{keyQuit, keyReset, ui.Relabel(ui.Up, "scroll")}}
	if n := s.notes; n != nil {
		chrome.Path = append(chrome.Path, n.Lab)
		chrome.Corner = fmt.Sprintf("%d/%d  %s", n.Step, n.Steps, theme.Title.Render(s.since(n.Started)))
		chrome.Status = fmt.Sprintf("%s in this lab. It is %s.", s.since(n.LabStarted), time.Now().Format("15:04"))
	}
	return chrome
}

func (s *Screen) since(start time.Time) string {
	seconds := int(min(time.Since(start), time.Since(s.restarted)).Seconds())
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}
