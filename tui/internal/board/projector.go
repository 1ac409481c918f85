package board

import (
	"time"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"tflab/internal/classroom"
	"tflab/tui/internal/draw"
	"tflab/tui/internal/theme"
	"tflab/tui/internal/ui"
)

// showing is what the room is being shown. Either board, or a demo, may change it, and the projected board follows.
type showing struct {
	poll, countdown int64
	work            string // a learner's id
}

// follow opens a page when something new is to be shown, and closes a page whose subject has gone.
func (s *Screen) follow() ui.Request {
	was, room := s.showing, s.now.Room
	s.showing = showing{poll: room.Poll.Stamp, work: s.now.Projected}
	if room.Countdown.Lab == "" && room.Countdown.Showing(time.Now()) {
		s.showing.countdown = room.Countdown.Stamp
	}
	switch now := s.showing; {
	case s.Private:
	case now.work != was.work && now.work != "":
		return ui.Open(s.projectedWork())
	case now.poll != was.poll && now.poll != 0:
		return ui.Open(newTally(s))
	case now.countdown != was.countdown && now.countdown != 0:
		return ui.Open(&stage{board: s, title: "Break", draw: s.breakClock, over: func() bool { return s.showing.countdown != now.countdown }})
	}
	if s.pageOver != nil && s.pageOver() {
		s.pageOver = nil
		return ui.PopTo(s)
	}
	return nil
}

// stage is a page for the room to look at.
type stage struct {
	board *Screen
	title string
	draw  func(width, height int) []string
	over  func() bool
	// leave, if set, is what closing the page tells the host.
	leave  *classroom.Instruction
	scroll ui.Scroll
}

func (p *stage) Init() ui.Request {
	p.board.pageOver = p.over
	return nil
}

func (p *stage) Update(msg tea.Msg) ui.Request {
	switch {
	case p.scroll.Update(msg), !ui.Pressed(msg, ui.Back):
		return nil
	case p.leave != nil && !p.board.now.Stopped:
		return p.board.closeAfter(*p.leave)
	}
	return ui.Pop
}

func (p *stage) Body(width, height int) []string {
	return p.scroll.Window(p.draw(width, height), height)
}

func (p *stage) Chrome() ui.Chrome {
	return ui.Chrome{Path: []string{"Class", p.title}, Keys: append([]key.Binding{ui.Back}, p.scroll.Keys()...)}
}

// projectedWork has no name and no seat. It leaves out the question too, since people sign their questions.
func (s *Screen) projectedWork() ui.Screen {
	learner := s.now.Projected
	work := s.Host.Work(learner)
	return &stage{
		board: s, title: "Work from the room",
		over:  func() bool { return s.showing.work != learner },
		leave: &classroom.Instruction{Verb: classroom.Project},
		draw: func(width, _ int) []string {
			if work == nil {
				return nil
			}
			return append(draw.Wrap(theme.Bold.Render(s.workTitle(work, false)), width), draw.Work(work, width, true)...)
		},
	}
}

// workTitle names the lab, drill or sandbox of some work. An id that this course lacks is a learner's own text.
func (s *Screen) workTitle(work *classroom.Work, withOwnText bool) string {
	if lab, err := s.Tutor.Course().Workspace(work.Lab); err == nil {
		return lab.Title
	} else if withOwnText {
		return work.Lab
	}
	return "A drill, or a lab of another course"
}
