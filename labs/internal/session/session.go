// Package session holds what one tflab process needs to run an engine: a scratch folder, and the runners.
package session

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/gofrs/flock"

	"tflab/labs/internal/script"
	"tflab/labs/internal/spec"
	"tflab/labs/internal/store"
	"tflab/runner/engine"
)

// Session is safe for concurrent use. It touches no disk until a stage is asked for.
type Session struct {
	Engine *engine.Engine
	parent string

	mu      sync.Mutex
	dir     string
	owner   *flock.Flock
	runners map[string]*engine.Runner
}

// New makes a session whose scratch folder will be inside parent.
func New(e *engine.Engine, parent string) *Session {
	return &Session{Engine: e, parent: parent, runners: map[string]*engine.Runner{}}
}

// Stage readies the engine for a lab, and starts its module registry if it has one. It has no baseline yet.
func (s *Session) Stage(lab *spec.Lab) (script.Stage, error) {
	if err := lab.Supports(s.Engine); err != nil {
		return script.Stage{}, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.dir == "" {
		if err := s.claim(); err != nil {
			return script.Stage{}, store.Explain(err)
		}
	}
	key := lab.Files.Sub("registry").Digest()
	if s.runners[key] == nil {
		runner, err := s.Engine.Start(lab.Registry())
		if err != nil {
			return script.Stage{}, err
		}
		s.runners[key] = runner
	}
	return script.Stage{Runner: s.runners[key], Scratch: s.dir, Lab: lab}, nil
}

// claim makes the scratch folder. Its lock, which the system drops when this process dies, shows that it is in use.
func (s *Session) claim() error {
	return store.Locked(filepath.Join(s.parent, "sweep"), func() error {
		for _, dir := range abandoned(s.parent) {
			_ = os.RemoveAll(dir)
		}
		dir, err := os.MkdirTemp(s.parent, prefix)
		if err != nil {
			return err
		}
		s.dir, s.owner = dir, flock.New(filepath.Join(dir, "owner"))
		return s.owner.Lock()
	})
}

const prefix = "run-"

// Abandoned lists the scratch folders of processes that were killed.
func Abandoned(parent string) (dirs []string) {
	if _, err := os.Stat(parent); err == nil {
		_ = store.Locked(filepath.Join(parent, "sweep"), func() error { dirs = abandoned(parent); return nil })
	}
	return dirs
}

func abandoned(parent string) []string {
	var dirs []string
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		if dir := filepath.Join(parent, entry.Name()); entry.IsDir() && strings.HasPrefix(entry.Name(), prefix) {
			owner := flock.New(filepath.Join(dir, "owner"))
			if free, _ := owner.TryLock(); free {
				dirs = append(dirs, dir)
			}
			_ = owner.Close()
		}
	}
	return dirs
}

// Close stops the registries and removes the scratch folder.
func (s *Session) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	var errs []error
	for _, runner := range s.runners {
		errs = append(errs, runner.Close())
	}
	if s.dir != "" {
		errs = append(errs, s.owner.Close(), os.RemoveAll(s.dir))
	}
	return errors.Join(errs...)
}
