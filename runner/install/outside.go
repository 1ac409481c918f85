package install

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"time"

	"tflab/runner/engine"
	"tflab/runner/internal/release"
)

// shimMarker sits beside the `terraform` of `tflab shell`, which only calls tflab again.
const shimMarker = ".tflab-shim"

func isShim(path string) bool {
	if target, err := filepath.EvalSymlinks(path); err == nil && target != path && isShim(target) {
		return true
	}
	_, err := os.Lstat(filepath.Join(filepath.Dir(path), shimMarker))
	return err == nil
}

// onPath finds the first engine on PATH that will do.
func (r *request) onPath() (choice, bool) {
	for _, name := range r.names() {
		for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
			if !filepath.IsAbs(dir) {
				continue // it would mean something else in each workspace
			}
			path := filepath.Join(dir, release.Host.Executable(string(name)))
			if p, err := r.identifyOutside(path); err == nil && r.accepts(p) {
				return choice{p, path}, true
			}
		}
	}
	return choice{}, false
}

func (r *request) identifyOutside(path string) (release.Package, error) {
	const advice = "set --engine or TFLAB_ENGINE to a terraform or tofu program, or unset it to let tflab install one"
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return release.Package{}, fmt.Errorf("there is no engine at %s: %s", path, advice)
	case info.IsDir():
		return release.Package{}, fmt.Errorf("%s is a folder: %s", path, advice)
	case isShim(path):
		return release.Package{}, fmt.Errorf("%s is the stand-in that `tflab shell` makes: %s", path, advice)
	}
	if p, ok := r.shelf.Recall(path, info); ok && !r.distrust {
		return p, nil
	}
	p, err := identify(context.Background(), path)
	if err != nil {
		return p, fmt.Errorf("%w: %s", err, advice)
	}
	r.shelf.Remember(path, info, p)
	return p, nil
}

// The JSON form of `version` doesn't say which engine wrote it.
var versionLine = regexp.MustCompile(`(?m)^(Terraform|OpenTofu) v(` + release.VersionPattern + `)`)

// identify asks a program what it is. The deadline allows for a virus scan of a new file.
func identify(ctx context.Context, path string) (release.Package, error) {
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	cmd := exec.CommandContext(ctx, path, "version")
	cmd.Dir = filepath.Dir(path)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "TF_") })
	cmd.Env = append(cmd.Env, "CHECKPOINT_DISABLE=1", "TF_CLI_CONFIG_FILE="+os.DevNull)
	cmd.WaitDelay = time.Second
	output, err := cmd.Output()
	// A child that another goroutine is starting holds a just-written file open for a moment.
	if errors.Is(err, syscall.ETXTBSY) {
		time.Sleep(20 * time.Millisecond)
		return identify(ctx, path)
	}
	if err != nil {
		return release.Package{}, fmt.Errorf("%s does not run (%s)", path, strings.TrimPrefix(err.Error(), "fork/exec "+path+": "))
	}
	match := versionLine.FindSubmatch(output)
	if match == nil {
		return release.Package{}, fmt.Errorf("%s is neither Terraform nor OpenTofu", path)
	}
	name := engine.Terraform
	if string(match[1]) == engine.OpenTofu.Title() {
		name = engine.OpenTofu
	}
	return release.Engine(name, string(match[2]), release.Host), nil
}
