package tutor

import (
	"context"
	"fmt"

	"tflab/internal/suggest"
	"tflab/labs/course"
	"tflab/labs/internal/spec"
	"tflab/labs/internal/workspace"
	"tflab/labs/progress"
)

// IsSandbox reports whether an id names the workspace with no task, and not a lab.
func (t *Tutor) IsSandbox(id string) bool { return id == course.SandboxID && t.course.Sandbox() != nil }

// ResetSandbox gives the sandbox a new start, as one step of undo. It takes the starter of a lab,
// whose own workspace and progress are not touched. The sandbox's id names its own starter.
func (t *Tutor) ResetSandbox(ctx context.Context, from string) error {
	if !t.IsSandbox(course.SandboxID) {
		return fmt.Errorf("this course has no sandbox, because one of its labs has the id %q", course.SandboxID)
	}
	if t.IsSandbox(from) {
		return t.Reset(ctx, course.SandboxID, true)
	}
	source, err := t.released(from)
	if err != nil {
		return err
	}
	files, err := spec.SandboxFiles(source)
	if err != nil {
		return err
	}
	stage, err := t.scratchStage(ctx, source)
	if err != nil {
		return err
	}
	start := workspace.Start{Baseline: stage.Baseline, Lab: files, LabDigest: labDigest(files)}
	return t.travel(ctx, course.SandboxID, func(open *openLab) error {
		return open.Reset(ctx, func() (workspace.Start, error) { return start, nil })
	})
}

// enterSandbox makes the sandbox what a command without an id means. It changes no lab's record.
func (t *Tutor) enterSandbox() error {
	if record, err := t.Progress(); err != nil || record.InSandbox {
		return err
	}
	return t.update(func(record *progress.Record) { record.InSandbox, record.InDrill = true, "" })
}

// NeedsTask gives an error for the sandbox, which says that it has no such thing as what, such as "hints".
func (t *Tutor) NeedsTask(id, what string) error {
	if !t.IsSandbox(id) {
		return nil
	}
	return fmt.Errorf("the sandbox has no task, so it has no %s. `%s` shows what its code would do. If you meant a lab, give its id: `%s` shows them all",
		what, suggest.Tflab("plan", id), suggest.Tflab("list"))
}
