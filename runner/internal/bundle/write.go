package bundle

import (
	"archive/zip"
	"compress/flate"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"io"
	"maps"
	"os"
	"slices"

	"tflab/runner/internal/release"
)

// Writer makes a bundle. The same packages always give the same bytes.
type Writer struct {
	archive  *zip.Writer
	manifest manifest
}

// NewWriter starts a bundle. It is whole only after Close.
func NewWriter(to io.Writer) *Writer {
	archive := zip.NewWriter(to)
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) {
		return flate.NewWriter(w, flate.BestSpeed)
	})
	return &Writer{archive, manifest{Format: format}}
}

// Add packs a package. files maps each of its names to where that file is now.
func (w *Writer) Add(ctx context.Context, p release.Package, files map[string]string, report func(float64)) error {
	e := entry{Package: p}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		info, err := os.Stat(files[name])
		if err != nil {
			return err
		}
		e.Files = append(e.Files, file{Name: name, Size: info.Size()})
	}
	m := newMeter(ctx, report, e)
	for i, f := range e.Files {
		member, err := w.archive.Create(e.path(f))
		if err != nil {
			return err
		}
		sum := sha256.New()
		m.to = io.MultiWriter(member, sum)
		if err := copyFrom(files[f.Name], m); err != nil {
			return err
		}
		e.Files[i].SHA256 = hex.EncodeToString(sum.Sum(nil))
	}
	w.manifest.Packages = append(w.manifest.Packages, e)
	return nil
}

func copyFrom(path string, to io.Writer) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	_, err = io.Copy(to, f)
	return err
}

// Close writes the manifest.
func (w *Writer) Close() error {
	member, err := w.archive.Create(manifestName)
	if err != nil {
		return err
	}
	encoder := json.NewEncoder(member)
	encoder.SetIndent("", " ")
	if err := encoder.Encode(w.manifest); err != nil {
		return err
	}
	return w.archive.Close()
}
