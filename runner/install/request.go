package install

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/hashicorp/go-version"

	"tflab/runner/engine"
	"tflab/runner/internal/conda"
	"tflab/runner/internal/shelf"
)

// request is Options, understood. Of name, version and path, each may be unset.
type request struct {
	shelf    shelf.Shelf
	name     engine.Name
	version  string
	path     string
	source   string
	progress func(Progress)
}

func parse(opts Options) (*request, error) {
	if opts.Dir == "" {
		return nil, errors.New("no folder was given to keep the engine in")
	}
	dir, err := filepath.Abs(opts.Dir)
	if err != nil {
		return nil, err
	}
	r := &request{shelf: shelf.Shelf(dir), source: strings.ToLower(strings.TrimSpace(opts.Source)), progress: opts.Progress}
	if r.source != "" && r.source != "official" && r.source != conda.Name {
		return nil, fmt.Errorf("TFLAB_SOURCE is %q: set it to official or conda-forge, or unset it to try both", opts.Source)
	}
	return r, r.parseEngine(strings.TrimSpace(opts.Engine))
}

func (r *request) parseEngine(text string) error {
	if text == "" {
		return nil
	}
	name, wanted, pinned := strings.Cut(strings.ToLower(text), "@")
	switch name {
	case "terraform":
		r.name = engine.Terraform
	case "tofu", "opentofu":
		r.name = engine.OpenTofu
	default:
		if _, err := os.Stat(text); err != nil && filepath.Base(text) == text {
			return fmt.Errorf("unknown engine %q: set --engine or TFLAB_ENGINE to terraform, tofu, terraform@VERSION, tofu@VERSION or a path", text)
		}
		var err error
		r.path, err = filepath.Abs(text)
		return err
	}
	if pinned {
		v, err := version.NewSemver(wanted)
		if err != nil || v.String() != strings.TrimPrefix(wanted, "v") {
			return fmt.Errorf("the engine %q needs a full version after the @, as in %s@%s", text, r.name, versions[r.name].standard)
		}
		r.version = v.String()
	}
	return nil
}
