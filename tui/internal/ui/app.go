package ui

import (
	"cmp"
	"context"
	"io"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"tflab/internal/ascii"
)

// Overlay is a part of a program that is there on every screen.
type Overlay interface {
	// Screen's Body is drawn above the top screen's, and its Chrome's Keys work everywhere.
	Screen
	// Notices is asked after each message, for sentences to show.
	Notices() []string
}

// app is the Bubble Tea model: a stack of screens in a frame.
type app struct {
	ctx     context.Context
	send    func(tea.Msg)
	overlay Overlay
	stack   []Screen
	jobs    []*Job
	working sync.WaitGroup
	// childRunning is set while a child process has the terminal.
	childRunning atomic.Bool

	width, height int
	notices       []noticed
	spin          int
	spinning      bool
	view          string
	// bodyTop is the row at which the top screen's body starts, and hasMouse is set while the terminal reports the mouse.
	bodyTop  int
	hasMouse bool
}

type spun struct{}

// Run shows the screens, the last on top, until the user quits or ctx ends. overlay may be nil.
// It returns once every job has stopped, so an engine is never left in mid-write.
func Run(ctx context.Context, in io.Reader, out io.Writer, overlay Overlay, screens ...Screen) error {
	work, cancel := context.WithCancel(ctx)
	a := &app{ctx: work, overlay: overlay, stack: screens}
	// At the usual 60 frames a second, most of the time until a key shows would be the wait for a frame.
	program := tea.NewProgram(a, tea.WithAltScreen(), tea.WithFPS(120), tea.WithInput(in), tea.WithOutput(out), tea.WithoutSignalHandler())
	a.send = program.Send
	defer context.AfterFunc(ctx, program.Quit)()
	defer a.quitOnInterrupt(program)()
	_, err := program.Run()
	cancel()
	a.working.Wait()
	if ctx.Err() != nil {
		return nil
	}
	return err
}

func (a *app) Init() tea.Cmd {
	var requests Batch
	for _, s := range a.stack {
		requests = append(requests, s.Init())
	}
	if a.overlay != nil {
		requests = append(requests, a.overlay.Init())
	}
	return a.do(requests)
}

func (a *app) View() string { return a.view }

func (a *app) top() Screen { return a.stack[len(a.stack)-1] }

func (a *app) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	cmd := a.handle(msg)
	if a.overlay != nil {
		for _, text := range a.overlay.Notices() {
			a.notices = append(a.notices, noticed{text: text})
		}
	}
	a.jobs = slices.DeleteFunc(a.jobs, func(j *Job) bool { return !j.running })
	if a.busy() != nil && !a.spinning {
		a.spinning = true
		cmd = tea.Batch(cmd, tea.Tick(100*time.Millisecond, func(time.Time) tea.Msg { return spun{} }))
	}
	a.view = a.frame()
	if ascii.Needed() {
		a.view = ascii.Screen(a.view)
	}
	return a, tea.Batch(cmd, a.claimMouse())
}

func (a *app) handle(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		a.width, a.height = msg.Width, msg.Height
	case tea.KeyMsg:
		return a.pressAll(msg)
	case tea.MouseMsg:
		return a.do(a.point(msg))
	case keyChosen:
		return a.do(a.press(msg.key))
	case Batch:
		var cmds []tea.Cmd
		for _, request := range msg {
			cmds = append(cmds, a.do(request))
		}
		return tea.Batch(cmds...)
	case external:
		return tea.Exec(&childProcess{a, msg.cmd, msg.greeting}, func(err error) tea.Msg { return childEnded{msg.done(err)} })
	case childEnded:
		a.hasMouse = false // Bubble Tea let it go for the child, and doesn't take it back
		return a.handle(msg.result)
	case quit:
		return tea.Quit
	case spun:
		a.spin, a.spinning = a.spin+1, false
	case noticed:
		if !slices.Contains(a.notices, msg) {
			a.notices = append(a.notices, msg)
		}
	case pushed:
		a.stack = append(a.stack, msg.screen)
		return a.do(msg.screen.Init())
	case popped:
		if len(a.stack) == 1 {
			return tea.Quit
		}
		a.closeFrom(cmp.Or(slices.Index(a.stack, msg.to)+1, len(a.stack)-1))
		return a.do(a.top().Update(Resumed{}))
	case replaced:
		if msg.all {
			a.closeFrom(1)
		} else {
			a.closeFrom(len(a.stack) - 1)
		}
		return a.handle(pushed{msg.screen})
	case whenIdle:
		if i := slices.IndexFunc(a.jobs, func(j *Job) bool { return j.running && j.label != "" }); i >= 0 {
			return a.do(Notice("The screen that you came from is still at work (" + a.jobs[i].label + "). Try again when it is done."))
		}
		return a.do(msg.then())
	case whenOnTop:
		if a.top() == msg.screen {
			return a.do(msg.then())
		}
	case jobStarted:
		a.start(msg)
	case jobSent:
		if msg.run == msg.job.run {
			msg.job.running = !msg.last
			if request, ok := msg.msg.(Request); ok || msg.msg == nil {
				return a.do(request)
			}
			return a.do(msg.job.owner.Update(msg.msg))
		}
	default:
		return a.do(a.top().Update(msg))
	}
	return nil
}

func (a *app) do(request Request) tea.Cmd {
	if request == nil {
		return nil
	}
	return a.handle(request)
}

func (a *app) closeFrom(depth int) {
	for _, job := range a.jobs {
		if slices.Contains(a.stack[depth:], job.owner) {
			job.Drop()
		}
	}
	clear(a.stack[depth:])
	a.stack = a.stack[:depth]
}

func (a *app) start(msg jobStarted) {
	job := msg.job
	if msg.run != job.run {
		return
	}
	ctx, cancel := context.WithCancel(a.ctx)
	job.cancel = cancel
	if !slices.Contains(a.jobs, job) {
		a.jobs = append(a.jobs, job)
	}
	a.working.Go(func() {
		defer cancel()
		last := msg.work(ctx, func(m tea.Msg) { a.send(jobSent{job, msg.run, m, false}) })
		a.send(jobSent{job, msg.run, last, true})
	})
}

// busy is the top screen's job that has a label, if any is running.
func (a *app) busy() *Job {
	for _, job := range a.jobs {
		if job.running && job.label != "" && job.owner == a.top() {
			return job
		}
	}
	return nil
}
