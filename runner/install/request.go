package install

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tflab/runner/engine"
	"tflab/runner/internal/bundle"
	"tflab/runner/internal/conda"
	"tflab/runner/internal/official"
	"tflab/runner/internal/release"
	"tflab/runner/internal/toolcache"
)

// request is Options, understood. Of name, version and path, each may be unset.
type request struct {
	cache    toolcache.Cache
	name     engine.Name
	version  string
	path     string
	skipPath bool
	source   string
	patience patience
	sources  func(scratch string) []release.Source
	bundle   *bundle.Reader
	courses  map[string][]byte // for the bundle that is being written
	progress func(Progress)
	// distrust sets aside the shortcuts that make Find quick.
	distrust bool
}

func parse(opts Options) (*request, error) {
	if opts.Dir == "" {
		return nil, errors.New("no folder was given to keep the engine in")
	}
	dir, err := filepath.Abs(opts.Dir)
	if err != nil {
		return nil, err
	}
	source := sourceName(opts)
	r := &request{cache: toolcache.Cache(dir), source: source, skipPath: source != "", progress: opts.Progress}
	r.patience = usualPatience
	if r.sources, err = parseSources(source, strings.TrimSpace(cmp.Or(opts.ReleasesURL, os.Getenv("TFLAB_RELEASES_URL")))); err != nil {
		return nil, err
	}
	return r, r.parseEngine(strings.TrimSpace(opts.Engine))
}

func sourceName(opts Options) string { return strings.ToLower(strings.TrimSpace(opts.Source)) }

func parseSources(name, releasesURL string) (func(scratch string) []release.Source, error) {
	if name != "" && name != official.Name && name != conda.Name {
		return nil, fmt.Errorf("TFLAB_SOURCE is %q: set it to %s or %s, or unset it to try both", name, official.Name, conda.Name)
	}
	if u, err := url.Parse(releasesURL); releasesURL != "" && (err != nil || u.Host == "" || u.Scheme != "https" && u.Scheme != "http") {
		return nil, errors.New("TFLAB_RELEASES_URL is not a web address: set it to one that starts with https://, or unset it")
	}
	return func(scratch string) []release.Source {
		all := []release.Source{&official.Source{Scratch: scratch, URL: releasesURL}, &conda.Source{Scratch: scratch}}
		return slices.DeleteFunc(all, func(s release.Source) bool { return name != "" && s.Name() != name })
	}, nil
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
		r.version = strings.TrimPrefix(wanted, "v")
		if !release.Engine(r.name, r.version, release.Host).Valid() {
			example := standardVersions(r.name, r.source)[0]
			return fmt.Errorf("the engine %q needs a full version after the @, as in %s@%s", text, r.name, example)
		}
	}
	return nil
}
