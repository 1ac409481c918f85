package ui

import (
	"context"
	"time"

	tea "github.com/charmbracelet/bubbletea"
)

// Job is a slot for one piece of slow work at a time. Its zero value is idle.
// Starting it again cancels the earlier work and drops that work's messages, so a stale result never lands.
type Job struct {
	owner   Screen
	label   string
	run     int
	cancel  context.CancelFunc
	running bool
}

// Work runs off the update loop. It may send messages on the way, and returns its last.
// A message that is a Request goes to the app.
type Work func(ctx context.Context, send func(tea.Msg)) tea.Msg

type (
	jobStarted struct {
		job  *Job
		run  int
		work Work
	}
	jobSent struct {
		job  *Job
		run  int
		msg  tea.Msg
		last bool
	}
)

// Start begins work whose messages go to owner. With a label, the frame shows it as busy, and Ctrl-C cancels it.
func (j *Job) Start(owner Screen, label string, work Work) Request {
	j.Drop()
	j.owner, j.label, j.running = owner, label, true
	return jobStarted{j, j.run, work}
}

// Running reports whether the work's last message is still to come.
func (j *Job) Running() bool { return j.running }

// Cancel asks the work to stop. Its last message still comes.
func (j *Job) Cancel() {
	if j.cancel != nil {
		j.cancel()
	}
}

// Drop cancels the work, and nothing more is heard of it.
func (j *Job) Drop() {
	j.Cancel()
	j.run, j.running, j.cancel = j.run+1, false, nil
}

// After is work that gives a message after a pause.
func After(pause time.Duration, msg tea.Msg) Work {
	return func(ctx context.Context, _ func(tea.Msg)) tea.Msg {
		select {
		case <-time.After(pause):
			return msg
		case <-ctx.Done():
			return nil
		}
	}
}
