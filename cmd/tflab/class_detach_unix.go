//go:build !windows

package main

import "syscall"

// detached lets a child outlive the terminal and its Ctrl-C.
func detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }
