package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"tflab/internal/suggest"
	"tflab/labs/internal/facts"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/safetext"
	"tflab/labs/internal/store"
	"tflab/runner/engine"
)

// Why there is no step to take.
var (
	ErrNoUndo = errors.New("there is nothing to undo: undo reverts an apply, a state command or a reset")
	ErrNoRedo = errors.New("there is nothing to redo")
)

// Undo goes back over the last change, and names it.
func (w *Workspace) Undo(ctx context.Context) (string, error) {
	return w.walk(ctx, Undoing, ErrNoUndo, func(h *history) (from, to *[]step) { return &h.Undo, &h.Redo })
}

// Redo takes back the last Undo.
func (w *Workspace) Redo(ctx context.Context) (string, error) {
	none := fmt.Errorf("%w. `%s` lists every snapshot", ErrNoRedo, suggest.Tflab("history"))
	return w.walk(ctx, Redoing, none, func(h *history) (from, to *[]step) { return &h.Redo, &h.Undo })
}

func (w *Workspace) walk(ctx context.Context, verb string, none error, stacks func(*history) (from, to *[]step)) (label string, err error) {
	err = w.locked(ctx, patience, func(h *history) error {
		from, to := stacks(h)
		if len(*from) == 0 {
			return none
		}
		last := (*from)[len(*from)-1]
		target, _ := h.find(last.Snapshot)
		label = last.Label
		origin := h.Origin
		saved, was, now, err := w.move(ctx, h, verb, target, func(saved int) {
			*from, *to = (*from)[:len(*from)-1], push(*to, step{saved, last.Label})
			if saved != 0 {
				h.Snapshots[len(h.Snapshots)-1].Crossed = last.Label
			}
		})
		if err == nil && saved != 0 {
			w.tellOfEdits(verb, saved, origin, was, now)
		}
		return err
	})
	return label, err
}

// tellOfEdits names the learner's own files that a move has replaced. Unwarned, they would apply the old code again.
func (w *Workspace) tellOfEdits(verb string, snapshot int, origin Origin, was, now filetree.Tree) {
	start, err := w.Baseline(origin)
	if err != nil {
		return
	}
	roots := facts.RootsOf(start)
	edits := slices.DeleteFunc(was.Changed(now), func(name string) bool { return !roots.IsSource(name) || was.Agrees(start, name) })
	if len(edits) > 3 {
		edits = append(edits[:2], fmt.Sprintf("%d more", len(edits)-2))
	}
	if len(edits) > 0 {
		w.notify(fmt.Sprintf("the %s also reverted your edits to %s. To get them back, run `%s`",
			verb, safetext.Line(strings.Join(edits, ", ")), suggest.Tflab("restore", strconv.Itoa(snapshot))))
	}
}

// Restore goes to any snapshot, as one step of undo.
func (w *Workspace) Restore(ctx context.Context, n int) error {
	return w.locked(ctx, patience, func(h *history) error {
		target, ok := h.find(n)
		if !ok {
			return fmt.Errorf("there is no snapshot %d. `%s` lists them", n, suggest.Tflab("history"))
		}
		return w.jump(ctx, h, Restoring, target)
	})
}

// Reset goes back to the start, as one step of undo. With setUp, it is a new start.
func (w *Workspace) Reset(ctx context.Context, setUp func() (Start, error)) error {
	return w.locked(ctx, patience, func(h *history) (err error) {
		target := Snapshot{Origin: h.Origin}
		if setUp != nil {
			if target.Origin, err = w.keep(setUp); err != nil {
				return err
			}
		}
		return w.jump(ctx, h, Resetting, target)
	})
}

func (w *Workspace) jump(ctx context.Context, h *history, label string, target Snapshot) error {
	_, _, _, err := w.move(ctx, h, label, target, func(saved int) {
		h.Undo, h.Redo = push(h.Undo, step{saved, label}), nil
	})
	return err
}

// push adds a step to a stack, unless it has no snapshot to lead to.
func push(stack []step, s step) []step {
	if s.Snapshot == 0 {
		return stack
	}
	return append(slices.Clip(stack), s)
}

