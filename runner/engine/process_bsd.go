//go:build unix && !linux

package engine

import "syscall"

// Elsewhere than on Linux, an engine whose tflab was killed runs to its end.
func interruptOnParentDeath(*syscall.SysProcAttr) {}
