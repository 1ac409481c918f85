// Package verify plays a course through the real engine, to prove its checks and its lessons.
package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/hashicorp/hcl/v2"

	"tflab/labs/course"
	"tflab/labs/internal/facts"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/present"
	"tflab/labs/internal/script"
	"tflab/labs/internal/session"
	"tflab/labs/internal/spec"
	"tflab/labs/outcome"
)

const caseDeadline = 3 * time.Minute

// Verifier plays labs, a few cases at a time.
type Verifier struct {
	Course  *spec.Course
	Session *session.Session
	slots   chan struct{}
}

// New makes a Verifier that plays this many cases at once.
func New(c *spec.Course, s *session.Session, workers int) *Verifier {
	return &Verifier{Course: c, Session: s, slots: make(chan struct{}, workers)}
}

// trial is the verification of one lab.
type trial struct {
	*Verifier
	stage  script.Stage
	lab    *spec.Lab
	scenes *script.Scenes
	// brief plays only the scenes, the starter and the worked solution.
	brief bool

	mu     sync.Mutex
	cases  []outcome.Case
	faults course.Faults
	// solved is the workspace as the worked solution left it, or nil if that didn't pass.
	solved filetree.Tree
	// failed holds each check that some case has failed.
	failed map[string]bool
	// diagnosisErrs holds, for each diagnosis that was tried, why it couldn't be evaluated, or nil once it could.
	diagnosisErrs map[hcl.Range]error
}

// Lab verifies one lab.
func (v *Verifier) Lab(ctx context.Context, entry *course.Lab) outcome.Verification {
	return v.lab(ctx, entry.ID, false, func() (*spec.Lab, error) {
		lab, err := v.Course.LoadLab(entry)
		if err != nil {
			return nil, asFaults(hcl.Range{Filename: entry.Track + "/" + entry.ID}, err)
		}
		return lab, nil
	})
}

func (v *Verifier) lab(ctx context.Context, id string, brief bool, load func() (*spec.Lab, error)) outcome.Verification {
	t := &trial{Verifier: v, brief: brief, failed: map[string]bool{}, diagnosisErrs: map[hcl.Range]error{}}
	result := outcome.Verification{ID: id, Status: outcome.Pass}
	var err error
	if t.lab, err = load(); err != nil {
		t.faults = asFaults(hcl.Range{Filename: id + "/lab.hcl"}, err)
	} else if err := t.lab.Supports(v.Session.Engine); err != nil {
		result.Status, result.Detail, t.faults = outcome.Skipped, err.Error(), samples(t.lab)
	} else {
		t.faults = samples(t.lab)
		t.play(ctx)
	}
	if t.lab != nil {
		if _, err := v.Course.CloudPage(t.lab.Lab); err != nil {
			t.faults = append(t.faults, asFaults(hcl.Range{}, err)...)
		}
	}
	slices.SortFunc(t.cases, func(a, b outcome.Case) int { return strings.Compare(a.Name, b.Name) })
	slices.SortFunc(t.faults, func(a, b course.Fault) int { return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line) })
	result.Cases, result.Faults = append([]outcome.Case{}, t.cases...), append([]course.Fault{}, slices.Compact(t.faults)...)
	if len(result.Faults) > 0 {
		result.Status = outcome.Fail
	}
	return result
}

