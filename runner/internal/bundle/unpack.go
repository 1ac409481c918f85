package bundle

import (
	"archive/zip"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"tflab/runner/internal/release"
)

// Verify checks every file of every platform against the manifest, and writes nothing.
func (r *Reader) Verify(ctx context.Context, report func(float64)) error {
	m := newMeter(ctx, report, r.manifest.Packages...)
	for _, e := range r.manifest.Packages {
		for _, f := range e.Files {
			if err := r.unpack(e, f, io.Discard, m); err != nil {
				return err
			}
		}
	}
	return nil
}

// Fetch implements release.Source.
func (r *Reader) Fetch(ctx context.Context, p release.Package, dir string, report func(float64)) error {
	i := slices.IndexFunc(r.manifest.Packages, func(e entry) bool { return e.Package == p })
	if i < 0 {
		return fmt.Errorf("it does not hold %s", p)
	}
	e := r.manifest.Packages[i]
	m := newMeter(ctx, report, e)
	for _, f := range e.Files {
		out, err := os.Create(filepath.Join(dir, f.Name))
		if err != nil {
			return err
		}
		if err := errors.Join(r.unpack(e, f, out, m), out.Close()); err != nil {
			return err
		}
	}
	return nil
}

func (r *Reader) unpack(e entry, f file, to io.Writer, m *meter) error {
	sum := sha256.New()
	m.to = io.MultiWriter(to, sum)
	err := read(r.members[e.path(f)], m)
	if m.failure != nil {
		return m.failure
	}
	if err != nil || hex.EncodeToString(sum.Sum(nil)) != f.SHA256 {
		return r.named(damaged("%s does not match its checksum", e.path(f)))
	}
	return nil
}

// read stops at the member's declared size, which archive/zip enforces.
func read(member *zip.File, to io.Writer) error {
	from, err := member.Open()
	if err != nil {
		return err
	}
	defer from.Close()
	_, err = io.Copy(to, from)
	return err
}

// meter reports a copy's progress, ends it on cancellation, and keeps its own errors apart from the reader's.
type meter struct {
	ctx         context.Context
	report      func(float64)
	to          io.Writer
	done, total int64
	failure     error
}

func newMeter(ctx context.Context, report func(float64), entries ...entry) *meter {
	m := &meter{ctx: ctx, report: report}
	for _, e := range entries {
		for _, f := range e.Files {
			m.total += f.Size
		}
	}
	return m
}

func (m *meter) Write(data []byte) (n int, _ error) {
	if m.failure = m.ctx.Err(); m.failure == nil {
		n, m.failure = m.to.Write(data)
	}
	m.done += int64(n)
	m.report(float64(m.done) / float64(max(1, m.total)))
	return n, m.failure
}
