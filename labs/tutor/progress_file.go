package tutor

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"

	"tflab/labs/internal/store"
	"tflab/labs/progress"
)

const progressVersion = 1

func progressFile(courseDir string) string { return filepath.Join(courseDir, "progress.json") }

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

// readProgress gives one record for the course and those that were added to it.
func (t *Tutor) readProgress() (*progress.Record, error) {
	whole, err := readRecord(t.dir)
	for _, c := range t.added {
		part, partErr := readRecord(c.dir)
		c.exchange(whole, part)
		err = cmp.Or(err, partErr)
	}
	return whole, err
}

func readRecord(courseDir string) (*progress.Record, error) {
	record := &progress.Record{}
	err := store.Read(progressFile(courseDir), progressVersion, record)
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

// update changes the record that Progress reads. Each course's part of it goes back to that course's file.
func (t *Tutor) update(change func(*progress.Record)) error {
	return t.updateRecord(t.dir, func(whole *progress.Record) error { return t.updateWith(t.added, whole, change) })
}

// updateWith lends whole the entries of each added course for as long as change runs.
func (t *Tutor) updateWith(added []addedCourse, whole *progress.Record, change func(*progress.Record)) error {
	if len(added) == 0 {
		change(whole)
		return nil
	}
	return t.updateRecord(added[0].dir, func(part *progress.Record) error {
		added[0].exchange(whole, part)
		defer added[0].exchange(whole, part)
		return t.updateWith(added[1:], whole, change)
	})
}

// updateRecord reads a file again under a lock, so that two tflabs lose none of each other's changes.
// It writes the file only if its record has changed.
func (t *Tutor) updateRecord(courseDir string, change func(*progress.Record) error) error {
	file := progressFile(courseDir)
	return store.Locked(file, func() error {
		record, err := readRecord(courseDir)
		if errors.Is(err, store.ErrDamaged) {
			var aside string
			if aside, err = store.SetAside(file); err == nil {
				t.notify("Your progress file was damaged, and was moved to " + aside + ". Your workspaces were not changed. Check a lab again to record that you passed it")
			}
		}
		if err != nil {
			return err
		}
		record.Version = progressVersion
		before, _ := json.Marshal(record)
		if err := change(record); err != nil {
			return err
		}
		if after, err := json.Marshal(record); err == nil && bytes.Equal(before, after) {
			return nil
		}
		return store.Write(file, record)
	})
}
