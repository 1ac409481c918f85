package install

import (
	"context"
	"os"
	"path/filepath"

	"tflab/runner/internal/conda"
	"tflab/runner/internal/shelf"
)

func (r *request) install(ctx context.Context) error {
	report := func(step string, fraction float64) {
		if r.progress != nil {
			r.progress(Progress{step, fraction})
		}
	}
	w, err := r.shelf.Lock(ctx, func() { report("Waiting for another tflab to finish setting up", 0) })
	if err != nil {
		return err
	}
	defer w.Close()
	chosen, err := r.choose()
	if err != nil {
		return err
	}
	packages := chosen.packages()
	for i, p := range packages {
		if _, err := w.Get(p); !shelf.Missing(err) {
			continue
		}
		report("Getting "+p.String(), float64(i)/float64(len(packages)))
		dir := filepath.Join(w.Scratch, p.ID())
		if err := os.Mkdir(dir, 0o755); err != nil {
			return err
		}
		if err := (conda.Source{Scratch: w.Scratch}).Fetch(ctx, p, dir, nil); err != nil {
			return err
		}
		if err := w.Put(p, dir, r.version != "" && p == chosen.Package); err != nil {
			return err
		}
	}
	report("Ready", 1)
	return nil
}
