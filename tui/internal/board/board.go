// Package board is the instructor's live view of a class.
package board

import (
	"context"
	"fmt"
	"os/exec"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"tflab/internal/classroom"
	"tflab/internal/suggest"
	"tflab/labs/class"
	"tflab/labs/tutor"
	"tflab/tui/internal/ui"
)

// Options are the class, and the course that puts words to its ids.
type Options struct {
	Host  *class.Host
	Tutor *tutor.Tutor
	// Demo prepares a demo, given the arguments of that command.
	Demo func(what ...string) *exec.Cmd
	// Outside is set for a course that learners have to name.
	Outside bool
	// Talk is the path of the day's talk file, if there is one.
	Talk string
	// Attached is set if another process runs the host, and Private if the room does not see this board.
	Attached, Private bool
}

var (
	keyPoint     = ui.Key("point", "p")
	keyNote      = ui.Key("note", "n")
	keyAsk       = ui.Key("ask", "a")
	keyPoll      = ui.Key("your own poll", "o")
	keyDemo      = ui.Key("demo", "d")
	keyOtherDemo = ui.Key("another demo", "D")
	keyHide      = ui.Key("hide names", "h")
	keyView      = ui.Key("view", "tab")
	keyTime      = ui.Key("time", "t")
	keyDrill     = ui.Key("give a drill", "g")
	keySort      = ui.Key("sort", "s")
	keyCode      = ui.Key("join code", "c")
	keyQuit      = ui.Key("stop hosting", "q")
)

type tab int

const (
	learnersView tab = iota
	labsView
	mistakesView
)

var viewNames = []string{"Learners", "Labs", "Mistakes"}

// Screen is the board. The screens above it read the class from it, and so are live too.
type Screen struct {
	// checks holds the titles of checks, by lab and id, as they are needed.
	checks map[string]map[string]string
	Options
	now      class.Board
	view     tab
	table    table
	scroll   ui.Scroll
	quitting bool
	showing  showing
	// pageOver, if set, says whether the page above the board has nothing more to show.
	pageOver func() bool

	watch, load ui.Job
}

type (
	refreshed       class.Board
	demoEnded       struct{ err error }
	questionsLoaded []item
)

// New makes the board.
func New(opts Options) *Screen {
	s := &Screen{Options: opts, checks: map[string]map[string]string{}}
	s.show(opts.Host.Board())
	s.follow() // what was showing before this board began is no news
	return s
}

// Init implements ui.Screen.
func (s *Screen) Init() ui.Request {
	requests := ui.Batch{s.startWatching()}
	for _, remark := range s.Host.Remarks() {
		requests = append(requests, ui.Notice(remark))
	}
	return requests
}

// startWatching also drops a board that was read earlier and has not arrived yet.
func (s *Screen) startWatching() ui.Request {
	return s.watch.Start(s, "", func(ctx context.Context, send func(tea.Msg)) tea.Msg {
		for tick := time.Tick(class.Refresh); ; {
			select {
			case <-tick:
				send(refreshed(s.Host.Board()))
			case <-ctx.Done():
				return nil
			}
		}
	})
}

func (s *Screen) show(b class.Board) {
	s.now = b
	s.table.fill(b.Learners)
}

// do carries out an instructor's action, and shows the outcome at once.
func (s *Screen) do(in classroom.Instruction) ui.Request {
	if err := s.Host.Do(in); err != nil {
		return ui.Fail(err)
	}
	return s.refresh()
}

// closeAfter is do for a screen above the board, which closes unless the action fails.
func (s *Screen) closeAfter(in classroom.Instruction) ui.Request {
	if err := s.Host.Do(in); err != nil {
		return ui.Fail(err)
	}
	s.pageOver = nil
	return ui.Batch{ui.Pop, s.refresh()}
}

func (s *Screen) refresh() ui.Request {
	s.show(s.Host.Board())
	return ui.Batch{s.startWatching(), s.follow()}
}

// Update implements ui.Screen.
func (s *Screen) Update(msg tea.Msg) ui.Request {
	switch msg := msg.(type) {
	case refreshed:
		s.show(class.Board(msg))
		return s.follow()
	case ui.Resumed:
		s.pageOver = nil
	case demoEnded:
		return ui.Batch{s.refresh(), ui.Fail(msg.err)}
	case questionsLoaded:
		return s.pickQuestion(msg)
	case tea.KeyMsg:
		return s.press(msg)
	}
	return nil
}

func (s *Screen) press(msg tea.KeyMsg) ui.Request {
	again := s.quitting
	s.quitting = false
	s.load.Drop()
	switch {
	case ui.Pressed(msg, keyQuit) && (again || s.Attached || len(s.now.Learners) == 0):
		return ui.Quit
	case ui.Pressed(msg, keyQuit):
		s.quitting = true
		return ui.Notice("Press `q` again to stop hosting. The records and the code are kept.")
	case ui.Pressed(msg, keyView):
		s.view, s.scroll = (s.view+1)%tab(len(viewNames)), ui.Scroll{}
	case ui.Pressed(msg, keyHide) && s.now.NamesHidden:
		return s.do(classroom.Instruction{Verb: classroom.ShowNames})
	case ui.Pressed(msg, keyHide):
		return s.do(classroom.Instruction{Verb: classroom.HideNames})
	case ui.Pressed(msg, keyPoll):
		return s.writePoll()
	case ui.Pressed(msg, keyTime):
		return s.pickCountdown()
	case ui.Pressed(msg, keyDrill):
		return s.pickDrill()
	case ui.Pressed(msg, keyPoint):
		return s.pickPointer()
	case ui.Pressed(msg, keyNote):
		return s.writeNote()
	case ui.Pressed(msg, keyAsk) && s.now.Room.Poll.Stamp != 0:
		return ui.Push(newTally(s))
	case ui.Pressed(msg, keyAsk):
		return s.loadQuestions()
	case ui.Pressed(msg, keyDemo) && s.Talk != "":
		return s.demo(s.Talk)
	case ui.Pressed(msg, keyDemo, keyOtherDemo):
		return s.pickDemo()
	case ui.Pressed(msg, keyCode):
		return ui.Push(&ui.Pager{Path: []string{"Class", "Join"}, Draw: s.invitation})
	case s.view != learnersView:
		s.scroll.Update(msg)
	default:
		return s.pressInTable(msg)
	}
	return nil
}

func (s *Screen) demo(what ...string) ui.Request {
	return ui.Exec(s.Demo(what...), func(err error) tea.Msg {
		if err != nil {
			err = fmt.Errorf("the demo ended with %w: `%s` in another terminal shows why", err, suggest.Tflab(append([]string{"demo"}, what...)...))
		}
		return demoEnded{err}
	})
}
