// Package home names the one folder in which tflab keeps everything.
package home

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
)

// Dir is tflab's home, as an absolute path. It may not exist yet.
type Dir string

// Find returns TFLAB_HOME, else the platform's data folder.
func Find() (Dir, error) {
	dir := os.Getenv("TFLAB_HOME")
	if dir == "" {
		data, err := dataDir()
		if err != nil {
			return "", fmt.Errorf("no folder to keep your work in (%w): set TFLAB_HOME to one", err)
		}
		dir = filepath.Join(data, "tflab")
	}
	dir, err := filepath.Abs(dir)
	return Dir(dir), err
}

func dataDir() (string, error) {
	switch runtime.GOOS {
	case "windows":
		return os.UserCacheDir() // %LocalAppData%, which doesn't roam
	case "darwin":
		return os.UserConfigDir()
	}
	if dir := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(dir) {
		return dir, nil
	}
	user, err := os.UserHomeDir()
	return filepath.Join(user, ".local", "share"), err
}

// Tools holds the engines and the providers.
func (d Dir) Tools() string { return filepath.Join(string(d), "tools") }

// Class holds class memberships and a host's records.
func (d Dir) Class() string { return filepath.Join(string(d), "class") }

// Scratch holds throwaway workspaces. Nothing in it outlives the process that made it.
func (d Dir) Scratch() string { return filepath.Join(string(d), "scratch") }

// Added holds the pack of each course that was added.
func (d Dir) Added() string { return filepath.Join(string(d), "added") }

// Course holds the progress, the workspaces and the snapshots of one course.
func (d Dir) Course(id string) string { return filepath.Join(string(d), "courses", id) }
