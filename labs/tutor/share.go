package tutor

import (
	"context"
	"fmt"

	"tflab/internal/classroom"
	"tflab/labs/course"
	"tflab/labs/internal/present"
	"tflab/labs/internal/privacy"
)

// WorkToShare gathers a started lab's check messages, plan and diff, for the learner to show to an instructor.
// It leaves out state, generated files and this machine's paths. It sends nothing, and counts as no attempt.
func (t *Tutor) WorkToShare(ctx context.Context, id string) (*classroom.Work, error) {
	if !t.workspace(id).Exists() {
		return nil, fmt.Errorf("there is no work to share, because you have not started the task of %s", id)
	}
	open, stage, err := t.openStage(ctx, id)
	if err != nil {
		return nil, err
	}
	verdict, files, err := open.grade(ctx, CheckOptions{})
	if err != nil {
		return nil, err
	}
	if drill := open.entry.Drill; drill != nil && drill.Kind == course.ReadDrill {
		verdict.Plan, verdict.RootPlans = nil, nil // the plan would answer the drill's questions
	}
	diffs := present.Diffs(treeOf(changedCode(stage.Baseline, files)), treeOf(changedCode(files, stage.Baseline)))
	work := &classroom.Work{Lab: id, Lines: present.Work(verdict, diffs)}
	privacy.New(t.opts.Home, open.session.Engine, open.Dir).Value(work)
	work.Fit()
	return work, nil
}
