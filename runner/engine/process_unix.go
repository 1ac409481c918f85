//go:build unix

package engine

import (
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
)

// detach gives the engine a session of its own. It can still read the terminal, but a closed
// window can't kill it in mid-write, and Ctrl-C reaches it once: through tflab.
func detach(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }

func interrupt(p *os.Process) error { return p.Signal(os.Interrupt) }

func killGroup(leader int) { _ = syscall.Kill(-leader, syscall.SIGKILL) }

// StateHolder reports whether a running engine has locked the state in dir, and its process id
// if that is known. The lock-info file can't tell: it outlives a killed engine.
func StateHolder(dir string) (pid int, held bool) {
	f, err := os.OpenFile(filepath.Join(dir, StateFile), os.O_RDONLY|syscall.O_NONBLOCK|syscall.O_NOFOLLOW, 0)
	if err != nil {
		return 0, false
	}
	defer f.Close()
	lock := syscall.Flock_t{Type: syscall.F_WRLCK}
	if syscall.FcntlFlock(f.Fd(), syscall.F_GETLK, &lock) != nil || lock.Type == syscall.F_UNLCK {
		return 0, false
	}
	return int(lock.Pid), true
}
