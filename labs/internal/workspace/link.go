package workspace

import (
	"os"
	"path"
	"path/filepath"
	"slices"

	"tflab/labs/internal/facts"
	"tflab/labs/internal/store"
	"tflab/runner/engine"
)

// Roots are the workspace's root modules, as its baseline has them.
func (w *Workspace) Roots() facts.Roots {
	baseline, _ := w.Baseline(w.Origin()) // a check reports a damaged one
	return facts.RootsOf(baseline)
}

// Uninitialised lists the roots whose providers' folder has been deleted.
func (w *Workspace) Uninitialised() facts.Roots { return slices.DeleteFunc(w.Roots(), w.initialised) }

func (w *Workspace) initialised(root facts.Root) bool {
	dirs := []string{root.Path(path.Dir(engine.ProvidersDir)), root.Path(engine.ProvidersDir)}
	if root != facts.DefaultRoot {
		dirs = append(dirs, string(root))
	}
	return !slices.ContainsFunc(dirs, func(dir string) bool {
		info, err := os.Lstat(filepath.Join(w.Dir, dir))
		return err != nil || !info.IsDir() // nor does a link count, since Link would write through it
	})
}

// Link points each root at this engine's providers, wherever the home is now.
// A root that needs an init is left needing it.
func (w *Workspace) Link(e *engine.Engine) error {
	for _, root := range w.Roots() {
		if !w.initialised(root) {
			continue
		}
		dir := filepath.Join(w.Dir, root.Name())
		state, lock := w.readSmall(root.Path(engine.StateFile)), w.readSmall(root.Path(engine.LockFile))
		if !e.LockFits(lock, state) {
			if err := store.WriteFile(filepath.Join(dir, engine.LockFile), e.Lock(state, true), 0o644); err != nil {
				return err
			}
		}
		if err := e.Link(dir, state); err != nil {
			return store.Explain(err)
		}
	}
	return nil
}

// readSmall gives nothing for a file that is missing, or not a plain one of a sane size.
func (w *Workspace) readSmall(name string) []byte {
	path := filepath.Join(w.Dir, name)
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() || info.Size() > 16<<20 {
		return nil
	}
	data, _ := os.ReadFile(path)
	return data
}
