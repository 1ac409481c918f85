// Package demo is the projector's screen.
package demo

import (
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"tflab/labs/demo"
	"tflab/labs/home"
	"tflab/labs/tutor"
	"tflab/tui/internal/hostwatch"
	"tflab/tui/internal/ui"
)

// Options say what to show.
type Options struct {
	Demo     *tutor.Demo
	Prompter *demo.Prompter
	Bookmark *demo.Bookmark
	// Home is where a class may be hosted.
	Home home.Dir
	// Self is the command line that runs this tflab again, for the shell.
	Self []string
	// Terminal is what an editor or a shell writes to, past any recording.
	Terminal *os.File
	Still    bool
}

// Screen gives a demo.
type Screen struct {
	Options
	steps []demo.Step
	// at is the step that the script stands on, and going the one on its way.
	at, going int
	slide     *demo.Slide
	// aside is set while the presenter is off the script.
	aside bool
	full  bool

	job     ui.Job
	started time.Time
	// typed is the command that the job is running, if any.
	typed string
	// early holds the keys that were pressed during the job.
	early []tea.KeyMsg

	scroll ui.Scroll
	atTop  bool
	player ui.Player

	room  room
	watch ui.Job
}

// shown ends a job. step is offScript for a break-out.
type shown struct {
	step  int
	slide *demo.Slide
	err   error
}

const offScript = -1

// blink is how long a job may take and still count as instant. Keys pressed during a longer one are
// dropped: an impatient second click must not skip output that the room has not seen.
const blink = 250 * time.Millisecond

// New makes the screen.
func New(opts Options) *Screen {
	return &Screen{Options: opts, steps: opts.Demo.Steps(), at: -1, room: room{course: opts.Demo.CourseID()}}
}

// Init implements ui.Screen.
func (s *Screen) Init() ui.Request {
	step, err := s.Bookmark.Step()
	s.slide = &demo.Slide{Step: s.steps[step]}
	requests := ui.Batch{s.goTo(step), s.watch.Start(s, "", hostwatch.Watch(s.Home)), s.fail(err)}
	if err != nil {
		s.Bookmark = nil
	} else if step > 0 {
		requests = append(requests, ui.Notice(fmt.Sprintf("This demo was left at step %d. Press `0` to start over.", step+1)))
	}
	if len(s.Demo.PassedOver) > 0 {
		requests = append(requests, ui.Notice(strings.Join(s.Demo.PassedOver, " ")))
	}
	return requests
}

// Close takes the demo's question off the learners' screens.
func (s *Screen) Close() error { return s.room.show(&demo.Slide{}) }

// fail keeps this machine's paths off the projector.
func (s *Screen) fail(err error) ui.Request { return ui.Fail(s.Demo.Veil(err)) }

func (s *Screen) tell(notice string, err error) ui.Request {
	if notice == "" {
		return s.fail(err)
	}
	return ui.Notice(notice)
}

func (s *Screen) goTo(step int) ui.Request {
	s.going = step
	return s.start(step, s.steps[step].Command, func(ctx context.Context) (*demo.Slide, error) { return s.Demo.Go(ctx, step) })
}

func (s *Screen) start(step int, typed string, work func(context.Context) (*demo.Slide, error)) ui.Request {
	s.started, s.typed, s.early = time.Now(), typed, nil
	return s.job.Start(s, "running", func(ctx context.Context, _ func(tea.Msg)) tea.Msg {
		slide, err := work(ctx)
		return shown{step, slide, err}
	})
}

// Update implements ui.Screen.
func (s *Screen) Update(msg tea.Msg) ui.Request {
	switch msg := msg.(type) {
	case shown:
		return s.show(msg)
	case hostwatch.Seen:
		return s.fail(s.room.see(msg))
	case returned:
		return s.comeBack(msg)
	case tea.KeyMsg:
		if ui.Pressed(msg, keyQuit) {
			return ui.Pop
		}
		if s.job.Running() {
			s.early = append(s.early, msg)
			return nil
		}
		return s.press(msg)
	}
	request, _ := s.player.Update(msg)
	return request
}

func (s *Screen) show(msg shown) ui.Request {
	if msg.err != nil {
		return ui.Fail(msg.err)
	}
	s.slide, s.aside, s.scroll, s.atTop, s.full = msg.slide, msg.step == offScript, ui.Scroll{}, true, false
	requests := ui.Batch{s.player.Load(s, s.slide.Timelines, s.Still)}
	if !s.aside {
		s.at = msg.step
		requests = append(requests, s.fail(s.Prompter.Cue(s.at, s.slide)), s.keepPlace(), s.fail(s.room.show(s.slide)))
	}
	if early := s.early; len(early) > 0 && time.Since(s.started) < blink {
		// They come back as messages, so that the slide is drawn, and its pages are counted, between them.
		requests = append(requests, s.replay(early))
	}
	return requests
}

// keepPlace gives up after its first error, which would otherwise be shown at every step.
func (s *Screen) keepPlace() ui.Request {
	if s.Bookmark == nil {
		return nil
	}
	err := s.Bookmark.Set(s.at)
	if err != nil {
		s.Bookmark = nil
	}
	return s.fail(err)
}

func (s *Screen) replay(keys []tea.KeyMsg) ui.Request {
	return new(ui.Job).Start(s, "", func(_ context.Context, send func(tea.Msg)) tea.Msg {
		for _, key := range keys {
			send(key)
			// This key may open another screen, which the keys after it were meant for.
			if !ui.Pressed(key, keyNext, keyBack, keySkip) {
				break
			}
		}
		return nil
	})
}

func (s *Screen) press(key tea.KeyMsg) ui.Request {
	switch {
	case ui.Pressed(key, keyNext) && s.scroll.More():
		s.scroll.Page()
	case ui.Pressed(key, keyBack) && !s.atTop:
		s.scroll.Update(tea.KeyMsg{Type: tea.KeyPgUp})
	case s.aside && ui.Pressed(key, keyNext, keyBack, keySkip, keyReturn):
		return ui.Batch{s.goTo(s.at), ui.Notice("Back on the script, with code, state and disk as it had them.")}
	case ui.Pressed(key, keyNext, keySkip) && s.at == len(s.steps)-1:
		return ui.Notice("That was the last step. `q` leaves.")
	case ui.Pressed(key, keyNext, keySkip):
		return s.goTo(s.at + 1)
	case ui.Pressed(key, keyBack) && s.at > 0:
		return s.goTo(s.at - 1)
	case ui.Pressed(key, keyAsk) && !s.aside:
		return s.tell(s.room.ask())
	case ui.Pressed(key, keySend):
		return s.tell(s.room.sendTo(s.slide.Step))
	case ui.Pressed(key, keyRestart):
		return s.goTo(0)
	case ui.Pressed(key, keyJump):
		return ui.Push(&jumper{demo: s, cursor: max(s.at, 0)})
	case ui.Pressed(key, keyFull):
		s.full, s.scroll = !s.full, ui.Scroll{}
	case ui.Pressed(key, keyPlay):
		request, _ := s.player.Update(tea.KeyMsg{Type: tea.KeySpace})
		return request
	case s.scroll.Update(key):
	default:
		if request, used := s.player.Update(key); used {
			return request
		}
		return s.breakOut(key)
	}
	return nil
}
