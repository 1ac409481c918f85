//go:build unix

package engine

import (
	"net"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

// killProviders ends the providers that listen in a runner's own folder: all, or those whose engine has gone.
// A provider never notices that by itself.
func killProviders(private string, all bool) {
	entries, _ := os.ReadDir(private)
	for _, entry := range entries {
		if entry.Type()&os.ModeSocket == 0 || !strings.HasPrefix(entry.Name(), "plugin") {
			continue
		}
		pid := listener(filepath.Join(private, entry.Name()))
		if pid <= 1 {
			continue
		}
		// Each engine leads a process group.
		if engine, err := syscall.Getpgid(pid); err == nil && (all || syscall.Kill(engine, 0) == syscall.ESRCH) {
			_ = syscall.Kill(pid, syscall.SIGKILL)
		}
	}
}

func listener(socket string) (pid int) {
	conn, err := net.DialTimeout("unix", socket, time.Second)
	if err != nil {
		return 0
	}
	defer conn.Close()
	if raw, err := conn.(*net.UnixConn).SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { pid = peerPID(int(fd)) })
	}
	return pid
}
