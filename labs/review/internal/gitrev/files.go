package gitrev

import (
	"bytes"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"path"
	"slices"
	"strings"
)

// Kind is what an entry of a folder is.
type Kind int

// A submodule's files are in another repository, and can't be read.
const (
	File Kind = iota
	Folder
	Link
	Submodule
)

var kinds = map[string]Kind{"40000": Folder, "040000": Folder, "120000": Link, "160000": Submodule}

// Entry is one name in a folder of the revision.
type Entry struct {
	Name string
	Kind Kind
	id   string
}

// Holds reports whether a file has exactly this content, without reading it from git.
func (e Entry) Holds(data []byte) bool {
	hash := sha1.New()
	if len(e.id) == 2*sha256.Size {
		hash = sha256.New()
	}
	fmt.Fprintf(hash, "blob %d\x00", len(data))
	hash.Write(data)
	return hex.EncodeToString(hash.Sum(nil)) == e.id
}

// Read gives at most limit bytes of a file.
func (r *Revision) Read(file Entry, limit int64) ([]byte, error) {
	_, data, err := r.object(file.id, limit)
	return data, err
}

// List gives a folder's entries, sorted by name. Folders are read one at a time, and not with ls-tree,
// so that reviewing a small part of a large repository costs little.
func (r *Revision) List(folder Entry) ([]Entry, error) {
	r.mu.Lock()
	entries, known := r.trees[folder.id]
	r.mu.Unlock()
	if known {
		return entries, nil
	}
	_, data, err := r.object(folder.id, math.MaxInt64)
	if err != nil {
		return nil, err
	}
	// Each entry is "MODE NAME", a zero byte, and an id in binary.
	for idSize := len(folder.id) / 2; len(data) > 0; {
		head, rest, _ := bytes.Cut(data, []byte{0})
		if len(rest) < idSize {
			return nil, errors.New(`the repository is damaged. Run "git fsck"`)
		}
		mode, name, _ := strings.Cut(string(head), " ")
		entries, data = append(entries, Entry{name, kinds[mode], hex.EncodeToString(rest[:idSize])}), rest[idSize:]
	}
	slices.SortFunc(entries, func(a, b Entry) int { return strings.Compare(a.Name, b.Name) })
	r.mu.Lock()
	defer r.mu.Unlock()
	r.trees[folder.id] = entries
	return entries, nil
}

// Find follows a slash path from the repository's top, through symbolic links, and gives the path without them.
// The error is fs.ErrNotExist if the path leads nowhere, into a submodule or out of the repository.
func (r *Revision) Find(name string) (string, Entry, error) {
	const maxLinks = 40
	reached, entry, rest := ".", r.top, strings.Split(path.Clean(name), "/")
	for links := 0; len(rest) > 0; {
		part := rest[0]
		if rest = rest[1:]; part == "." {
			continue
		}
		if entry.Kind != Folder {
			return "", Entry{}, fs.ErrNotExist
		}
		entries, err := r.List(entry)
		if err != nil {
			return "", Entry{}, err
		}
		i, found := slices.BinarySearchFunc(entries, part, func(e Entry, name string) int { return strings.Compare(e.Name, name) })
		if !found {
			return "", Entry{}, fs.ErrNotExist
		}
		if entry = entries[i]; entry.Kind != Link {
			reached = path.Join(reached, part)
			continue
		}
		target, err := r.Read(entry, 4096)
		if err != nil {
			return "", Entry{}, err
		}
		if links++; links > maxLinks || path.IsAbs(string(target)) {
			return "", Entry{}, fs.ErrNotExist
		}
		reached, entry, rest = ".", r.top, append(strings.Split(path.Join(reached, string(target)), "/"), rest...)
	}
	return reached, entry, nil
}