func (t *trial) play(ctx context.Context) {
	t.run(ctx, "setup", t.lab.Setup.Range, func(ctx context.Context) (_ string, err error) {
		if t.stage, err = t.Session.Stage(t.lab); err == nil {
			t.stage.Baseline, err = t.stage.SetUp(ctx)
		}
		return "", err
	})
	if t.stage.Baseline == nil {
		return
	}
	e := t.Session.Engine
	t.faults = append(t.faults, slips(t.lab, t.stage.Baseline)...)
	t.scenes = &script.Scenes{Engine: e, Lab: t.lab, Detail: script.Values, Stage: func(context.Context) (script.Stage, error) { return t.stage, nil }}
	each := func(scripts []*spec.Script, play func(context.Context, *spec.Script) (string, error)) {
		var group sync.WaitGroup
		for _, s := range spec.For(e, scripts) {
			group.Go(func() {
				t.run(ctx, s.Name(), s.Range, func(ctx context.Context) (string, error) { return play(ctx, s) })
			})
		}
		group.Wait()
	}
	each(t.lab.Scenes, t.scene)
	for _, q := range t.lab.Marked {
		if _, _, err := t.scenes.RightChoice(ctx, q); err != nil {
			t.fault(q.Range, err)
		}
	}
	if len(spec.For(e, t.lab.Solutions)) == 0 {
		t.fault(t.lab.Range, fmt.Errorf("no solution is meant for %s", e))
	}
	starter := &spec.Script{Kind: "starter", Range: t.lab.Range}
	if solutions := spec.For(e, t.lab.Solutions); t.brief && len(solutions) > 0 {
		each([]*spec.Script{starter, solutions[0]}, t.attempt)
		return
	}
	each(slices.Concat([]*spec.Script{starter, t.emptied()}, t.lab.Solutions, t.lab.Mistakes), t.attempt)
	if t.solved != nil {
		t.checkOnCloud()
	}
	if t.solved != nil && t.lab.ShowcaseScript != nil {
		each([]*spec.Script{t.lab.ShowcaseScript}, t.showcase)
	}
	t.cover(ctx)
}

// run plays one case when a slot is free.
func (t *trial) run(ctx context.Context, name string, at hcl.Range, play func(context.Context) (string, error)) {
	t.slots <- struct{}{}
	defer func() { <-t.slots }()
	ctx, cancel := context.WithTimeoutCause(ctx, caseDeadline, fmt.Errorf("%s had not finished after %v", name, caseDeadline))
	defer cancel()
	detail, err := play(ctx)
	if err != nil {
		t.fault(at, err)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.cases = append(t.cases, outcome.Case{Name: name, OK: err == nil, Detail: detail})
}

func (t *trial) fault(at hcl.Range, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.faults = append(t.faults, asFaults(at, err)...)
}

func asFaults(at hcl.Range, err error) course.Faults {
	var many course.Faults
	var one course.Fault
	switch {
	case errors.As(err, &many):
		return many
	case errors.As(err, &one):
		return course.Faults{one}
	}
	return course.Faults{spec.FaultAt(at, "%v", err)}
}

// scene plays a scene, which must prove something.
func (t *trial) scene(ctx context.Context, s *spec.Script) (string, error) {
	take, err := t.scenes.Play(ctx, s)
	if err == nil {
		err = cmp.Or(take.Fault, checkLanes(s, take.Evidence.Script.Last), checkShown(take))
	}
	if err != nil {
		return "", err
	}
	proves := statesExpectation(take.Played) || slices.ContainsFunc(t.lab.Questions, func(q course.Question) bool { return q.Scene == s.ID })
	if !proves {
		return "", fmt.Errorf("scene %q proves nothing: give a tf step an `expect` or an `error`", s.ID)
	}
	return "", nil
}

func statesExpectation(played []script.Played) bool {
	return slices.ContainsFunc(played, func(p script.Played) bool { return p.Expect != nil || p.Error != nil || p.ErrorKind != nil })
}

// checkLanes catches a lane that would draw nothing.
func checkLanes(s *spec.Script, run *facts.Run) error {
	for _, lane := range s.Lanes {
		if run == nil || !present.HasLane(run, lane) {
			return fmt.Errorf("%s %q has the lane %q, and its state has no such address or attribute", s.Kind, cmp.Or(s.ID, s.Title), lane)
		}
	}
	return nil
}

// checkShown catches a resource in `show` whose block would be missing from the timeline.
func checkShown(take *script.Take) error {
	var applied filetree.Tree
	for _, step := range take.Played {
		if step.Applies() {
			applied = step.Before
		}
	}
	for _, address := range take.Script.Show {
		if len(present.Blocks(applied, []string{address})) == 0 {
			return fmt.Errorf("scene %q shows %q, and its last apply has no such resource in the root module", take.Script.ID, address)
		}
	}
	return nil
}
