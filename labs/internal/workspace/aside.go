package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"tflab/labs/internal/filetree"
	"tflab/labs/internal/store"
)

// Files that no snapshot can hold are set aside before a move. The workspace's folder may be a link or a mount point,
// so it stays where it is, and every rename that has to succeed is inside it.

// KeptMark follows the lab's id in the name of a workspace that was set aside.
const KeptMark = ".kept-"

// replacement holds the files that are to take the place of those set aside.
func (w *Workspace) replacement() string { return filepath.Join(w.Dir, ".tflab-new.tmp") }

// gathering holds the old files until all of them are there. Then it is renamed to kept.
func (w *Workspace) gathering(p *pending) string { return w.kept(p) + ".part" }

func (w *Workspace) kept(p *pending) string {
	return filepath.Join(w.Dir, filetree.KeptPrefix+p.SetAside)
}

func (w *Workspace) draftReplacement(files filetree.Tree) error {
	unlock(w.Dir)
	if err := os.RemoveAll(w.replacement()); err != nil {
		return store.Explain(err)
	}
	if err := fill(w.replacement(), nil, files, filetree.Atomic); err != nil {
		return errors.Join(err, os.RemoveAll(w.replacement()))
	}
	return nil
}

// setAside swaps the workspace's files for the replacement. It can be run again after a kill.
func (w *Workspace) setAside(p *pending) error {
	if exists(w.replacement()) && !exists(w.kept(p)) {
		if err := w.gather(p); err != nil {
			return errors.Join(store.Explain(err), os.RemoveAll(w.replacement()))
		}
	}
	if exists(w.replacement()) {
		if err := moveEntries(w.replacement(), w.Dir); err != nil {
			return store.Explain(err)
		}
		_ = os.RemoveAll(w.replacement()) // all that it can still hold is what the learner has written anew
	}
	kept := w.Dir + KeptMark + p.SetAside
	if !exists(kept) && os.Rename(w.kept(p), kept) != nil {
		kept = w.kept(p) // the folder above is on another file system
	}
	w.notify(fmt.Sprintf("the workspace could not be saved in a snapshot, so neither undo nor redo will bring back "+
		"what it held before the %s. All of it is kept in %s", p.Label, kept))
	return nil
}

// gather moves all of the old files to the kept folder, or none.
func (w *Workspace) gather(p *pending) error {
	err := os.MkdirAll(w.gathering(p), 0o755)
	if err != nil {
		return err
	}
	if err = moveEntries(w.Dir, w.gathering(p)); err == nil {
		err = os.Rename(w.gathering(p), w.kept(p))
	}
	if err != nil {
		return errors.Join(err, moveEntries(w.gathering(p), w.Dir), os.Remove(w.gathering(p)))
	}
	return nil
}

// moveEntries renames what one folder holds into another. It overwrites nothing, and leaves what tflab ignores.
func moveEntries(from, to string) error {
	entries, err := os.ReadDir(from)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		source, target := filepath.Join(from, entry.Name()), filepath.Join(to, entry.Name())
		if filetree.Ignored(entry.Name()) || exists(target) {
			continue
		}
		if entry.IsDir() {
			unlock(source)
		}
		if err := os.Rename(source, target); err != nil {
			return err
		}
	}
	return nil
}

// unlock gives a folder's owner the rights that are needed to move it or what it holds.
func unlock(dir string) {
	if info, err := os.Stat(dir); err == nil && info.Mode().Perm()&0o700 != 0o700 {
		_ = os.Chmod(dir, info.Mode()|0o700) // if this fails, the rename says why
	}
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return !errors.Is(err, fs.ErrNotExist)
}
