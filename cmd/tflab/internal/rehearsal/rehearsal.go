// Package rehearsal plays a demo unattended, in plain text.
package rehearsal

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"tflab/cmd/tflab/internal/plain"
	"tflab/internal/view"
	"tflab/labs/course"
	"tflab/labs/demo"
	"tflab/labs/tutor"
)

// Play writes each step as it goes, and hands it to each, which may be nil. It returns how the steps departed from their scripts.
func Play(ctx context.Context, w io.Writer, d *tutor.Demo, each func(step int, s *demo.Slide)) (faults course.Faults, err error) {
	for _, reason := range d.PassedOver {
		fmt.Fprintln(w, reason)
	}
	steps := d.Steps()
	var broken *course.Lab
	for i, step := range steps {
		if broken != nil && step.Lab == broken {
			continue
		}
		fmt.Fprintf(w, "== %d/%d %s\n", i+1, len(steps), step)
		slide, err := d.Go(ctx, i)
		if fault := new(course.Fault); errors.As(err, fault) {
			slide, broken = &demo.Slide{Step: step, Fault: fault}, step.Lab // its set-up failed
		} else if err != nil {
			return faults, err
		}
		plain.Parts(w, view.Slide(slide, view.Log))
		fmt.Fprintln(w)
		if each != nil {
			each(i, slide)
		}
		if slide.Fault != nil && !slices.Contains(faults, *slide.Fault) {
			faults = append(faults, *slide.Fault)
		}
	}
	return faults, nil
}
