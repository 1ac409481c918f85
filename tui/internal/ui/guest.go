package ui

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"syscall"

	tea "github.com/charmbracelet/bubbletea"
)

// guest is a program that has the terminal for a while. It is hung up on when tflab is told to stop.
type guest struct {
	app      *app
	cmd      *exec.Cmd
	greeting string
}

// A stream that the command already has is kept.
func (g *guest) SetStdin(r io.Reader)  { g.cmd.Stdin = cmp.Or(g.cmd.Stdin, r) }
func (g *guest) SetStdout(w io.Writer) { g.cmd.Stdout = cmp.Or(g.cmd.Stdout, w) }
func (g *guest) SetStderr(w io.Writer) { g.cmd.Stderr = cmp.Or(g.cmd.Stderr, w) }

func (g *guest) Run() error {
	g.app.hosting.Store(true)
	defer g.app.hosting.Store(false)
	if g.greeting != "" {
		fmt.Fprintln(g.cmd.Stdout, g.greeting)
	}
	if err := g.cmd.Start(); err != nil {
		return err
	}
	defer context.AfterFunc(g.app.ctx, func() { _ = g.cmd.Process.Signal(syscall.SIGHUP) })()
	return g.cmd.Wait()
}

// quitOnInterrupt stands in for Bubble Tea's signal handler, which deadlocks when a signal
// also ends Run's context. A Ctrl-C typed at a guest is the guest's alone.
func (a *app) quitOnInterrupt(program *tea.Program) (stop func()) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt)
	go func() {
		for range signals {
			if !a.hosting.Load() {
				program.Quit()
			}
		}
	}()
	return func() { signal.Stop(signals); close(signals) }
}
