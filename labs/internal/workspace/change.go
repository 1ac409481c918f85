package workspace

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"

	"tflab/labs/internal/filetree"
	"tflab/runner/engine"
)

// patience is how long a change waits for another to end.
const patience = 3 * time.Second

// Change runs an engine command that may change state, as one step of undo.
// run is given the files as they are.
func (w *Workspace) Change(ctx context.Context, label string, run func(filetree.Tree) error) error {
	return w.locked(ctx, patience, func(h *history) error {
		files, err := w.Read()
		if err != nil {
			return err
		}
		n, err := w.snapshot(h, files, label)
		if err != nil {
			return err
		}
		h.Pending = &pending{Label: label, Running: true, From: n}
		if err := w.save(h); err != nil {
			return err
		}
		return errors.Join(run(files), w.settle(h))
	})
}

// settle closes an engine command's step, however the command ended.
func (w *Workspace) settle(h *history) error {
	p := h.Pending
	before, beforeErr := filetree.Load(w.snapshotFile(p.From))
	after, afterErr := w.Read()
	if beforeErr == nil && afterErr == nil {
		if err := w.mendState(h, before, after); err != nil {
			return err
		}
	}
	unchanged := beforeErr == nil && afterErr == nil && !slices.ContainsFunc(before.Changed(after), func(name string) bool {
		return !filetree.IsState(name) || path.Ext(name) != ".backup"
	})
	if unchanged {
		h.Snapshots = slices.DeleteFunc(h.Snapshots, func(s Snapshot) bool { return s.Number == p.From })
	} else {
		h.Undo, h.Redo = append(h.Undo, step{p.From, p.Label}), nil
	}
	h.Pending = nil
	err := w.save(h)
	if unchanged && err == nil {
		_ = os.Remove(w.snapshotFile(p.From))
	}
	return err
}

// mendState puts back the state from before a command that died while rewriting it, on disk and in after.
func (w *Workspace) mendState(h *history, before, after filetree.Tree) error {
	state, present := after[engine.StateFile]
	if _, err := engine.ParseState(state.Data); err == nil || !present || before.Agrees(after, engine.StateFile) {
		return nil
	}
	if len(state.Data) > 0 {
		if _, err := w.snapshot(h, after, "mending the state"); err != nil {
			return err
		}
	}
	mended := after.Take(before, func(name string) bool { return name == engine.StateFile })
	if err := filetree.Sync(w.Dir, after, mended, filetree.Atomic(w.Records)); err != nil {
		return err
	}
	delete(after, engine.StateFile)
	if state, had := before[engine.StateFile]; had {
		after[engine.StateFile] = state
		w.notify("the engine stopped while writing its state, so the state from before is back. Files on disk may be ahead of it: undo puts those back too")
	}
	return nil
}

// recover finishes what a killed tflab began.
func (w *Workspace) recover(ctx context.Context, h *history) error {
	p := h.Pending
	if !p.Running {
		w.notify(fmt.Sprintf("the last %s was interrupted, and has now been finished", p.Label))
		return w.finishMove(h)
	}
	// Its engine may still be saving state.
	if err := w.awaitEngine(ctx, 20*time.Second); err != nil {
		return err
	}
	_ = os.Remove(filepath.Join(w.Dir, ".terraform.tfstate.lock.info"))
	w.notify(fmt.Sprintf("`%s` was interrupted. Your edits are kept. A plan shows what is left to do, and undo takes back whatever it changed", p.Label))
	return w.settle(h)
}

func (w *Workspace) awaitEngine(ctx context.Context, patience time.Duration) error {
	var pid int
	if await(ctx, patience, func() (free bool) { holder, held := engine.StateHolder(w.Dir); pid = holder; return !held }) {
		return nil
	}
	if pid > 0 {
		return fmt.Errorf("%w (it is process %d)", ErrBusy, pid)
	}
	return ErrBusy
}

// ErrStateBusy means that the state could not be read whole.
var ErrStateBusy = errors.New("the state is being written by a running engine. Nothing is wrong: check again when it has finished")

// ReadSettled is Read, waiting out an engine that is rewriting the state in place.
func (w *Workspace) ReadSettled(ctx context.Context) (files filetree.Tree, err error) {
	var last filetree.Tree
	settled := await(ctx, patience, func() bool {
		if files, err = w.Read(); err != nil {
			return true
		}
		state, present := files[engine.StateFile]
		if _, stateErr := engine.ParseState(state.Data); stateErr == nil || !present {
			return true
		}
		// Read twice: the engine may have finished between the read and this look at its lock.
		_, held := engine.StateHolder(w.Dir)
		same := last != nil && last.Agrees(files, engine.StateFile)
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
