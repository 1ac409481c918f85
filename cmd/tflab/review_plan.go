package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"tflab/cmd/tflab/internal/reviewformat"
	"tflab/labs/review"
)

// stdinName is what a report calls the plan that was piped in.
const stdinName = "stdin"

func (a *app) reviewPlans(ctx context.Context, files, allow []string, out reviewOutput) error {
	var inputs []review.PlanInput
	for i, file := range files {
		if slices.ContainsFunc(files[:i], func(earlier string) bool { return filepath.Clean(earlier) == filepath.Clean(file) }) {
			return fmt.Errorf("--plan %s is given twice; give each plan once, in a file of its own", file)
		}
		in, err := a.openPlan(file)
		if err != nil {
			return err
		}
		defer in.Close()
		if file == "-" {
			file = stdinName
		}
		inputs = append(inputs, review.PlanInput{Name: file, JSON: in})
	}
	// A read from a pipe can't be cancelled, so an interrupt leaves it behind.
	var report *review.PlanReport
	done := make(chan error, 1)
	go func() {
		var err error
		report, err = review.Plans(inputs, allow)
		done <- err
	}()
	select {
	case <-ctx.Done():
		return ctx.Err()
	case err := <-done:
		if err != nil {
			return err
		}
	}
	document := planDocument(report, len(inputs))
	document.Path = func(f review.Finding) string {
		file := cmp.Or(f.Plan, inputs[0].Name)
		return reviewformat.CheckoutPaths(filepath.Dir(file))(filepath.Base(file))
	}
	return out.write(report, document, func(w io.Writer) { printPlanReview(w, report, len(inputs)) })
}

func (a *app) openPlan(file string) (io.ReadCloser, error) {
	switch info, err := os.Stat(file); {
	case file == "-" && isTerminal(a.in):
		return nil, errors.New("nothing is piped in; run: terraform show -json tfplan | tflab review --plan -")
	case file == "-":
		return io.NopCloser(a.in), nil
	case err == nil && info.IsDir():
		return nil, fmt.Errorf("%s is a folder; to review its code, run: tflab review %s", file, file)
	}
	f, err := os.Open(file)
	if err != nil {
		return nil, fmt.Errorf("can't read the plan: %w", err)
	}
	return f, nil
}
