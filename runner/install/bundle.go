package install

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"tflab/internal/atomicfile"
	"tflab/runner/internal/bundle"
	"tflab/runner/internal/release"
)

// WriteBundle packs the engine and the providers into a file that Options.Bundle can name, and says what it packed.
// Platforms are written like "linux_amd64"; none means this one. It installs nothing.
//
// An engine on PATH is packed only when Options.Engine gives its path: it may be a version manager's stand-in.
func WriteBundle(ctx context.Context, opts Options, path string, platforms []string) (contents []string, err error) {
	return WriteBundleWithCourses(ctx, opts, path, platforms, nil)
}

// WriteBundleWithCourses is WriteBundle for a bundle that also carries packed courses, each under a plain file name.
func WriteBundleWithCourses(ctx context.Context, opts Options, path string, platforms []string, courses map[string][]byte) (contents []string, err error) {
	req, err := parse(opts)
	if err != nil {
		return nil, err
	}
	req.courses = courses
	return req.writeBundle(ctx, path, platforms)
}

// BundledCourses reads the packed courses that a bundle carries, by their file names.
func BundledCourses(path string) (map[string][]byte, error) {
	b, err := bundle.Open(path)
	if err != nil {
		return nil, err
	}
	defer b.Close()
	return b.Courses()
}

func (r *request) writeBundle(ctx context.Context, path string, platforms []string) (contents []string, err error) {
	chosen, packages, err := r.toBundle(platforms)
	if err != nil {
		return nil, err
	}
	if err := checkReplaceable(path); err != nil {
		return nil, err
	}
	created := false
	err = atomicfile.Stream(path, 0o644, func(out io.Writer) error {
		created = true
		return r.pack(ctx, out, chosen, packages)
	})
	if !created {
		return nil, fmt.Errorf("can't write %s (%w): name a file in a folder that you can write to", path, errors.Unwrap(err))
	}
	if err != nil {
		return nil, withDiskAdvice(err)
	}
	for _, p := range packages {
		contents = append(contents, p.Title()+" for "+string(p.Platform))
	}
	return contents, nil
}

func (r *request) toBundle(platforms []string) (chosen choice, packages []release.Package, err error) {
	r.skipPath = true
	if chosen, err = r.choose(); err != nil {
		return chosen, nil, err
	}
	if chosen.outside != "" && isScript(chosen.outside) {
		return chosen, nil, fmt.Errorf("%s is a script, and would not work on another machine: give --engine the program that it starts", chosen.outside)
	}
	if len(platforms) == 0 {
		platforms = []string{string(release.Host)}
	}
	for _, text := range platforms {
		build := chosen.Package
		if build.Platform, err = release.ParsePlatform(text); err != nil {
			return chosen, nil, err
		}
		if !slices.Contains(packages, build) {
			packages = append(append(packages, build), release.Providers(build.Platform)...)
		}
	}
	return chosen, packages, nil
}

func isScript(path string) bool {
	const prefix = "#!"
	f, err := os.Open(path)
	if err != nil {
		return false
	}
	defer f.Close()
	start := make([]byte, len(prefix))
	_, err = io.ReadFull(f, start)
	return err == nil && string(start) == prefix
}

// checkReplaceable lets a new bundle replace an old one, and nothing else.
func checkReplaceable(path string) error {
	info, err := os.Stat(path)
	if err != nil || info.Mode().IsRegular() && info.Size() == 0 {
		return nil //nolint:nilerr // creating the file says more
	}
	old, err := bundle.Open(path)
	if err != nil {
		return fmt.Errorf("%s is there already, and is not a bundle that tflab can read: name another file", path)
	}
	return old.Close()
}

// pack writes the bundle. Where a source delivers its own standard engine, that takes the wanted one's place in packages.
func (r *request) pack(ctx context.Context, out io.Writer, chosen choice, packages []release.Package) error {
	files := map[release.Package]map[string]string{}
	var missing []release.Package
	for _, p := range packages {
		if p == chosen.Package && chosen.outside != "" {
			files[p] = map[string]string{p.Platform.Executable(p.Name): chosen.outside}
			continue
		}
		receipt, err := r.cache.Verify(p)
		if err != nil {
			missing = append(missing, p)
			continue
		}
		files[p] = map[string]string{}
		for _, f := range receipt.Files {
			files[p][f.Name] = filepath.Join(r.cache.Dir(p), f.Name)
		}
	}
	t := &tracker{report: r.progress, total: weight(missing...) + weight(packages...)}
	defer t.finish()
	if len(missing) > 0 {
		w, err := r.cache.Lock(ctx, t.waiting)
		if err != nil {
			return err
		}
		defer w.Close()
		f := r.newFetcher(w.Scratch, chosen, t)
		for _, wanted := range missing {
			p, dir, err := f.fetch(ctx, wanted)
			if err != nil {
				return err
			}
			packages[slices.Index(packages, wanted)] = p
			if files[p], err = filesIn(dir); err != nil {
				return err
			}
		}
	}
	packer := bundle.NewWriter(out)
	for _, p := range packages {
		if err := packer.Add(ctx, p, files[p], t.step("Packing "+p.String(), weight(p))); err != nil {
			return err
		}
		t.done += weight(p)
	}
	if err := packer.AddCourses(r.courses); err != nil {
		return err
	}
	return packer.Close()
}
