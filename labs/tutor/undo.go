package tutor

import (
	"context"
	"time"

	"tflab/labs/internal/workspace"
)

// Why there is no step to take.
var (
	ErrNoUndo = workspace.ErrNoUndo
	ErrNoRedo = workspace.ErrNoRedo
)

// Undo takes code, state and disk back to before the last apply, state command or reset, and names it.
func (t *Tutor) Undo(ctx context.Context, id string) (what string, err error) {
	err = t.travel(ctx, id, func(d *desk) (err error) { what, err = d.Undo(ctx); return err })
	return what, err
}

// Redo takes back the last Undo.
func (t *Tutor) Redo(ctx context.Context, id string) (what string, err error) {
	err = t.travel(ctx, id, func(d *desk) (err error) { what, err = d.Redo(ctx); return err })
	return what, err
}

// Reset goes back to the start. With latest, that is a new start on this release's version of the lab.
func (t *Tutor) Reset(ctx context.Context, id string, latest bool) error {
	return t.travel(ctx, id, func(d *desk) error {
		if !latest {
			return d.Reset(ctx, nil)
		}
		t.forget(outdated(id))
		return d.Reset(ctx, func() (workspace.Start, error) { return d.newStart(ctx) })
	})
}

// Restore goes to one of the snapshots that History lists.
func (t *Tutor) Restore(ctx context.Context, id string, snapshot int) error {
	return t.travel(ctx, id, func(d *desk) error { return d.Restore(ctx, snapshot) })
}

func (t *Tutor) travel(ctx context.Context, id string, move func(*desk) error) error {
	d, err := t.open(ctx, id)
	if err == nil {
		err = move(d)
	}
	if err == nil {
		err = d.Link(d.session.Engine)
	}
	return err
}

// Outdated reports whether the lab has changed since its workspace was made.
func (t *Tutor) Outdated(id string) bool {
	_, _, digest, err := t.latest(id)
	origin := t.workspace(id).Origin()
	return err == nil && origin.ID != "" && origin.LabDigest != digest
}

// Snapshot is the workspace as it was just before something changed it.
type Snapshot struct {
	Number int       `json:"number"`
	Before string    `json:"before"`
	At     time.Time `json:"at"`
}

// History lists a lab's snapshots, oldest first.
func (t *Tutor) History(ctx context.Context, id string) ([]Snapshot, error) {
	d, err := t.open(ctx, id)
	if err != nil {
		return nil, err
	}
	stored, err := d.History()
	snapshots := []Snapshot{}
	for _, s := range stored {
		snapshots = append(snapshots, Snapshot{s.Number, s.Before, s.At})
	}
	return snapshots, err
}
