//go:build unix

package engine

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"syscall"
	"time"
)

// guardScript reads the engine's process id, then waits for its input to end, which means that tflab has died.
// Linux's parent-death signal won't do: it can come once for each thread, and a second interrupt loses state.
const guardScript = `read pid || exit
read _
kill -s INT $pid
n=$1
while [ $n -gt 0 ] && kill -0 $pid; do sleep 0.1; n=$((n-1)); done
kill -s KILL -- -$pid`

// guard stops the engine as Ctrl-C would if tflab is killed. Without a shell, there is none.
type guard struct {
	cmd *exec.Cmd
	in  io.WriteCloser
}

// startGuard holds a shared lock on each marker file for as long as the guard lives.
func startGuard(grace time.Duration, markers ...string) guard {
	cmd := exec.Command("/bin/sh", "-c", guardScript, "tflab-guard", strconv.Itoa(int(grace/(100*time.Millisecond))))
	cmd.Dir, cmd.Env = "/", []string{"PATH=/usr/bin:/bin:" + os.Getenv("PATH")}
	detach(cmd)
	for _, marker := range markers {
		if f, err := os.OpenFile(marker, os.O_RDONLY|os.O_CREATE, 0o600); err == nil {
			defer f.Close()
			_ = syscall.Flock(int(f.Fd()), syscall.LOCK_SH)
			cmd.ExtraFiles = append(cmd.ExtraFiles, f)
		}
	}
	in, err := cmd.StdinPipe()
	if err != nil || cmd.Start() != nil {
		return guard{}
	}
	return guard{cmd, in}
}

func (g guard) watch(pid int) {
	if g.cmd != nil {
		fmt.Fprintln(g.in, pid)
	}
}

func (g guard) dismiss() {
	if g.cmd != nil {
		_ = g.cmd.Process.Kill()
		_ = g.cmd.Wait()
	}
}
