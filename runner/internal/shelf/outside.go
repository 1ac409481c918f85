package shelf

import (
	"crypto/sha256"
	"fmt"
	"io/fs"

	"tflab/runner/internal/release"
)

// note says what a binary that tflab did not install turned out to be.
type note struct {
	Format int `json:"version"`
	release.Package
	Size     int64 `json:"size"`
	Modified int64 `json:"modified"`
}

func (s Shelf) note(path string) string {
	sum := sha256.Sum256([]byte(path))
	return s.path("outside", fmt.Sprintf("%x.json", sum[:8]))
}

// Recall gives what Remember was told of the binary at path, unless the file has changed since.
func (s Shelf) Recall(path string, info fs.FileInfo) (release.Package, bool) {
	var n note
	err := readRecord(s.note(path), &n)
	return n.Package, err == nil && n.Valid() && n.Size == info.Size() && n.Modified == info.ModTime().UnixNano()
}

// Remember saves the next run from starting the binary at path. Failing to costs only that time.
func (s Shelf) Remember(path string, info fs.FileInfo, p release.Package) {
	_ = writeRecord(s.note(path), s.staging(), note{format, p, info.Size(), info.ModTime().UnixNano()})
}
