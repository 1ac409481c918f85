// Package coursepack reads and writes a course as one file, and finds those that were added to a home.
package coursepack

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"tflab/labs/internal/filetree"
	"tflab/labs/internal/safetext"
	"tflab/labs/internal/spec"
	"tflab/labs/internal/store"
)

// Format marks a file as a pack.
var Format = filetree.Format{Name: "tflab course", Version: 1}

// Extension follows the course's id in the name of a stored pack.
const Extension = ".course"

// OutsideMark starts the name of the folder in the home that holds the work on a course other than the built-in one.
// The folder is the same whether the course was added or is named with --course.
const OutsideMark = "outside-"

// maxBytes is more than any course within filetree's limits packs to.
const maxBytes = 2 * filetree.MaxBytes

// ReadFile reads a file that should be a pack. It stops early in one that is too large to be one.
func ReadFile(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a plain file", path)
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return io.ReadAll(io.LimitReader(f, maxBytes))
}

// Decode reads a pack's files. Its errors call the pack by the given name.
func Decode(name string, packed []byte) (filetree.Tree, error) {
	files, err := Format.Decode(packed)
	for path, file := range files {
		if !filetree.Local(path) {
			err = filetree.EscapeError(path)
		} else if file.IsLink() {
			err = fmt.Errorf("holds a link, %q, which leads to %q", path, file.Data)
		}
	}
	switch {
	case err == nil:
		return files, nil
	case errors.Is(err, filetree.ErrOtherFormat):
		return nil, fmt.Errorf("%s is not a packed course. `tflab course pack DIR FILE` makes one, and `tflab setup --bundle FILE` reads a bundle", name)
	case errors.Is(err, store.ErrNewer):
		return nil, fmt.Errorf("%s %w. Upgrade tflab", name, err)
	case errors.Is(err, store.ErrDamaged):
		return nil, fmt.Errorf("%s %w: it is cut short, or does not match its checksum. Get a new copy", name, err)
	}
	return nil, fmt.Errorf("%s %w. tflab never writes such a pack: don't use it", name, err)
}

// Path is where an added course's pack is stored in dir.
func Path(dir, id string) string { return filepath.Join(dir, id+Extension) }

// Stored is an added course. If it can't be used, Problem says why on one line.
type Stored struct {
	ID      string
	Course  *spec.Course
	Problem error
}

// IDs lists the courses that are stored in dir. They are sorted, so that everyone who has them sees the same map.
func IDs(dir string) (ids []string) {
	entries, _ := os.ReadDir(dir) // most homes have no such folder
	for _, entry := range entries {
		if id, ok := strings.CutSuffix(entry.Name(), Extension); ok && spec.IsID(id) {
			ids = append(ids, id)
		}
	}
	return ids
}

// AddStored adds stored courses to base, except those that are damaged or clash with it.
func AddStored(base *spec.Course, dir string, ids []string) (all []Stored) {
	for _, id := range ids {
		c, err := load(Path(dir, id))
		if err == nil && c.ID != id {
			err = fmt.Errorf("%s holds another course, %s", Path(dir, id), c.ID)
		} else if err == nil {
			err = base.Add(c)
		}
		if err != nil {
			c, err = nil, errors.New(strings.TrimSuffix(safetext.Line(err.Error()), "."))
		}
		all = append(all, Stored{id, c, err})
	}
	return all
}

func load(path string) (*spec.Course, error) {
	files, err := ReadStored(path)
	if err != nil {
		return nil, err
	}
	return spec.Load(files.FS())
}

// ReadStored reads an added course's pack. That was sound when it was added, so any fault in it now is damage.
func ReadStored(path string) (filetree.Tree, error) {
	packed, err := ReadFile(path)
	if err != nil {
		return nil, err
	}
	files, err := Decode(path, packed)
	if err != nil && !errors.Is(err, store.ErrNewer) {
		err = fmt.Errorf("%s %w", path, store.ErrDamaged)
	}
	return files, err
}
