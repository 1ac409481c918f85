package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"tflab/internal/suggest"
	"tflab/labs/internal/facts"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/store"
)

const historyVersion = 1

// MaxSnapshots is how many snapshots a lab keeps. The oldest goes first.
const MaxSnapshots = 200

// history is history.json.
type history struct {
	Version int    `json:"version"`
	Origin  Origin `json:"origin"`
	// Unborn is set until the workspace's folder has been made.
	Unborn    bool       `json:"unborn,omitempty"`
	Snapshots []Snapshot `json:"snapshots"`
	Undo      []step     `json:"undo"`
	Redo      []step     `json:"redo"`
	Pending   *pending   `json:"pending,omitempty"`
	// Entries are the journal's, and LastEntry is the step of the one that led to the workspace as it is, or 0.
	Entries   []linkedEntry `json:"journal,omitempty"`
	LastEntry int           `json:"last_entry,omitempty"`
}

// Snapshot is the workspace just before something changed it.
type Snapshot struct {
	Number int       `json:"number"`
	Before string    `json:"before"`
	At     time.Time `json:"at"`
	Origin Origin    `json:"origin"`
	// LastEntry is where the journal stood.
	LastEntry int `json:"last_entry,omitempty"`
	// Target is the snapshot that an undo, a redo or a restore then went to, and Crossed names the step that an undo or
	// a redo went over. NewStart marks a reset to another baseline. Earlier releases wrote none of them.
	Target   int    `json:"target,omitempty"`
	Crossed  string `json:"crossed,omitempty"`
	NewStart bool   `json:"new_start,omitempty"`
}

// What a snapshot can come before, besides an engine command.
const (
	Undoing   = "undo"
	Redoing   = "redo"
	Restoring = "restore"
	Resetting = "reset"
	Mending   = "mending the state"
	Unknown   = "an unknown change"
)

// step is a way back over the change that Label names, or forward again.
type step struct {
	Snapshot int    `json:"snapshot"`
	Label    string `json:"label"`
}

// pending is written before a change and cleared after it, so the next run knows of one that was cut short.
type pending struct {
	Label string `json:"label"`
	// Running marks an engine command. Otherwise files are being put back as in To, where 0 is the baseline.
	Running bool `json:"running,omitempty"`
	From    int  `json:"from"`
	To      int  `json:"to,omitempty"`
	// SetAside is the time in the name of the folder that takes the files, if no snapshot could. From is then 0.
	SetAside string `json:"set_aside,omitempty"`
	// Root is where the engine command runs.
	Root facts.Root `json:"root,omitempty"`
}

func (w *Workspace) historyFile() string { return filepath.Join(w.Records, "history.json") }

func (w *Workspace) snapshotFile(n int) string {
	return filepath.Join(w.Records, "snapshots", fmt.Sprintf("%06d.tar.gz", n))
}

func (w *Workspace) readHistory() (*history, error) {
	h := &history{}
	err := store.Read(w.historyFile(), historyVersion, h)
	if err == nil && !h.sound() {
		err = fmt.Errorf("%s %w", w.historyFile(), store.ErrDamaged)
	}
	return h, err
}

// sound is false for JSON that parses but can't be a history, and could lead to a snapshot being overwritten.
func (h *history) sound() bool {
	last := 0
	for _, s := range h.Snapshots {
		if s.Number <= last || s.Origin.ID == "" {
			return false
		}
		last = s.Number
	}
	return h.Origin.ID != "" && !slices.ContainsFunc(slices.Concat(h.Undo, h.Redo), func(s step) bool {
		_, known := h.find(s.Snapshot)
		return !known
	})
}

func (w *Workspace) load() (*history, error) {
	h, err := w.readHistory()
	switch {
	case errors.Is(err, store.ErrDamaged):
		aside, err := store.SetAside(w.historyFile())
		if err != nil {
			return nil, err
		}
		w.notify("its undo history was damaged, and was moved to " + aside + ". Your files are untouched, and `" +
			suggest.Tflab("history") + "` lists the snapshots")
	case !errors.Is(err, fs.ErrNotExist):
		return h, err
	}
	if h = w.salvage(); h.Origin.ID == "" {
		return h, nil
	}
	return h, w.save(h)
}

// save writes the history, and then drops the snapshots that are over the bound.
func (w *Workspace) save(h *history) error {
	var dropped []Snapshot
	if over := len(h.Snapshots) - MaxSnapshots; over > 0 && h.Pending == nil {
		dropped, h.Snapshots = h.Snapshots[:over], h.Snapshots[over:]
		gone := func(s step) bool { return s.Snapshot < h.Snapshots[0].Number }
		h.Undo, h.Redo = slices.DeleteFunc(h.Undo, gone), slices.DeleteFunc(h.Redo, gone)
		h.pruneEntries()
	}
	h.Version = historyVersion
	if err := store.Write(w.historyFile(), h); err != nil {
		return err
	}
	for _, s := range dropped {
		_ = os.Remove(w.snapshotFile(s.Number))
	}
	return nil
}

// snapshot stores the files, and adds them to h, which the caller saves.
func (w *Workspace) snapshot(h *history, files filetree.Tree, before string) (int, error) {
	s := Snapshot{Number: 1, Before: before, At: time.Now(), Origin: h.Origin, LastEntry: h.LastEntry}
	if len(h.Snapshots) > 0 {
		s.Number = h.Snapshots[len(h.Snapshots)-1].Number + 1
	}
	h.Snapshots = append(h.Snapshots, s)
	return s.Number, files.Save(w.snapshotFile(s.Number))
}

func (h *history) find(n int) (Snapshot, bool) {
	if i := slices.IndexFunc(h.Snapshots, func(s Snapshot) bool { return s.Number == n }); i >= 0 {
		return h.Snapshots[i], true
	}
	return Snapshot{}, false
}

// Origin is what the workspace began from, and is zero if it has not begun.
func (w *Workspace) Origin() Origin {
	h, _ := w.readHistory() // Open reports and mends what is wrong
	return h.Origin
}
