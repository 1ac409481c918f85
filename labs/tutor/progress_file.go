package tutor

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"

	"tflab/labs/internal/store"
	"tflab/labs/progress"
)

const progressVersion = 1

func (t *Tutor) progressFile() string { return filepath.Join(t.dir, "progress.json") }

// Progress reads the learner's record.
func (t *Tutor) Progress() (*progress.Record, error) {
	record, err := t.readProgress()
	if errors.Is(err, store.ErrDamaged) {
		if err = t.update(func(*progress.Record) {}); err == nil {
			return t.readProgress()
		}
	}
	return record, err
}

func (t *Tutor) readProgress() (*progress.Record, error) {
	record := &progress.Record{}
	err := store.Read(t.progressFile(), progressVersion, record)
	for _, lab := range record.Labs {
		if err == nil && !slices.Contains([]progress.Status{"", progress.New, progress.Started, progress.Passed}, lab.Status) {
			err = store.ErrDamaged
		}
	}
	if err != nil {
		record = &progress.Record{}
	}
	if record.Labs == nil {
		record.Labs = map[string]progress.Lab{}
	}
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return record, err
}

// update reads the record again under a lock, so that two tflabs lose none of each other's changes.
func (t *Tutor) update(change func(*progress.Record)) error {
	return store.Locked(t.progressFile(), func() error {
		record, err := t.readProgress()
		if errors.Is(err, store.ErrDamaged) {
			var aside string
			if aside, err = store.SetAside(t.progressFile()); err == nil {
				t.notify("Your progress file was damaged, and was moved to " + aside + ". Your workspaces were not changed. Check a lab again to record that you passed it")
			}
		}
		if err != nil {
			return err
		}
		change(record)
		record.Version = progressVersion
		return store.Write(t.progressFile(), record)
	})
}
