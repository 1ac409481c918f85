package tutor

import (
	"cmp"
	"context"
	"errors"
	"path"
	"slices"

	"tflab/internal/textfile"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/grade"
	"tflab/labs/internal/journal"
	"tflab/labs/internal/present"
	"tflab/labs/internal/store"
	"tflab/labs/internal/workspace"
	"tflab/labs/outcome"
	"tflab/labs/progress"
)

// mistakes picks the failing checks that show a mistake, and not only that the work is still to do:
// those that a harmful step failed, and those that fail when the learner has changed something and asks for a grade.
func (open *openLab) mistakes(v *outcome.Verdict, files filetree.Tree, opts CheckOptions) []outcome.Check {
	failing := slices.DeleteFunc(slices.Clone(v.Checks[1:]), func(c outcome.Check) bool { return c.Status != outcome.Fail })
	if len(failing) > 0 && !opts.OnSave {
		if stage, err := open.stage(); err == nil && !stage.Lab.QuestionsOnly && attempted(stage.Baseline, files) {
			return failing
		}
	}
	return slices.DeleteFunc(failing, func(c outcome.Check) bool { return c.GoBackTo == 0 })
}

func attempted(baseline, files filetree.Tree) bool {
	return slices.ContainsFunc(baseline.Changed(files), func(name string) bool { return !filetree.IsInternal(name) })
}

// recordFailures keeps each check's first failure, unless a later one tells of harm.
func recordFailures(lab *progress.Lab, mistakes []outcome.Check) {
	for _, c := range mistakes {
		if _, known := lab.Failures[c.ID]; lab.Status == progress.Passed || known && c.GoBackTo == 0 {
			continue
		}
		if lab.Failures == nil {
			lab.Failures = map[string]string{}
		}
		lab.Failures[c.ID] = c.Detail
	}
}

// keepPass stores how some passing files differ from the baseline, and the steps that led to them.
func (open *openLab) keepPass(files filetree.Tree, led journal.Journal) error {
	baseline, err := open.Baseline(open.origin)
	if err != nil {
		return err
	}
	pass := workspace.Pass{Before: changedCode(baseline, files), After: changedCode(files, baseline)}
	steps, err := open.Steps()
	if err != nil {
		return err
	}
	for _, step := range steps {
		if slices.ContainsFunc(led, func(e journal.Entry) bool { return e.Step == step.Number }) {
			pass.Steps = append(pass.Steps, present.Step(step))
		}
	}
	return open.KeepPass(pass)
}

// changedCode gives the text of the code in files that other lacks, or has differently.
// It leaves out all else, since a saved plan or a copy of a state can hold secrets.
func changedCode(files, other filetree.Tree) map[string]string {
	texts := map[string]string{}
	for name, file := range files {
		code := filetree.IsCode(name) || slices.Contains([]string{".hcl", ".tftpl"}, path.Ext(name))
		if code && filetree.IsSource(name) && !file.IsLink() && !files.Agrees(other, name) {
			texts[name] = textfile.Decode(file.Data)
		}
	}
	return texts
}

// pass reads the work that passed a lab. For a pass from before tflab kept that, it first searches the workspace and its snapshots.
func (t *handbookReader) pass(ctx context.Context, v *labVersions) (workspace.Pass, error) {
	w := t.workspace(v.entry.ID)
	if pass, err := w.Pass(); err == nil || errors.Is(err, store.ErrNewer) {
		return pass, err
	}
	if v.origin.ID == "" {
		return workspace.Pass{Lost: true}, nil
	}
	if err := t.findPass(ctx, w, *v); err != nil {
		return workspace.Pass{}, err
	}
	return w.Pass()
}

// mostCandidates bounds the grades that the search for one old pass may take.
const mostCandidates = 12

// findPass grades the workspace and then its snapshots, newest first, and keeps the first that passes.
func (t *handbookReader) findPass(ctx context.Context, w *workspace.Workspace, v labVersions) error {
	session, err := t.readyOnce(ctx)
	if err != nil {
		return err
	}
	steps, err := w.Steps()
	if err != nil {
		return err
	}
	open := &openLab{Workspace: w, labVersions: &v, session: session}
	var ungraded error
	tried := map[string]bool{}
	later, _ := w.Read() // a workspace that is gone or unreadable still has its snapshots
	for i := len(steps) - 1; i >= -1 && len(tried) < mostCandidates && ctx.Err() == nil; i-- {
		candidates := []filetree.Tree{later}
		var earlier filetree.Tree
		if i >= 0 {
			if earlier, _ = w.FilesAt(steps[i].Snapshot); earlier != nil && later != nil {
				// An edit leaves no snapshot. So also try the code as the last command found it, on what that command left.
				candidates = append(candidates, later.Take(earlier, filetree.IsSource))
			}
		}
		for _, files := range candidates {
			if files == nil || tried[files.Digest()] {
				continue
			}
			tried[files.Digest()] = true
			passes, err := open.passes(ctx, files)
			if passes {
				return open.keepPass(files, nil)
			}
			ungraded = cmp.Or(ungraded, err)
		}
		if later = earlier; i >= 0 {
			v.origin = steps[i].Origin
		}
	}
	if err := cmp.Or(ctx.Err(), ungraded); err != nil {
		return err // another try may find it
	}
	return w.KeepPass(workspace.Pass{Lost: true})
}

// passes grades files in a copy. As on a save, it applies nothing, and so overlooks the checks that would.
func (open *openLab) passes(ctx context.Context, files filetree.Tree) (bool, error) {
	stage, err := open.stage()
	if err != nil || !attempted(stage.Baseline, files) {
		return false, err
	}
	ctx, stop, err := grade.WithLimit(ctx, stage, open.t.deadline)
	if err != nil {
		return false, err
	}
	defer stop()
	request := grade.Request{Stage: stage, Files: files, OnSave: true}
	if request.Answers, err = open.marks(); err != nil {
		return false, err
	}
	findings, err := grade.Gather(ctx, request)
	if err != nil {
		return false, err
	}
	v := grade.Judge(stage.Lab, findings)
	return v.Plans == outcome.Pass && !slices.ContainsFunc(v.Results, func(r grade.Result) bool {
		return r.Status != outcome.Pass && r.Reason != grade.ProbeDeferred
	}), nil
}
