package ui

import (
	"context"
	"fmt"
	"io"
	"os/exec"
	"syscall"
)

// guest is a program that has the terminal for a while. It is hung up on when tflab is told to stop.
type guest struct {
	ctx      context.Context
	cmd      *exec.Cmd
	greeting string
}

func (g *guest) SetStdin(r io.Reader)  { g.cmd.Stdin = r }
func (g *guest) SetStdout(w io.Writer) { g.cmd.Stdout = w }
func (g *guest) SetStderr(w io.Writer) { g.cmd.Stderr = w }

func (g *guest) Run() error {
	if g.greeting != "" {
		fmt.Fprintln(g.cmd.Stdout, g.greeting)
	}
	if err := g.cmd.Start(); err != nil {
		return err
	}
	defer context.AfterFunc(g.ctx, func() { _ = g.cmd.Process.Signal(syscall.SIGHUP) })()
	return g.cmd.Wait()
}
