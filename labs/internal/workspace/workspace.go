// Package workspace keeps a learner's folder for one lab, and the snapshots that undo returns to.
// docs/storage.md describes the files.
package workspace

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"tflab/internal/suggest"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/safetext"
	"tflab/labs/internal/store"
)

// Workspace is one lab's folder. It may not exist yet.
type Workspace struct {
	Dir string
	// Records holds the baseline and the snapshots, out of the learner's way.
	Records string
	// DidSetAside is set once a move has found files that no snapshot can hold, so that no step leads back to them.
	DidSetAside bool
	// notify tells the learner of something that was mended.
	notify func(string)
}

// At names the workspace of a lab, under a course's folder in the home.
func At(courseDir, lab string, notify func(string)) *Workspace {
	return &Workspace{
		Dir: filepath.Join(courseDir, "workspaces", lab), Records: filepath.Join(courseDir, "records", lab),
		notify: func(text string) { notify(lab + ": " + safetext.Text(text)) },
	}
}

// Start is what a workspace begins from.
type Start struct {
	Baseline filetree.Tree
	// Lab is the lab's own files, which go on grading this workspace when an upgrade changes them.
	Lab       filetree.Tree
	LabDigest string
}

// Origin names a stored Start.
type Origin struct {
	ID        string `json:"id"`
	LabDigest string `json:"lab_digest"`
}

// Open makes the workspace if there is none, and finishes whatever a killed tflab left undone.
// It takes no lock when all is well, so it works beside a running apply.
func (w *Workspace) Open(ctx context.Context, setUp func() (Start, error)) (Origin, error) {
	h, err := w.readHistory()
	if err == nil && w.Exists() && !h.Unborn {
		if h.Pending == nil {
			return h.Origin, nil
		}
		if h.Pending.Running {
			err := w.locked(ctx, 0, func(*history) error { return nil })
			if errors.Is(err, ErrBusy) {
				err = nil // its tflab is alive
			}
			return h.Origin, err
		}
	}
	err = w.locked(ctx, time.Minute, func(current *history) error {
		h = current
		return w.create(ctx, h, setUp)
	})
	return h.Origin, err
}

func (w *Workspace) create(ctx context.Context, h *history, setUp func() (Start, error)) error {
	if h.Origin.ID != "" && w.Exists() && !h.Unborn {
		return nil
	}
	if err := w.brokenLink(); err != nil {
		return err
	}
	// This file outlives create only if tflab is killed.
	starting := filepath.Join(w.Records, "starting")
	if _, err := os.Stat(starting); err == nil {
		w.notify("tflab was interrupted while it created the workspace, and is creating it again")
	} else if err := os.WriteFile(starting, nil, 0o600); err != nil {
		return store.Explain(err)
	}
	defer os.Remove(starting)
	if h.Origin.ID == "" {
		origin, err := w.keep(setUp)
		if err != nil {
			return err
		}
		h.Origin, h.Unborn = origin, !w.Exists()
		for i := range h.Snapshots {
			h.Snapshots[i].Origin = origin
		}
		if err := w.save(h); err != nil {
			return err
		}
		if w.isEmpty() { // a mount point, or a link's target, that was made ready for it
			_, _, _, err := w.move(ctx, h, "start", Snapshot{Origin: origin}, func(int) {})
			return err
		}
		if !h.Unborn {
			w.notify("tflab had no record of how this workspace began. Your files are untouched, but they can't pass until you run `" +
				suggest.Tflab("reset") + "`, which undo can revert")
		}
	}
	if w.Exists() {
		h.Unborn = false
		return w.save(h)
	}
	if !h.Unborn {
		w.notify("the workspace's folder was gone, so it is back at the start. `" +
			suggest.Tflab("history") + "` lists the snapshots of the old one")
	}
	return w.lay(h)
}

// brokenLink stops a new start over a workspace that may only be on a disk that isn't mounted.
func (w *Workspace) brokenLink() error {
	for _, path := range []string{filepath.Dir(w.Dir), w.Dir} {
		target, linkErr := os.Readlink(path)
		if _, err := os.Stat(path); err != nil && linkErr == nil {
			return safetext.Error(fmt.Errorf("%s is a link to %s, which can't be reached. "+
				"Bring that folder back, or delete the link to start again", path, target))
		}
	}
	return nil
}

