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

	"github.com/gofrs/flock"

	"tflab/internal/atomicfile"
	"tflab/labs/internal/facts"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/journal"
	"tflab/runner/engine"
)

// patience is how long a change waits for another to end.
const patience = 3 * time.Second

// Change runs an engine command that may change state, as one step of undo.
// run is given the files as they are, and returns what the engine printed, for the journal.
func (w *Workspace) Change(ctx context.Context, label string, root facts.Root, run func(filetree.Tree) (string, error)) error {
	return w.locked(ctx, patience, func(h *history) error {
		files, err := w.Read()
		if err != nil {
			return err
		}
		n, err := w.snapshot(h, files, label)
		if err != nil {
			return err
		}
		h.Pending = &pending{Label: label, Running: true, From: n, Root: root}
		if err := w.save(h); err != nil {
			return err
		}
		output, err := run(files)
		if errors.Is(err, engine.ErrKilled) {
			err = fmt.Errorf("%w. %s", err, afterInterruption)
		} else if errors.Is(err, context.Canceled) {
			w.notify(fmt.Sprintf("`%s` was stopped. %s", label, afterInterruption))
		}
		return errors.Join(err, w.settle(h, journal.Command{Output: output, OutputLost: err != nil && output == ""}))
	})
}

const afterInterruption = "Your edits are kept. A plan shows what is left to do, and undo reverts whatever the command changed"

// Marker is for the engine.Command of a Change. By it, the run after a kill knows when that engine has ended.
func (w *Workspace) Marker() string { return filepath.Join(w.Records, "engine.lock") }

// settle closes an engine command's step, however the command ended.
func (w *Workspace) settle(h *history, ran journal.Command) error {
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
	if !unchanged && beforeErr == nil && afterErr == nil {
		ran.Step, ran.Name, ran.Before, ran.After = p.From, p.Label, facts.At(p.Root, before), facts.At(p.Root, after)
		h.record(journal.Record(ran))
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
	file := h.Pending.Root.Path(engine.StateFile)
	state, present := after[file]
	if _, err := engine.ParseState(state.Data); err == nil || !present || before.Agrees(after, file) {
		return nil
	}
	if len(state.Data) > 0 {
		if _, err := w.snapshot(h, after, Mending); err != nil {
			return err
		}
	}
	mended := after.Take(before, func(name string) bool { return name == file })
	if err := filetree.Sync(w.Dir, after, mended, filetree.Atomic); err != nil {
		return err
	}
	delete(after, file)
	if state, had := before[file]; had {
		after[file] = state
		w.notify("Terraform stopped while writing its state, so tflab restored the previous state. Files on disk may be newer than that state. Undo restores them too")
	}
	return nil
}

// recover finishes what a killed tflab began.
func (w *Workspace) recover(ctx context.Context, h *history) error {
	p := h.Pending
	if !w.Exists() {
		h.Pending = nil // Open makes the folder again, and says so
		return w.save(h)
	}
	atomicfile.RemoveLeftovers(w.Dir)
	if !p.Running {
		w.notify(fmt.Sprintf("the last %s was interrupted, and has now been finished", p.Label))
		return w.endMove(h, w.putBack(h))
	}
	// Its engine may still be saving state.
	if err := w.awaitEngine(ctx, time.Minute); err != nil {
		return err
	}
	_ = os.Remove(filepath.Join(w.Dir, p.Root.Path(lockInfo)))
	w.notify(fmt.Sprintf("`%s` was interrupted. %s", p.Label, afterInterruption))
	return w.settle(h, journal.Command{OutputLost: true})
}

func (w *Workspace) awaitEngine(ctx context.Context, patience time.Duration) error {
	marker := flock.New(w.Marker())
	defer marker.Close()
	var pid int
	roots := w.Roots()
	if await(ctx, patience, func() bool {
		held := slices.ContainsFunc(roots, func(root facts.Root) (held bool) {
			pid, held = engine.StateHolder(filepath.Join(w.Dir, root.Name()))
			return held
		})
		free, err := marker.TryLock()
		return !held && (free || err != nil)
	}) {
		return nil
	}
	if pid > 0 {
		return fmt.Errorf("%w (it is process %d)", ErrBusy, pid)
	}
	return ErrBusy
}
