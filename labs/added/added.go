// Package added packs courses, and adds them to a home, where they stand beside the built-in one.
package added

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tflab/labs/course"
	"tflab/labs/home"
	"tflab/labs/internal/coursepack"
	"tflab/labs/internal/spec"
	"tflab/labs/internal/store"
)

// Courses are those that were added to one home. None of its methods touches a learner's work.
type Courses struct {
	Home    home.Dir
	BuiltIn fs.FS
}

func (c Courses) path(id string) string { return coursepack.Path(c.Home.Added(), id) }

// IDs lists the added courses.
func (c Courses) IDs() []string { return coursepack.IDs(c.Home.Added()) }

// Has reports whether a course was added, even if it can't be used.
func (c Courses) Has(id string) bool { return slices.Contains(c.IDs(), id) }

// Get reads an added course.
func (c Courses) Get(id string) (*Pack, error) { return Read(c.path(id)) }

// Files are those of an added course, for teaching it alone.
func (c Courses) Files(id string) (fs.FS, error) {
	files, err := coursepack.ReadStored(c.path(id))
	return files.FS(), err
}

// Holds reports whether this very version of a course was added.
func (c Courses) Holds(p *Pack) bool {
	stored, err := c.Get(p.ID)
	return err == nil && stored.Same(p)
}

// Work gives the folder with the learner's progress and workspaces in a course, and reports whether they have any.
func (c Courses) Work(id string) (dir string, begun bool) {
	dir = c.Home.Course(coursepack.OutsideMark + id)
	_, err := os.Stat(filepath.Join(dir, "progress.json"))
	return dir, err == nil
}

// List describes the built-in course, and then each added one.
func (c Courses) List() ([]Info, error) {
	base, err := spec.Load(c.BuiltIn)
	if err != nil {
		return nil, err
	}
	all := []Info{describe(base.Course)}
	all[0].BuiltIn = true
	for _, stored := range coursepack.AddStored(base, c.Home.Added(), c.IDs()) {
		if stored.Problem != nil {
			info := describe(&course.Course{ID: stored.ID})
			info.Problem = stored.Problem.Error()
			all = append(all, info)
		} else {
			all = append(all, describe(stored.Course.Course))
		}
	}
	return all, nil
}

// CheckAlone says why a home with no added course could not add these.
func (c Courses) CheckAlone(packs ...*Pack) error { return c.check(nil, packs) }

// Check says why Add would refuse these.
func (c Courses) Check(packs ...*Pack) error {
	staying := c.IDs()
	for _, p := range packs {
		staying = slices.DeleteFunc(staying, func(id string) bool { return id == p.ID })
		if _, err := c.Get(p.ID); errors.Is(err, store.ErrNewer) {
			return fmt.Errorf("%w, or run `tflab course remove %s` first", err, p.ID)
		}
	}
	return c.check(staying, packs)
}

func (c Courses) check(staying []string, packs []*Pack) error {
	base, err := spec.Load(c.BuiltIn)
	if err != nil {
		return err
	}
	coursepack.AddStored(base, c.Home.Added(), staying)
	for _, p := range packs {
		other, err := spec.Load(p.files.FS())
		if err == nil {
			err = base.Add(other)
		}
		if err != nil {
			return fmt.Errorf("the course %s can't be added: %w. Its author must choose other ids, "+
				"unless the clash is with an added course, which `tflab course remove` removes", p.ID, err)
		}
	}
	return nil
}

// Add adds courses. Each replaces an added course that has its id. If one is refused, none is added.
func (c Courses) Add(packs ...*Pack) error {
	return store.Locked(c.Home.Added(), func() error {
		if err := c.Check(packs...); err != nil {
			return err
		}
		for _, p := range packs {
			if err := store.WriteFile(c.path(p.ID), p.packed, 0o644); err != nil {
				return err
			}
		}
		return nil
	})
}

// Remove takes a course off the map.
func (c Courses) Remove(id string) error {
	if ids := c.IDs(); len(ids) == 0 {
		return fmt.Errorf("there is no added course %q, or any other. The built-in course can't be removed", id)
	} else if !slices.Contains(ids, id) {
		return fmt.Errorf("there is no added course %q. These can be removed: %s", id, strings.Join(ids, ", "))
	}
	return store.Explain(os.Remove(c.path(id)))
}
