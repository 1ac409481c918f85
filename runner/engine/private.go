package engine

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/gofrs/flock"
)

const (
	privatePrefix = "tflab-"
	// ownerFile is locked for as long as the runner, or an engine that outlived it, needs the folder.
	ownerFile = "tflab.owner"
)

// privateDir holds the providers' sockets, whose paths can't be longer than about 100 bytes.
func privateDir() (string, error) {
	parent, err := filepath.Abs(os.TempDir())
	if err != nil {
		return "", err
	}
	parents := []string{parent, "/tmp"}
	if runtime.GOOS == "windows" {
		parents = parents[:1]
	} else if len(parent) > 50 {
		parents = []string{"/tmp", parent}
	}
	var dir string
	for _, parent := range parents {
		if dir, err = os.MkdirTemp(parent, privatePrefix); err == nil {
			break
		}
	}
	return dir, err
}

// TempDir is the runner's own folder. If its process is killed, Sweep clears that away.
func (r *Runner) TempDir() string { return r.private }

// Sweep ends the providers that a killed Runner left running, and removes its TempDir. It reports false,
// and does nothing, while the folder is in use. It leaves alone any folder that no Runner made.
func Sweep(dir string) (done bool) {
	if !strings.HasPrefix(filepath.Base(dir), privatePrefix) {
		return true
	}
	owner := flock.New(filepath.Join(dir, ownerFile), flock.SetFlag(os.O_RDONLY))
	free, err := owner.TryLock()
	_ = owner.Close()
	if !free {
		return errors.Is(err, fs.ErrNotExist)
	}
	killProviders(dir, true)
	_ = os.RemoveAll(dir)
	return true
}