// move snapshots the workspace, lets book record that, and then makes the workspace the target.
// It returns the snapshot's number and the files of both. The number is 0 if the files were set aside instead.
func (w *Workspace) move(
	ctx context.Context, h *history, label string, target Snapshot, book func(saved int),
) (saved int, was, now filetree.Tree, err error) {
	if err := w.awaitEngine(ctx, patience); err != nil {
		return 0, nil, nil, err
	}
	if now, err = w.contents(target.Number, target.Origin); err != nil {
		return 0, nil, nil, fmt.Errorf("%w. Nothing was changed; `%s` lists the snapshots that `%s` can go to",
			err, suggest.Tflab("history"), suggest.Tflab("restore"))
	}
	before, p := *h, &pending{Label: label, To: target.Number}
	if was, err = w.Read(); unreadable(err) {
		p.SetAside, err = time.Now().Format("20060102-150405.000"), w.draftReplacement(now)
	} else if err == nil {
		p.From, err = w.snapshot(h, was, label)
	}
	if err != nil {
		return 0, nil, nil, err
	}
	if p.From != 0 {
		saved := &h.Snapshots[len(h.Snapshots)-1]
		saved.Target, saved.NewStart = target.Number, target.Number == 0 && target.Origin.ID != h.Origin.ID
	}
	book(p.From)
	h.Origin, h.LastEntry, h.Pending = target.Origin, target.LastEntry, p
	if err := w.save(h); err != nil {
		return 0, nil, nil, errors.Join(err, os.RemoveAll(w.replacement()))
	}
	err = w.putBack(h)
	if err != nil && w.untouched(p, was) {
		*h = before // the stacks and the journal stay with the files
		err = fmt.Errorf("the %s changed nothing: %w", label, safetext.Error(err))
		return 0, nil, nil, errors.Join(err, w.save(h))
	}
	w.DidSetAside = p.SetAside != ""
	return p.From, was, now, w.endMove(h, err)
}

// untouched reports whether a move that failed has left the workspace as it was.
func (w *Workspace) untouched(p *pending, was filetree.Tree) bool {
	if p.SetAside != "" {
		return !exists(w.kept(p)) && !exists(w.gathering(p))
	}
	files, err := w.Read()
	return err == nil && len(files.Changed(was)) == 0
}

func (w *Workspace) contents(snapshot int, origin Origin) (filetree.Tree, error) {
	if snapshot == 0 {
		return w.Baseline(origin)
	}
	return filetree.Load(w.snapshotFile(snapshot))
}

// putBack changes the files for the pending move. It can be run again after a kill,
// and leaves alone any file that was edited since the move began.
func (w *Workspace) putBack(h *history) error {
	if h.Pending.SetAside != "" {
		return w.setAside(h.Pending)
	}
	from, err1 := w.contents(h.Pending.From, h.Origin)
	to, err2 := w.contents(h.Pending.To, h.Origin)
	now, err3 := w.Read()
	if err := cmp.Or(err1, err2, err3); err != nil {
		return err
	}
	return fill(w.Dir, now, now.Take(to, func(name string) bool { return now.Agrees(from, name) }), filetree.Atomic)
}

// fill is filetree.Sync, with the folders for the providers, which no tree records.
func fill(dir string, from, to filetree.Tree, write filetree.Writer) error {
	if err := filetree.Sync(dir, from, to, write); err != nil {
		return err
	}
	for _, root := range facts.RootsOf(to) {
		if err := os.MkdirAll(filepath.Join(dir, root.Path(engine.ProvidersDir)), 0o755); err != nil {
			return store.Explain(err)
		}
	}
	return nil
}

// endMove closes the pending move even if it failed, so that it can't stand in the way of the step that takes it back.
func (w *Workspace) endMove(h *history, failure error) error {
	p := h.Pending
	h.Pending = nil
	if failure != nil {
		where := fmt.Sprintf("`%s` brings back your files from before it", suggest.Tflab("restore", strconv.Itoa(p.From)))
		if p.SetAside != "" {
			where = "Your files are in the workspace, and some of them may be in " + filepath.Base(w.kept(p))
		}
		failure = fmt.Errorf("the %s stopped halfway: %w. %s", p.Label, failure, where)
	}
	return cmp.Or(safetext.Error(failure), w.save(h))
}
