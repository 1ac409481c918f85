package home

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"

	"tflab/labs/internal/store"
)

const trustVersion = 1

// trust is trusted.json: the folders of the outside courses that the user agreed to run.
type trust struct {
	Version int      `json:"version"`
	Courses []string `json:"courses"`
}

func (d Dir) trustFile() string { return filepath.Join(string(d), "trusted.json") }

// Trusts reports whether the user has agreed to run the course in a folder, given by its real path.
func (d Dir) Trusts(course string) bool {
	var t trust
	return store.Read(d.trustFile(), trustVersion, &t) == nil && slices.Contains(t.Courses, course)
}

// Trust records that agreement.
func (d Dir) Trust(course string) error {
	if d.Trusts(course) {
		return nil
	}
	return store.Locked(d.trustFile(), func() error {
		var t trust
		err := store.Read(d.trustFile(), trustVersion, &t)
		if errors.Is(err, store.ErrDamaged) {
			_, err = store.SetAside(d.trustFile())
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return store.Write(d.trustFile(), trust{trustVersion, append(t.Courses, course)})
	})
}
