package ui

import (
	"context"
	"errors"
	"os/exec"

	tea "github.com/charmbracelet/bubbletea"
)

// Request is what a screen asks of the app, or nil. Unlike a tea.Cmd it takes effect
// before the next key is read, so typing ahead always reaches the right screen.
type Request interface{ request() }

// Batch is several requests, done in order.
type Batch []Request

type (
	pushed   struct{ screen Screen }
	popped   struct{ to Screen }
	quit     struct{}
	replaced struct {
		screen Screen
		all    bool
	}
	noticed struct {
		text   string
		broken bool
	}
	external struct {
		cmd      *exec.Cmd
		greeting string
		done     tea.ExecCallback
	}
	whenIdle  struct{ then func() Request }
	whenOnTop struct {
		screen Screen
		then   func() Request
	}
	childEnded struct{ result tea.Msg }
	keyChosen  struct{ key tea.KeyMsg }
)

func (Batch) request()      {}
func (pushed) request()     {}
func (popped) request()     {}
func (quit) request()       {}
func (replaced) request()   {}
func (noticed) request()    {}
func (external) request()   {}
func (keyChosen) request()  {}
func (whenIdle) request()   {}
func (whenOnTop) request()  {}
func (jobStarted) request() {}

var (
	// Pop closes the top screen, and cancels its jobs. Closing the last one quits.
	Pop Request = popped{}
	// Quit ends the program.
	Quit Request = quit{}
)

// Push shows a screen above the current one.
func Push(s Screen) Request { return pushed{s} }

// PopTo closes every screen above s.
func PopTo(s Screen) Request { return popped{s} }

// Replace shows a screen in place of the top one.
func Replace(s Screen) Request { return replaced{screen: s} }

// Open closes all but the first screen, and shows s above that.
func Open(s Screen) Request { return replaced{screen: s, all: true} }

// IfIdle does a request that closes other screens, unless one of them is at work. Closing it could interrupt an apply.
func IfIdle(then func() Request) Request { return whenIdle{then} }

// Exec hands the terminal to a program. The top screen then gets the message that done gives.
func Exec(cmd *exec.Cmd, done tea.ExecCallback) Request { return external{cmd, "", done} }

// ExecWith is Exec, after a line that says where the user now is.
func ExecWith(cmd *exec.Cmd, greeting string, done tea.ExecCallback) Request {
	return external{cmd, greeting, done}
}

// Notice shows a sentence above the body until the next key.
func Notice(text string) Request { return noticed{text: text} }

// Fail is Notice for something that tflab could not do. It does nothing for nil.
func Fail(err error) Request {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, context.Canceled):
		return Notice("Cancelled.")
	}
	return noticed{text: err.Error(), broken: true}
}

// IfOnTop does a request that acts on the top screen, unless another has been opened above s.
func IfOnTop(s Screen, then func() Request) Request { return whenOnTop{s, then} }
