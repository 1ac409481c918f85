package tutor

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"tflab/labs/internal/facts"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/grade"
	"tflab/labs/internal/present"
	"tflab/labs/internal/script"
	"tflab/labs/internal/store"
	"tflab/labs/outcome"
	"tflab/runner/engine"
)

// Plan is a plan of a workspace, with the engine's own text and JSON, that can be applied.
type Plan struct {
	*outcome.Run
	lab    string
	root   facts.Root
	files  filetree.Tree
	result *engine.Result
	// saved is the plan file.
	saved []byte
}

// Plan plans a lab's workspace, or its first root if it has several, and changes nothing in it.
func (t *Tutor) Plan(ctx context.Context, id string) (*Plan, error) { return t.PlanRoot(ctx, id, "") }

// PlanRoot is Plan for one of the lesson's RootNames.
func (t *Tutor) PlanRoot(ctx context.Context, id, name string) (*Plan, error) {
	open, stage, err := t.openStage(ctx, id)
	if err == nil {
		err = open.Link(stage.Runner.Engine)
	}
	if err != nil {
		return nil, err
	}
	root, err := rootNamed(stage.Lab, name)
	if err != nil {
		return nil, err
	}
	request, problems, err := open.inspected(ctx, stage)
	if err != nil {
		return nil, err
	}
	e, args := request.Runner.Engine, []string{"plan"}
	if problems = slices.DeleteFunc(problems, func(p outcome.Problem) bool { return p.Root != root.Name() }); len(problems) > 0 {
		return &Plan{Run: &outcome.Run{Command: present.CommandIn(e, root, args), Root: root.Name(), Problems: problems}}, nil
	}
	ctx, stop, err := grade.WithLimit(ctx, stage, t.deadline)
	if err != nil {
		return nil, err
	}
	defer stop()
	run, saved, err := savePlan(ctx, request, root)
	if err != nil {
		return nil, err
	}
	return &Plan{Run: present.Run(e, args, run, stage.Lab), lab: id, root: root, files: request.Files, result: run.Result, saved: saved}, nil
}

// savePlan plans in the workspace itself, because a saved plan fits only the lock file and the paths that it was made with.
func savePlan(ctx context.Context, request grade.Request, root facts.Root) (run *facts.Run, saved []byte, err error) {
	dir, err := os.MkdirTemp(request.Scratch, "plan")
	if err != nil {
		return nil, nil, store.Explain(err)
	}
	defer os.RemoveAll(dir)
	file, now := filepath.Join(dir, engine.SavedPlan), facts.At(root, request.Files)
	run = &facts.Run{Args: []string{"plan"}, Before: now, After: now}
	if run.Result, err = request.Runner.PlanInPlace(ctx, filepath.Join(request.Dir, root.Name()), file); err != nil {
		return nil, nil, err
	}
	if run.OK() {
		saved, err = os.ReadFile(file)
		return run, saved, err
	}
	// A copy can tell more about a failure, such as why init would not mend it.
	if inCopy, err := request.Plan(ctx, root, script.Text); err != nil || !inCopy.OK() {
		return inCopy, nil, err
	}
	return run, nil, nil
}

// inspected reads a workspace, and finds what must be mended before the engine runs on it.
func (open *openLab) inspected(ctx context.Context, stage script.Stage) (grade.Request, []outcome.Problem, error) {
	request, err := open.request(ctx)
	if err != nil {
		return request, nil, err
	}
	request.Stage = stage
	findings, err := request.Inspect()
	if err != nil {
		return request, nil, err
	}
	return request, present.Problems(stage.Runner.Engine, findings.Problems), nil
}

// ErrStalePlan means that the workspace changed after the plan was made.
var ErrStalePlan = errors.New("the workspace changed after that plan was made, so nothing was applied")

// Apply carries out a saved plan in the workspace, as one step of undo. It does not plan again.
func (t *Tutor) Apply(ctx context.Context, plan *Plan) (*outcome.Run, error) {
	if !plan.OK {
		return nil, errors.New("a plan with errors can't be applied")
	}
	open, stage, err := t.openStage(ctx, plan.lab)
	if err != nil {
		return nil, err
	}
	if err := open.Link(stage.Runner.Engine); err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp(stage.Scratch, "plan")
	if err != nil {
		return nil, store.Explain(err)
	}
	defer os.RemoveAll(dir)
	file := filepath.Join(dir, engine.SavedPlan)
	if err := os.WriteFile(file, plan.saved, 0o600); err != nil {
		return nil, store.Explain(err)
	}
	apply := engine.Command{Dir: filepath.Join(open.Dir, plan.root.Name()), Marker: open.Marker(), Args: []string{"apply", "-input=false", "-json", file}}
	run := &facts.Run{}
	err = open.Change(ctx, "apply", plan.root, func(files filetree.Tree) (output string, err error) {
		if len(files.Changed(plan.files)) > 0 {
			return "", ErrStalePlan
		}
		run.Before = facts.At(plan.root, files)
		run.Result, err = stage.Runner.Capture(ctx, apply)
		if err != nil {
			return "", err
		}
		return run.Stream, nil
	})
	if err != nil {
		return nil, err
	}
	files, err := open.Read()
	if err != nil {
		return nil, fmt.Errorf("the apply has ended, but there is a problem: %w", err)
	}
	run.After = facts.At(plan.root, files)
	run.Adopt(plan.result)
	return present.Run(stage.Runner.Engine, []string{"apply"}, run, stage.Lab), nil
}

// WhatIf plays one of a check's probes again, in full, to show what is behind its verdict.
func (t *Tutor) WhatIf(ctx context.Context, id, probe string) (*outcome.Playback, error) {
	open, stage, err := t.openStage(ctx, id)
	if err != nil {
		return nil, err
	}
	request, problems, err := open.inspected(ctx, stage)
	if err != nil {
		return nil, err
	}
	s := request.Lab.Script("probe." + probe)
	if s == nil || len(problems) > 0 {
		return nil, errors.New("there is no what-if to show until the code plans without errors")
	}
	ctx, stop, err := grade.WithLimit(ctx, stage, t.deadline)
	if err != nil {
		return nil, err
	}
	defer stop()
	played, err := request.WhatIf(ctx, s)
	if refusal, ok := errors.AsType[*script.Refusal](err); ok {
		err = errors.New(present.Refusal(request.Runner.Engine, refusal))
	}
	return present.Playback(request.Runner.Engine, s, played), err
}
