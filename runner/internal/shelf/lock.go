package shelf

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// Writer is the right to change a shelf. One process has it at a time, and loses it by dying.
type Writer struct {
	Shelf
	// Scratch is a folder on the shelf's disk that goes when the Writer is closed.
	Scratch string
	lock    *flock.Flock
}

func (s Shelf) staging() string { return s.path("staging") }

// Lock takes the shelf, and clears away what killed set-ups left. It calls waiting if it has to wait.
func (s Shelf) Lock(ctx context.Context, waiting func()) (*Writer, error) {
	if err := os.MkdirAll(s.staging(), 0o755); err != nil {
		return nil, err
	}
	lock := flock.New(s.path("lock"))
	held, err := lock.TryLock()
	if err == nil && !held {
		waiting()
		_, err = lock.TryLockContext(ctx, 50*time.Millisecond)
	}
	if err != nil {
		return nil, err
	}
	for _, path := range s.staged() {
		_ = os.RemoveAll(path) // a killed set-up's child may still be writing there
	}
	scratch, err := os.MkdirTemp(s.staging(), "")
	if err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	return &Writer{s, scratch, lock}, nil
}

// Close gives the shelf back.
func (w *Writer) Close() error { return errors.Join(os.RemoveAll(w.Scratch), w.lock.Close()) }

// Leftovers calls each for everything that killed set-ups left. While a set-up runs, there is nothing.
func (s Shelf) Leftovers(each func(path string) error) error {
	if len(s.staged()) == 0 {
		return nil
	}
	lock := flock.New(s.path("lock"))
	if held, err := lock.TryLock(); err != nil || !held {
		return err
	}
	defer lock.Close()
	for _, path := range s.staged() {
		if err := each(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

func (s Shelf) staged() []string {
	entries, _ := os.ReadDir(s.staging())
	var paths []string
	for _, entry := range entries {
		paths = append(paths, filepath.Join(s.staging(), entry.Name()))
	}
	return paths
}
