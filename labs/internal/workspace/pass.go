package workspace

import (
	"errors"
	"maps"
	"path/filepath"
	"slices"

	"tflab/labs/internal/filetree"
	"tflab/labs/internal/store"
)

const passVersion = 1

// Pass is passed.json: the learner's work as it was when the lab last passed. No reset or undo touches it.
type Pass struct {
	Version int `json:"version"`
	// Before and After hold the text of each file of code that the learner changed, by its path in the workspace.
	Before map[string]string `json:"before,omitempty"`
	After  map[string]string `json:"after,omitempty"`
	// Steps tells what each apply and state command on the way did.
	Steps []string `json:"steps,omitempty"`
	// Lost is set when the lab was passed before tflab kept this record, and no snapshot passes.
	Lost bool `json:"lost,omitempty"`
}

func (w *Workspace) passFile() string { return filepath.Join(w.Records, "passed.json") }

// Pass reads the record. It gives fs.ErrNotExist if there is none.
func (w *Workspace) Pass() (Pass, error) {
	var p Pass
	err := store.Read(w.passFile(), passVersion, &p)
	return p, err
}

// KeepPass replaces the record, unless that is the same already or a newer tflab wrote it.
func (w *Workspace) KeepPass(p Pass) error {
	p.Version = passVersion
	if kept, err := w.Pass(); errors.Is(err, store.ErrNewer) || err == nil && kept.same(p) {
		return nil
	}
	return store.Write(w.passFile(), p)
}

func (p Pass) same(other Pass) bool {
	return p.Lost == other.Lost && maps.Equal(p.Before, other.Before) && maps.Equal(p.After, other.After) && slices.Equal(p.Steps, other.Steps)
}

// FilesAt loads a snapshot.
func (w *Workspace) FilesAt(s Snapshot) (filetree.Tree, error) { return w.contents(s.Number, s.Origin) }
