// Package vterm runs a program on an emulated terminal that answers no query, for tests and pictures.
package vterm

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/creack/pty"
	"github.com/hinshun/vt10x"
)

// Keys that have no letter.
const (
	Enter  = "\r"
	Escape = "\x1b"
	Down   = "\x1b[B"
	Right  = "\x1b[C"
	CtrlC  = "\x03"
)

// patience is far more than any screen needs, so that a busy machine fails nothing.
const patience = 60 * time.Second

// Terminal is a running program and its screen.
type Terminal struct {
	vt10x.Terminal
	Cmd   *exec.Cmd
	pty   *os.File
	ended chan struct{}
}

// Start runs the command. If record is not nil, it gets every byte that the program writes.
func Start(cmd *exec.Cmd, columns, rows int, record io.Writer) (*Terminal, error) {
	f, err := pty.StartWithSize(cmd, &pty.Winsize{Cols: uint16(columns), Rows: uint16(rows)})
	if err != nil {
		return nil, err
	}
	t := &Terminal{Terminal: vt10x.New(vt10x.WithSize(columns, rows)), Cmd: cmd, pty: f, ended: make(chan struct{})}
	var output io.Reader = f
	if record != nil {
		output = io.TeeReader(f, record)
	}
	go func() {
		defer close(t.ended)
		for reader := bufio.NewReader(output); t.Parse(reader) == nil; {
		}
	}()
	return t, nil
}

// Type sends keys.
func (t *Terminal) Type(keys string) error {
	_, err := t.pty.WriteString(keys)
	return err
}

// SetSize resizes the window.
func (t *Terminal) SetSize(columns, rows int) error {
	t.Resize(columns, rows)
	return pty.Setsize(t.pty, &pty.Winsize{Cols: uint16(columns), Rows: uint16(rows)})
}

// Await returns once the screen shows every phrase, however it is wrapped, and no phrase that starts with "!".
func (t *Terminal) Await(phrases ...string) error {
	for deadline := time.Now().Add(patience); ; time.Sleep(2 * time.Millisecond) {
		screen, met := strings.Join(strings.Fields(t.String()), " "), true
		for _, phrase := range phrases {
			phrase, unwanted := strings.CutPrefix(phrase, "!")
			met = met && strings.Contains(screen, phrase) != unwanted
		}
		if met {
			return nil
		}
		if time.Now().After(deadline) {
			return fmt.Errorf("the screen never showed %q:\n%s", phrases, t)
		}
	}
}

// Wait returns once the program has exited and all that it wrote has been read.
func (t *Terminal) Wait() error {
	defer time.AfterFunc(patience, func() { _ = t.Cmd.Process.Kill() }).Stop()
	err := t.Cmd.Wait()
	<-t.ended
	return err
}

// Close ends the program, if it is still running.
func (t *Terminal) Close() {
	if t.Cmd.ProcessState == nil {
		_ = t.Cmd.Process.Kill()
		_ = t.Cmd.Wait()
	}
	_ = t.pty.Close()
}
