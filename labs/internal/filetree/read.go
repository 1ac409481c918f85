package filetree

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"tflab/labs/internal/safetext"
	"tflab/labs/internal/store"
)

// The limits on a folder. A real answer has about 20 files and 20 kB.
const (
	MaxEntries   = 2000
	MaxFileBytes = 4 << 20
	MaxBytes     = 16 << 20
)

// ErrLimit marks a folder that is too big to read.
var ErrLimit = errors.New("over tflab's limit")

// KeptPrefix starts the name of a folder of files that were set aside inside their workspace.
const KeptPrefix = ".tflab.kept-"

// Ignored reports whether a path is none of tflab's business: it is never read, watched or removed.
func Ignored(name string) bool {
	base := path.Base(name)
	if path.Base(path.Dir(name)) == ".terraform" && (base == "providers" || base == "tflab.tfplan") {
		return true
	}
	switch base {
	case ".git", ".idea", ".vscode", ".DS_Store", "Thumbs.db", "4913", ".terraform.tfstate.lock.info":
		return true
	}
	swap, _ := path.Match(".*.sw?", base)
	temporary, _ := path.Match(store.TempPattern, base)
	return swap || temporary || strings.HasSuffix(base, "~") || strings.HasPrefix(base, ".#") ||
		strings.HasPrefix(base, KeptPrefix) || strings.HasPrefix(base, "#") && strings.HasSuffix(base, "#")
}

// Read loads a folder. It follows no symlink.
func Read(dir string) (Tree, error) {
	return read(os.DirFS(dir), Ignored, func(name string, entry fs.DirEntry, info fs.FileInfo) (File, error) {
		full := filepath.Join(dir, filepath.FromSlash(name))
		if entry.Type()&fs.ModeSymlink != 0 {
			target, err := os.Readlink(full)
			return File{Data: []byte(target), Mode: fs.ModeSymlink}, err
		}
		f, err := os.Open(full)
		if err != nil {
			return File{}, err
		}
		defer f.Close()
		data, err := io.ReadAll(io.LimitReader(f, MaxFileBytes+1)) // it may have grown
		return File{Data: data, Mode: info.Mode().Perm()}, err
	})
}

// FromFS loads a course's folder, as plain writable files.
func FromFS(files fs.FS) (Tree, error) { return FromFSExcept(files, Ignored) }

// FromFSExcept is FromFS with another choice of the files and folders to leave out.
func FromFSExcept(files fs.FS, leftOut func(path string) bool) (Tree, error) {
	return read(files, leftOut, func(name string, _ fs.DirEntry, _ fs.FileInfo) (File, error) {
		data, err := fs.ReadFile(files, name)
		return File{Data: data, Mode: 0o644}, err
	})
}

func read(files fs.FS, leftOut func(string) bool, load func(string, fs.DirEntry, fs.FileInfo) (File, error)) (Tree, error) {
	tree, entries, total := Tree{}, 0, 0
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return unlessGone(name, err)
		}
		if leftOut(name) {
			if entry.IsDir() {
				return fs.SkipDir
			}
			return nil
		}
		if entries++; entries > MaxEntries {
			return fmt.Errorf("there are more than %d files and folders (the last one counted is %s), which is %w", MaxEntries, name, ErrLimit)
		}
		if entry.IsDir() {
			return nil
		}
		info, err := entry.Info()
		if err != nil {
			return unlessGone(name, err)
		}
		if entry.Type()&^fs.ModeSymlink != 0 {
			return fmt.Errorf("%s is a pipe, a socket or a device, and anything but a plain file is %w", name, ErrLimit)
		}
		file, err := load(name, entry, info)
		if err != nil {
			return unlessGone(name, err)
		}
		if len(file.Data) > MaxFileBytes {
			return fmt.Errorf("%s is too large: a file of more than %d MB is %w", name, MaxFileBytes>>20, ErrLimit)
		}
		if total += len(file.Data); total > MaxBytes {
			return fmt.Errorf("the files come to more than %d MB (the last one counted is %s), which is %w", MaxBytes>>20, name, ErrLimit)
		}
		tree[name] = file
		return nil
	})
	return tree, safetext.Error(err)
}

// unlessGone forgives a file that an editor or the engine removed during the walk.
func unlessGone(name string, err error) error {
	if name != "." && errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