func (w *Workspace) isEmpty() bool {
	files, err := w.Read()
	return err == nil && len(files) == 0
}

// lay makes the folder from the baseline. It appears whole, or not at all.
func (w *Workspace) lay(h *history) error {
	baseline, err := w.Baseline(h.Origin)
	if err != nil {
		return err
	}
	h.LastEntry = 0
	// Only the folder that will hold the workspace is sure to be on the same file system.
	draft := filepath.Join(filepath.Dir(w.Dir), "."+filepath.Base(w.Dir)+".draft")
	defer os.RemoveAll(draft)
	if err = os.RemoveAll(draft); err == nil {
		err = fill(draft, nil, baseline, filetree.Quick)
	}
	if err == nil {
		err = os.Rename(draft, w.Dir)
	}
	if err != nil {
		return store.Explain(err)
	}
	h.Unborn = false
	return w.save(h)
}

// keep stores a new Start.
func (w *Workspace) keep(setUp func() (Start, error)) (Origin, error) {
	start, err := setUp()
	if err != nil {
		return Origin{}, err
	}
	origin := Origin{ID: time.Now().UTC().Format("20060102-150405.000000") + "-" + start.LabDigest, LabDigest: start.LabDigest}
	if err := start.Lab.Save(w.originFile(origin, "lab")); err != nil {
		return origin, err
	}
	return origin, start.Baseline.Save(w.originFile(origin, "baseline"))
}

func (w *Workspace) originFile(o Origin, part string) string {
	return filepath.Join(w.Records, "origins", filepath.Base(o.ID)+"."+part+".tar.gz")
}

// Baseline is the workspace as set-up left it.
func (w *Workspace) Baseline(o Origin) (filetree.Tree, error) { return w.loadOrigin(o, "baseline") }

// Lab is the lab's files as they were then.
func (w *Workspace) Lab(o Origin) (filetree.Tree, error) { return w.loadOrigin(o, "lab") }

func (w *Workspace) loadOrigin(o Origin, part string) (filetree.Tree, error) {
	files, err := filetree.Load(w.originFile(o, part))
	if err != nil && !errors.Is(err, store.ErrNewer) {
		err = fmt.Errorf("can't read how this workspace began: %w. `%s` starts the lab again, and keeps your files in a snapshot",
			err, suggest.Tflab("reset", "--latest"))
	}
	return files, err
}

// Exists reports whether the folder is there.
func (w *Workspace) Exists() bool {
	info, err := os.Stat(w.Dir)
	return err == nil && info.IsDir()
}

// Delete removes the workspace and its records for good, unless something is changing it.
func (w *Workspace) Delete(ctx context.Context) error {
	if err := w.locked(ctx, 0, func(*history) error { return os.RemoveAll(w.Dir) }); err != nil {
		return err
	}
	return os.RemoveAll(w.Records)
}

// ErrBusy means that something else is changing the workspace.
var ErrBusy = errors.New("another run is changing this workspace, perhaps an apply that waits for \"yes\". Finish that one, then try again")

// locked runs f with the history, while no other tflab can change the workspace.
func (w *Workspace) locked(ctx context.Context, patience time.Duration, f func(*history) error) error {
	if err := os.MkdirAll(w.Records, 0o755); err != nil {
		return store.Explain(err)
	}
	lock := flock.New(filepath.Join(w.Records, "lock"))
	defer lock.Close()
	var lockErr error
	if !await(ctx, patience, func() (got bool) { got, lockErr = lock.TryLock(); return got || lockErr != nil }) {
		return errors.Join(ctx.Err(), ErrBusy)
	}
	if lockErr != nil {
		return store.Explain(lockErr)
	}
	h, err := w.load()
	if err == nil && h.Pending != nil {
		err = w.recover(ctx, h)
	}
	if err != nil {
		return err
	}
	return f(h)
}

// await polls until done holds, and reports whether it came to.
func await(ctx context.Context, patience time.Duration, done func() bool) bool {
	for deadline := time.Now().Add(patience); !done(); time.Sleep(20 * time.Millisecond) {
		if ctx.Err() != nil || time.Now().After(deadline) {
			return false
		}
	}
	return true
}
