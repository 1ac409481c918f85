package filetree

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"tflab/labs/internal/store"
)

// Format names a kind of archive in the gzip header's comment. The rest is a plain tar file, which opens without tflab.
type Format struct {
	Name    string
	Version int
}

var snapshot = Format{"tflab snapshot", 1}

// ErrOtherFormat marks data that is not an archive of the wanted kind.
var ErrOtherFormat = errors.New("is another kind of file")

// EscapeError is a path in an archive that leads out of the archive's folder.
type EscapeError string

func (e EscapeError) Error() string {
	return fmt.Sprintf("holds a path that leaves its folder, %q", string(e))
}

// maxUnpacked leaves room for the headers of the largest tree that Read accepts.
const maxUnpacked = 4 * MaxBytes

// Save writes the tree as a snapshot.
func (t Tree) Save(filename string) error {
	packed, err := snapshot.Encode(t)
	if err != nil {
		return err
	}
	return store.WriteFile(filename, packed, 0o600)
}

// Load reads what Save wrote.
func Load(filename string) (Tree, error) {
	packed, err := os.ReadFile(filename)
	if err != nil {
		return nil, err
	}
	tree, err := snapshot.Decode(packed)
	if errors.Is(err, store.ErrNewer) {
		return nil, fmt.Errorf("%s %w: upgrade tflab", filename, err)
	} else if err != nil {
		return nil, fmt.Errorf("%s %w", filename, store.ErrDamaged)
	}
	return tree, nil
}

// Encode makes a .tar.gz. The same tree always gives the same bytes.
func (f Format) Encode(t Tree) ([]byte, error) {
	var packed bytes.Buffer
	zipped, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	zipped.Comment = fmt.Sprint(f.Name, " ", f.Version)
	archive := tar.NewWriter(zipped)
	for _, name := range t.Paths() {
		file := t[name]
		header := &tar.Header{Name: name, Mode: int64(file.Mode.Perm()), Size: int64(len(file.Data))}
		if file.IsLink() {
			header = &tar.Header{Name: name, Typeflag: tar.TypeSymlink, Linkname: string(file.Data)}
		}
		if err := archive.WriteHeader(header); err != nil {
			return nil, err
		}
		if _, err := archive.Write(file.Data[:header.Size]); err != nil {
			return nil, err
		}
	}
	err := errors.Join(archive.Close(), zipped.Close())
	return packed.Bytes(), err
}

// Decode reads what Encode made. Its error is ErrOtherFormat, store.ErrNewer, store.ErrDamaged or an EscapeError.
func (f Format) Decode(packed []byte) (Tree, error) {
	zipped, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil && (len(packed) == 0 || packed[0] == 0x1f) { // it begins as gzip does
		return nil, store.ErrDamaged
	} else if err != nil {
		return nil, ErrOtherFormat
	}
	var version int
	if _, err := fmt.Sscanf(zipped.Comment, f.Name+" %d", &version); err != nil {
		return nil, ErrOtherFormat
	}
	if version > f.Version {
		return nil, store.ErrNewer
	}
	unpacked := &io.LimitedReader{R: zipped, N: maxUnpacked}
	tree, err := untar(tar.NewReader(unpacked))
	// Reading to the end verifies the checksum.
	if _, endErr := io.Copy(io.Discard, unpacked); err != nil || endErr != nil || unpacked.N == 0 {
		return nil, store.ErrDamaged
	}
	if name, found := tree.misfit(); found {
		return nil, EscapeError(name)
	}
	return tree, nil
}

func untar(archive *tar.Reader) (Tree, error) {
	tree, room := Tree{}, int64(maxUnpacked)
	for {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return tree, nil
		}
		if err != nil || header.Typeflag != tar.TypeReg && header.Typeflag != tar.TypeSymlink || header.Size > room {
			return nil, store.ErrDamaged
		}
		file := File{Data: []byte(header.Linkname), Mode: fs.ModeSymlink}
		if header.Typeflag != tar.TypeSymlink {
			file, room = File{Data: make([]byte, header.Size), Mode: fs.FileMode(header.Mode).Perm()}, room-header.Size
			if _, err := io.ReadFull(archive, file.Data); err != nil {
				return nil, err
			}
		}
		tree[header.Name] = file
	}
}

// misfit finds a path that is not a plain one inside the folder, or that leads through a file or a link.
func (t Tree) misfit() (string, bool) {
	for name := range t {
		if name == "." || name != path.Clean(name) || !filepath.IsLocal(name) {
			return name, true
		}
		for parent := path.Dir(name); parent != "."; parent = path.Dir(parent) {
			if _, isFile := t[parent]; isFile {
				return name, true
			}
		}
	}
	return "", false
}
