package workspace

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"tflab/internal/owner"
	"tflab/internal/suggest"
	"tflab/labs/internal/filetree"
	"tflab/runner/engine"
)

const lockInfo = ".terraform.tfstate.lock.info"

// Read loads the workspace's files.
func (w *Workspace) Read() (filetree.Tree, error) {
	files, err := filetree.Read(w.Dir)
	if errors.Is(err, fs.ErrPermission) {
		if foreign, ok := owner.Find(w.Dir); ok {
			return nil, errors.New(foreign.Advice()) // not wrapped, since setting the folder aside is no cure
		}
	}
	if unreadable(err) {
		return nil, fmt.Errorf("in the workspace, %w. Move it out, or go back with `%s` or `%s`, "+
			"which both keep a copy of your files",
			err, suggest.Tflab("undo"), suggest.Tflab("reset"))
	}
	for name, state := range states(files) {
		if len(state.Data) == 0 && onlyLocked(filepath.Join(w.Dir, path.Dir(name))) {
			delete(files, name)
		}
	}
	return files, err
}

// states are the state files of whatever roots there are.
func states(files filetree.Tree) filetree.Tree {
	return files.Filter(func(name string) bool { return path.Base(name) == engine.StateFile && filetree.IsState(name) })
}

// unreadable reports whether a folder holds something that no snapshot can.
func unreadable(err error) bool {
	return errors.Is(err, filetree.ErrLimit) || errors.Is(err, fs.ErrPermission) || errors.Is(err, fs.ErrInvalid)
}

// onlyLocked spots the empty file that an engine makes, where there is no state yet, just to lock it.
func onlyLocked(dir string) bool {
	state, stateErr := os.Lstat(filepath.Join(dir, engine.StateFile))
	lock, lockErr := os.Lstat(filepath.Join(dir, lockInfo))
	_, backupErr := os.Lstat(filepath.Join(dir, engine.StateFile+".backup"))
	return stateErr == nil && lockErr == nil && backupErr != nil && !state.ModTime().After(lock.ModTime())
}

// ErrStateBusy means that the state could not be read whole.
var ErrStateBusy = errors.New("the state is still being written by Terraform. Nothing is wrong: check again when it has finished")

// ReadSettled is Read, waiting out an engine that is rewriting the state in place or, on Windows, has locked it.
func (w *Workspace) ReadSettled(ctx context.Context) (filetree.Tree, error) {
	return w.awaitWholeState(ctx, w.Read)
}

type reader func() (filetree.Tree, error)

func (w *Workspace) awaitWholeState(ctx context.Context, read reader) (files filetree.Tree, err error) {
	var last filetree.Tree
	settled := await(ctx, patience, func() bool {
		if files, err = read(); err != nil {
			return !errors.Is(err, engine.ErrStateLocked)
		}
		same, held := true, false
		for name, state := range states(files) {
			if _, stateErr := engine.ParseState(state.Data); stateErr != nil {
				// Read twice: the engine may have finished between the read and this look at its lock.
				_, locked := engine.StateHolder(filepath.Join(w.Dir, path.Dir(name)))
				same, held = same && last != nil && last.Agrees(files, name), held || locked
			}
		}
		if last = files; held {
			last = nil
		}
		return same && !held
	})
	if !settled {
		return nil, errors.Join(ctx.Err(), ErrStateBusy)
	}
	return files, err
}
