package engine

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"

	"golang.org/x/sys/windows"
)

// detach lets tflab interrupt the engine without interrupting itself.
func detach(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

func interrupt(p *os.Process) error {
	return windows.GenerateConsoleCtrlEvent(windows.CTRL_BREAK_EVENT, uint32(p.Pid))
}

func killGroup(int) {}

func killProviders(string, bool) {}

// On Windows, an engine whose tflab was killed runs to its end.
func guard(*exec.Cmd, ...string) (dismiss func()) { return func() {} }

// StateHolder reports whether a running engine has locked the state in dir.
// Windows doesn't say which process it is.
func StateHolder(dir string) (pid int, held bool) {
	_, err := os.ReadFile(filepath.Join(dir, StateFile))
	return 0, errors.Is(err, windows.ERROR_LOCK_VIOLATION)
}
