package tutor

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"tflab/labs/course"
	"tflab/labs/internal/verify"
	"tflab/labs/outcome"
)

// VerifyDrills plays the named drill templates, or all of them, as Verify plays labs.
// Each gets the seeds from 1 to the given count, and one for each case that those leave out.
func (t *Tutor) VerifyDrills(ctx context.Context, names []string, seeds int, done func(outcome.Verification)) error {
	templates, err := t.templates()
	if err != nil {
		return err
	}
	var all []string
	for _, template := range templates {
		all = append(all, template.ID)
	}
	for _, name := range names {
		if !slices.Contains(all, name) {
			return fmt.Errorf("there is no drill template %q. The course has these: %s", name, cmp.Or(strings.Join(all, ", "), "none"))
		}
	}
	s, err := t.ready(ctx)
	if err != nil {
		return err
	}
	verifier := verify.New(t.course, s, runtime.GOMAXPROCS(0))
	for _, template := range templates {
		if len(names) > 0 && !slices.Contains(names, template.ID) {
			continue
		}
		if verification := verifier.Template(ctx, template, seeds); ctx.Err() == nil {
			done(verification)
		}
	}
	return ctx.Err()
}

// Verify plays labs through the real engine, and hands over each result in the order given.
// It returns the faults that belong to no lab. No workspace and no progress is touched.
func (t *Tutor) Verify(ctx context.Context, labs []*course.Lab, done func(outcome.Verification)) (course.Faults, error) {
	s, err := t.ready(ctx)
	if err != nil {
		return nil, err
	}
	verifier := verify.New(t.course, s, runtime.GOMAXPROCS(0))
	// The next lab starts while this one ends, so that no core waits.
	results := make(chan chan outcome.Verification, 1)
	go func() {
		defer close(results)
		for _, lab := range labs {
			result := make(chan outcome.Verification, 1)
			results <- result
			go func() { result <- verifier.Lab(ctx, lab) }()
		}
	}()
	for result := range results {
		if verification := <-result; ctx.Err() == nil {
			done(verification)
		}
	}
	return verifier.Tracks(ctx), ctx.Err()
}
