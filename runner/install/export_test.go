package install

import (
	"context"

	"tflab/runner/engine"
	"tflab/runner/internal/release"
)

// Sources stands in for the built-in list: a loopback server can't sign with HashiCorp's key.
type Sources = func(scratch string) []release.Source

func EnsureFrom(ctx context.Context, opts Options, sources Sources) (*engine.Engine, error) {
	req, err := parse(opts)
	if err != nil {
		return nil, err
	}
	req.sources = sources
	e, _, err := req.setUp(ctx, opts.Bundle)
	return e, err
}

func WriteBundleFrom(ctx context.Context, opts Options, sources Sources, path string, platforms []string) ([]string, error) {
	req, err := parse(opts)
	if err != nil {
		return nil, err
	}
	req.sources = sources
	return req.writeBundle(ctx, path, platforms)
}
