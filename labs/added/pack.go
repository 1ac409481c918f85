package added

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"tflab/internal/atomicfile"
	"tflab/labs/course"
	"tflab/labs/internal/coursepack"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/safetext"
	"tflab/labs/internal/spec"
	"tflab/labs/internal/store"
)

// Info describes a course by its ids. Of one that can't be used, only ID and Problem are known.
type Info struct {
	ID      string   `json:"id"`
	Title   string   `json:"title"`
	BuiltIn bool     `json:"built_in"`
	Tracks  []string `json:"tracks"`
	Labs    []string `json:"labs"`
	Problem string   `json:"problem,omitempty"`
}

func describe(c *course.Course) Info {
	info := Info{ID: c.ID, Title: safetext.Line(c.Title), Tracks: []string{}, Labs: []string{}}
	for _, track := range c.Tracks {
		info.Tracks = append(info.Tracks, track.ID)
	}
	for _, lab := range c.Labs() {
		info.Labs = append(info.Labs, lab.ID)
	}
	return info
}

// Pack is a whole course whose files all parse. Reading one runs none of its commands.
type Pack struct {
	Info
	FromFolder bool
	// Unlisted are the tracks and labs of its folder that were left out, because no file lists them.
	Unlisted course.Faults

	files  filetree.Tree
	packed []byte
}

// Read reads a course's folder, or a pack.
func Read(path string) (*Pack, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("there is no course at %q: name a course's folder, or a file that `tflab course pack` wrote", path)
	case err == nil && info.IsDir():
		return readFolder(path)
	}
	packed, err := coursepack.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return Decode(path, packed)
}

// Decode reads a pack's bytes. Its errors call the pack by the given name.
func Decode(name string, packed []byte) (*Pack, error) {
	files, err := coursepack.Decode(name, packed)
	if err != nil {
		return nil, err
	}
	c, err := spec.Load(files.FS())
	if err == nil {
		err = c.ParseAll()
	}
	if err != nil {
		return nil, unreadable(name, err)
	}
	return &Pack{Info: describe(c.Course), files: files, packed: packed}, nil
}

func readFolder(dir string) (*Pack, error) {
	if _, err := os.Lstat(filepath.Join(dir, "course.hcl")); errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s is not a course: it has no course.hcl. `tflab course new DIR` writes one", dir)
	}
	root, err := os.OpenRoot(dir) // no symlink of the course's leads out of it
	if err != nil {
		return nil, err
	}
	defer root.Close()
	c, err := spec.Load(root.FS())
	if err != nil {
		return nil, unreadable(dir, err)
	}
	files, err := c.Gather()
	if err != nil {
		return nil, unreadable(dir, err)
	}
	packed, err := coursepack.Format.Encode(files)
	if err != nil {
		return nil, err
	}
	p, err := Decode(dir, packed)
	if err == nil {
		p.FromFolder, p.Unlisted = true, c.Unlisted()
	}
	return p, err
}

func unreadable(name string, cause error) error {
	return fmt.Errorf("the course in %s can't be read:\n%w", name, safetext.Error(cause))
}

// Same reports whether two packs hold the same files.
func (p *Pack) Same(other *Pack) bool { return len(p.files.Changed(other.files)) == 0 }

// Bytes is the content of the pack's file.
func (p *Pack) Bytes() []byte { return p.packed }

// FileName is the usual name for the pack's file.
func (p *Pack) FileName() string { return p.ID + coursepack.Extension }

// Save writes the pack. It replaces an earlier pack, and no other file.
func (p *Pack) Save(path string) error {
	if old, err := coursepack.ReadFile(path); !errors.Is(err, fs.ErrNotExist) && (err != nil || len(old) > 0) {
		if _, err := coursepack.Decode(path, old); err != nil {
			return fmt.Errorf("%s is there already, and is not a pack that tflab can read: name another file", path)
		}
	}
	err := atomicfile.Stream(path, 0o644, func(out io.Writer) error {
		_, err := out.Write(p.packed)
		return err
	})
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) {
		return fmt.Errorf("can't write %s (%w): name a file in a folder that you can write to", path, errors.Unwrap(err))
	}
	return store.Explain(err)
}
