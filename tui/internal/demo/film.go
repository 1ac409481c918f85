package demo

import (
	"io"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"tflab/labs/demo"
	"tflab/tui/internal/asciicast"
	"tflab/tui/internal/draw"
	"tflab/tui/internal/theme"
	"tflab/tui/internal/ui"
)

const filmWidth, filmHeight = 80, 24

// Film records slides as a projector would show them, at a reader's pace. It never waits: only its timestamps do.
type Film struct {
	cast  *asciicast.Writer
	clock time.Duration
	title string
	steps int
}

// NewFilm starts the recording of a demo with so many steps.
func NewFilm(to io.Writer, title string, steps int) *Film {
	return &Film{cast: asciicast.New(to, title, filmWidth, filmHeight), title: title, steps: steps}
}

// Add records a step: its command being typed, its animation, and each of its pages.
func (f *Film) Add(step int, s *demo.Slide) {
	v := canvas{width: filmWidth - 2, height: filmHeight - 2}
	chrome := heading(f.title, s.Step, step, f.steps)
	head := []string{draw.Spread(theme.Title.Render(chrome.Path[len(chrome.Path)-1]), chrome.Corner, v.width), dim(strings.Repeat("─", v.width))}
	frame := func(body []string, pause time.Duration) {
		f.cast.Output(f.clock, ansi.HideCursor+ansi.CursorHomePosition+ansi.EraseEntireScreen+strings.Join(draw.Indent(append(head[:2:2], body...), 1), "\r\n"))
		f.clock += pause
	}
	for i := range s.Command {
		frame(draw.Command(s.Command[:i], v.width), 40*time.Millisecond)
	}
	if s.Command != "" {
		frame(draw.Command(s.Command, v.width), 700*time.Millisecond)
	}
	var scroll ui.Scroll
	for i := 0; len(s.Timelines) > 0 && i <= draw.LastFrame(s.Timelines); i++ {
		v.timelines = func(width int) []string { return draw.Timelines(s.Timelines, i, width) }
		frame(scroll.Window(v.slide(s), v.height), 130*time.Millisecond)
	}
	for lines, more := v.slide(s), true; more; more = scroll.Page() {
		page := scroll.Window(lines, v.height)
		frame(page, readingTime(page))
	}
}

func readingTime(lines []string) time.Duration {
	words := len(strings.Fields(ansi.Strip(strings.Join(lines, " "))))
	return min(2*time.Second+time.Duration(words)*120*time.Millisecond, 10*time.Second)
}

// Close holds the last page for its time, and reports any write that failed.
func (f *Film) Close() error {
	f.cast.Output(f.clock, ansi.ShowCursor+"\r\n")
	return f.cast.Err()
}
