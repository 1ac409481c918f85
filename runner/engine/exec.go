package engine

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
	"time"
)

// Command is one run of the engine with free-form arguments, which terraform-exec has no call for.
type Command struct {
	Dir  string
	Args []string
	// Stdin, Stdout and Stderr are the null device when unset.
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// Scratch marks a throwaway folder: a cancelled run isn't given time to save its state.
	Scratch bool
	// Marker, if set, is a file that stays locked until the engine has ended, even if tflab is killed first.
	Marker string
}

// How long an interrupted engine has before it is killed.
const (
	workspaceGrace = 15 * time.Second
	scratchGrace   = time.Second
)

// Exec runs the engine and returns its exit code. Cancelling ctx interrupts the engine once,
// as Ctrl-C would, and waits for it.
func (r *Runner) Exec(ctx context.Context, c Command) (int, error) {
	cmd := exec.CommandContext(ctx, r.Path, c.Args...)
	cmd.Dir, cmd.Stdin = c.Dir, c.Stdin
	cmd.Cancel = func() error { return interrupt(cmd.Process) }
	cmd.WaitDelay = workspaceGrace
	for name, value := range r.env() {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	if c.Scratch {
		cmd.WaitDelay = scratchGrace
	}
	detach(cmd)

	var out pipes
	defer out.drain()
	var err error
	if cmd.Stdout, err = out.to(cmd, c.Stdout); err != nil {
		return 0, err
	}
	if cmd.Stderr = cmd.Stdout; c.Stderr != c.Stdout {
		if cmd.Stderr, err = out.to(cmd, c.Stderr); err != nil {
			return 0, err
		}
	}

	defer guard(cmd, filepath.Join(r.private, ownerFile), c.Marker)()
	err = cmd.Run()
	if cmd.Process != nil && (ctx.Err() != nil || !cmd.ProcessState.Exited()) {
		killGroup(cmd.Process.Pid) // its providers don't notice that it has gone
	}
	switch {
	case ctx.Err() != nil:
		return 0, context.Cause(ctx)
	case cmd.ProcessState == nil:
		return 0, fmt.Errorf("can't run %s: %w: `tflab doctor` names the fix", r.Name, err)
	case !cmd.ProcessState.Exited():
		return 0, fmt.Errorf("%s %w (%s)", r.Name, ErrKilled, cmd.ProcessState)
	}
	return cmd.ProcessState.ExitCode(), nil
}

// ErrKilled means that something else ended the engine.
var ErrKilled = errors.New("was killed before it finished")

// pipes carries the engine's output. The engine holds each pipe's reading end as well, so if
// tflab dies, its next line of output doesn't kill it with SIGPIPE before it has saved state.
type pipes struct {
	readers, writers []*os.File
	copying          sync.WaitGroup
}

func (p *pipes) to(cmd *exec.Cmd, w io.Writer) (io.Writer, error) {
	if _, isFile := w.(*os.File); isFile || w == nil || runtime.GOOS == "windows" {
		return w, nil
	}
	reader, writer, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	cmd.ExtraFiles = append(cmd.ExtraFiles, reader)
	p.readers, p.writers = append(p.readers, reader), append(p.writers, writer)
	p.copying.Go(func() {
		_, _ = io.Copy(w, reader)
		_, _ = io.Copy(io.Discard, reader)
	})
	return writer, nil
}

func (p *pipes) drain() {
	for _, w := range p.writers {
		w.Close()
	}
	p.copying.Wait()
	for _, r := range p.readers {
		r.Close()
	}
}

// Capture runs a command and reads its output: as events if it has -json, else as text.
func (r *Runner) Capture(ctx context.Context, c Command) (*Result, error) {
	var out cappedBuffer
	c.Stdout, c.Stderr = &out, &out
	code, err := r.Exec(ctx, c)
	if err != nil {
		return nil, err
	}
	result := parseOutput(out.buf.Bytes(), code)
	if c.Scratch {
		err = result.mishap(r.Name)
	}
	return result, err
}

// cappedBuffer drops what comes after maxOutput, so a runaway engine can't exhaust memory.
type cappedBuffer struct{ buf bytes.Buffer }

const maxOutput = 16 << 20

func (b *cappedBuffer) Write(p []byte) (int, error) {
	b.buf.Write(p[:min(len(p), maxOutput-b.buf.Len())])
	return len(p), nil
}
