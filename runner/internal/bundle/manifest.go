// Package bundle reads and writes the file that carries an engine and the providers to machines with no network.
//
// A bundle is a zip archive: manifest.json, a folder for each package, and perhaps one for courses.
package bundle

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"

	"tflab/runner/internal/release"
)

const (
	format       = 1
	manifestName = "manifest.json"

	maxManifest = 1 << 20
	// The courses are read into memory.
	maxCourses = 256 << 20
	// An engine and its providers come to about 200 MB for each platform.
	maxUnpacked = 4 << 30
)

type manifest struct {
	Format   int     `json:"version"`
	Packages []entry `json:"packages"`
	// Courses are packs. A tflab that doesn't know them still installs the packages.
	Courses []file `json:"courses,omitempty"`
}

type entry struct {
	release.Package
	Files []file `json:"files"`
}

type file struct {
	Name   string `json:"name"`
	Size   int64  `json:"size"`
	SHA256 string `json:"sha256"`
}

func (e entry) path(f file) string { return e.ID() + "/" + f.Name }

var plainName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9._-]*$`)

func damaged(cause string, args ...any) error {
	return fmt.Errorf("is damaged: "+cause+". Copy it again, or make a new one with `tflab bundle`", args...)
}

func escapes(path string) error {
	return fmt.Errorf("holds a path that leaves its folder, %q. tflab never writes such a bundle: don't use it", path)
}

var errNoBundle = errors.New("is not a tflab bundle. Make one with `tflab bundle FILE`")

func parseManifest(data []byte) (manifest, error) {
	var head struct{ Version int }
	if json.Unmarshal(data, &head) == nil && head.Version > format {
		return manifest{}, fmt.Errorf("was made by a newer tflab (format %d; this one reads up to %d). Upgrade tflab", head.Version, format)
	}
	var m manifest
	if err := json.Unmarshal(data, &m); err != nil {
		return m, damaged("its manifest can't be read")
	}
	if m.Format < 1 || len(m.Packages) == 0 {
		return m, errNoBundle
	}
	var total int64
	for _, e := range m.Packages {
		for _, f := range e.Files {
			if !filepath.IsLocal(e.path(f)) || !filepath.IsLocal(f.Name) || !plainName.MatchString(f.Name) {
				return m, escapes(e.path(f))
			}
			if total += f.Size; f.Size < 0 || f.Size > maxUnpacked || total > maxUnpacked {
				return m, damaged("it would unpack to more than %d GB", maxUnpacked>>30)
			}
		}
		if !e.Valid() {
			return m, damaged("its manifest lists %q, which is no engine or provider", e.ID())
		}
		if !slices.ContainsFunc(e.Files, func(f file) bool { return e.IsProgram(f.Name) }) {
			return m, damaged("it has no program for %s", e.Package)
		}
	}
	return m, nil
}
