// Package conda gets packages from the conda-forge channel, through micromamba.
package conda

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"tflab/runner/engine"
	"tflab/runner/internal/release"
)

// Name is the source's name in TFLAB_SOURCE.
const Name = "conda-forge"

var subdirs = map[release.Platform]string{
	"darwin_amd64": "osx-64", "darwin_arm64": "osx-arm64",
	"linux_amd64": "linux-64", "linux_arm64": "linux-aarch64",
	"windows_amd64": "win-64", "windows_arm64": "win-arm64",
}

// Source follows the user's conda settings for proxies and mirrors, and writes only in Scratch.
type Source struct{ Scratch string }

// Name implements release.Source.
func (Source) Name() string { return Name }

// Fetch implements release.Source.
func (s Source) Fetch(ctx context.Context, p release.Package, dir string, _ func(float64)) error {
	micromamba, err := exec.LookPath("micromamba")
	if err != nil {
		return fmt.Errorf("%w: micromamba is not on PATH", release.ErrUnreachable)
	}
	subdir, ok := subdirs[p.Platform]
	if !ok {
		return fmt.Errorf("it has no builds for %s", p.Platform)
	}
	name := p.Name
	if name == string(engine.OpenTofu) {
		name = "opentofu"
	}
	prefix := filepath.Join(s.Scratch, "conda", p.ID())
	// The programs are static, so nothing that they are declared to depend on is needed.
	cmd := exec.CommandContext(ctx, micromamba, "create", "--yes", "--quiet", "--no-deps", "--prefix", prefix,
		"--platform", subdir, "--override-channels", "--channel", Name, name+"=="+p.Version)
	cmd.Env = append(os.Environ(),
		"CONDA_PKGS_DIRS="+filepath.Join(s.Scratch, "conda", "pkgs"),
		"MAMBA_REGISTER_ENVS=false",
	)
	cmd.WaitDelay = time.Second
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("micromamba failed (%w): %s", err, strings.TrimSpace(string(output)))
	}
	return moveProgram(p, prefix, dir)
}

// moveProgram searches, since the place differs between engines, providers and platforms.
func moveProgram(p release.Package, prefix, dir string) error {
	var program string
	err := filepath.WalkDir(prefix, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && p.IsProgram(entry.Name()) {
			program = path
			return fs.SkipAll
		}
		return err
	})
	if err != nil {
		return err
	}
	if program == "" {
		return errors.New("its package holds no program")
	}
	return os.Rename(program, filepath.Join(dir, filepath.Base(program)))
}
