package tutor

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"tflab/internal/atomicfile"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/safetext"
	"tflab/labs/internal/store"
)

// Draft is a file's text while it is being edited. NewDraft and RecoverDraft make one.
type Draft struct {
	Path string `json:"path"`
	// Base is the file's text that the edits were made to.
	Base string `json:"base"`
	Text string `json:"text"`

	// record names its file. Each editor has its own, so that two tflabs can't overwrite each other's.
	record string
}

const draftVersion = 1

type storedDraft struct {
	Version int `json:"version"`
	Draft
}

// NewDraft begins to edit a file.
func NewDraft(file File) Draft {
	return Draft{Path: file.Path, Base: file.Text, Text: file.Text, record: rand.Text() + ".json"}
}

// Unsaved reports whether the draft has edits.
func (d Draft) Unsaved() bool { return d.Text != d.Base }

func (t *Tutor) draftsDir(id string) string { return filepath.Join(t.workspace(id).Records, "drafts") }

// KeepDraft stores unsaved edits outside the workspace, where they outlive a kill. It is quick enough for each key.
func (t *Tutor) KeepDraft(id string, d Draft) error {
	if !d.Unsaved() {
		return t.dropDraft(id, d)
	}
	data, err := json.Marshal(storedDraft{draftVersion, d})
	if err == nil {
		err = atomicfile.WriteUnsynced(filepath.Join(t.draftsDir(id), d.record), data, 0o600)
	}
	return store.Explain(err)
}

func (t *Tutor) dropDraft(id string, d Draft) error {
	err := os.Remove(filepath.Join(t.draftsDir(id), d.record))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return store.Explain(err)
}

// RecoverDraft takes over edits that were never saved, or gives nil. If there are several, each call gives one.
func (t *Tutor) RecoverDraft(id string) (*Draft, error) {
	dir := t.draftsDir(id)
	records, _ := fs.Glob(os.DirFS(dir), "*.json")
	if len(records) == 0 {
		return nil, nil
	}
	var stored storedDraft
	record := filepath.Join(dir, records[0])
	err := store.Read(record, draftVersion, &stored)
	if _, nameErr := filetree.FileName(stored.Path); errors.Is(err, store.ErrDamaged) || err == nil && nameErr != nil {
		aside, err := store.SetAside(record)
		if err == nil {
			t.notify("A record of unsaved edits was damaged, and was moved to " + aside)
		}
		return nil, err
	}
	if err != nil {
		return nil, err
	}
	d := NewDraft(File{Path: stored.Path, Text: safetext.Text(stored.Base)})
	d.Text = safetext.Text(stored.Text)
	return &d, store.Explain(os.Rename(record, filepath.Join(dir, d.record)))
}
