package home

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"tflab/labs/internal/session"
	"tflab/labs/internal/store"
	"tflab/labs/internal/workspace"
	"tflab/runner/install"
)

// Pile is the files of one kind that take up room in the home.
type Pile struct {
	What  string
	Paths []string
	Bytes int64
	// remove is given one path at a time.
	remove func(string) error
}

// Remove deletes a pile that Clutter or Installed gave. Any other is left alone.
func (p Pile) Remove() error {
	if p.remove == nil {
		return fmt.Errorf("tflab never removes %s", p.What)
	}
	var errs []error
	for _, path := range p.Paths {
		errs = append(errs, p.remove(path))
	}
	return store.Explain(errors.Join(errs...))
}

// stale is the age at which a temporary file can't be one that a running tflab is still writing.
const stale = 10 * time.Minute

var (
	temporary    = regexp.MustCompile(`^\.tflab-\d+\.tmp$`)
	doctorsTrial = regexp.MustCompile(`^doctor-\d+$`)
	verdict      = regexp.MustCompile(`^verdict\.json$`)
	setAside     = regexp.MustCompile(regexp.QuoteMeta(workspace.KeptMark) + `\d|\.damaged-\d`)
)

// Clutter lists what tflab made and doesn't need. None of it is a learner's work.
func (d Dir) Clutter() ([]Pile, error) {
	scratch, _ := session.Survey(d.Scratch())
	leftovers, err := install.Leftovers(d.Tools())
	if err != nil {
		return nil, store.Explain(err)
	}
	scratch = append(scratch, old(d.find(doctorsTrial, "scratch"))...)
	temps := d.find(temporary, ".", "added", "class", "class/*", "class/*/*", "tools/receipts", "tools/outside",
		"courses/*", "courses/*/records/*", "courses/*/records/*/*")
	piles := []Pile{
		pile("scratch folders of killed runs", scratch, session.Discard),
		pile("leftovers of killed set-ups", leftovers, func(string) error { return install.RemoveLeftovers(d.Tools()) }),
		pile("temporary files of killed writes", old(temps), os.RemoveAll),
		pile("kept verdicts", d.find(verdict, "courses/*/records/*"), os.RemoveAll),
	}
	return slices.DeleteFunc(piles, func(p Pile) bool { return len(p.Paths) == 0 }), nil
}

// Installed is the engines and providers that tflab installed, which the next run would fetch again.
func (d Dir) Installed() (Pile, error) {
	if target, err := os.Readlink(d.Tools()); err == nil {
		return Pile{}, fmt.Errorf("%s is a link to %s, which other homes may share, so tflab leaves it alone", d.Tools(), target)
	}
	if _, live := session.Survey(d.Scratch()); live > 0 {
		return Pile{}, errors.New("another tflab is using the engine. Close it, then try again")
	}
	var paths []string
	// Without a receipt, the folder is somebody else's. The receipts go first, since a package counts only with one.
	if len(d.find(regexp.MustCompile(`^(terraform|tofu).*\.json$`), "tools/receipts")) > 0 {
		for _, name := range []string{"receipts", "engines", "mirror", "outside"} {
			paths = append(paths, d.find(regexp.MustCompile("^"+name+"$"), "tools")...)
		}
	}
	return pile("engines and providers", paths, func(path string) error {
		lock := flock.New(filepath.Join(d.Tools(), "lock")) // a set-up holds it
		if err := lock.Lock(); err != nil {
			return err
		}
		defer lock.Close()
		return os.RemoveAll(path)
	}), nil
}

// SetAside lists the workspaces and damaged records that were put aside. They are the learner's to delete.
func (d Dir) SetAside() Pile {
	paths := d.find(setAside, ".", "courses/*", "courses/*/workspaces", "courses/*/workspaces/*", "courses/*/records/*")
	return pile("what was set aside", paths, nil)
}

// find lists the entries with a matching name, in the folders that the patterns match.
func (d Dir) find(name *regexp.Regexp, patterns ...string) []string {
	var paths []string
	files := os.DirFS(string(d)) // the home's own path may hold a * or a [
	for _, pattern := range patterns {
		dirs, _ := fs.Glob(files, pattern)
		for _, dir := range dirs {
			entries, _ := fs.ReadDir(files, dir)
			for _, entry := range entries {
				if name.MatchString(entry.Name()) {
					paths = append(paths, filepath.Join(string(d), dir, entry.Name()))
				}
			}
		}
	}
	return paths
}

func old(paths []string) []string {
	return slices.DeleteFunc(paths, func(path string) bool {
		info, err := os.Lstat(path)
		return err != nil || time.Since(info.ModTime()) < stale
	})
}

// pile follows no link, and counts once a file that has several names.
func pile(what string, paths []string, remove func(string) error) Pile {
	p, seen := Pile{What: what, Paths: paths, remove: remove}, map[int64][]fs.FileInfo{}
	for _, path := range paths {
		_ = filepath.Walk(path, func(_ string, info fs.FileInfo, err error) error {
			if err == nil && info.Mode().IsRegular() && !slices.ContainsFunc(seen[info.Size()], func(other fs.FileInfo) bool { return os.SameFile(info, other) }) {
				seen[info.Size()] = append(seen[info.Size()], info)
				p.Bytes += info.Size()
			}
			return nil
		})
	}
	return p
}
