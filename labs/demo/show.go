package demo

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"

	"tflab/labs/course"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/journal"
	"tflab/labs/internal/privacy"
	"tflab/labs/internal/script"
	"tflab/labs/internal/spec"
	"tflab/labs/outcome"
	"tflab/runner/engine"
)

// Plan says what a show plays. Tutor.Demo fills it in.
type Plan struct {
	Engine *engine.Engine
	Labs   []*spec.Lab
	// CloudPages holds, by a lab's id, the page that ends its demo. A lab may have none.
	CloudPages map[string]*course.CloudPage
	// Stage readies a lab, with a baseline of its own.
	Stage func(context.Context, *spec.Lab) (script.Stage, error)
	Veil  *privacy.Veil
}

// Show is a demo. Each step is played once, and its files are kept, so the show
// can stand at any step with the very bytes that the step left. It is safe for concurrent use.
type Show struct {
	plan  Plan
	order []entry

	mu sync.Mutex
	// at is the step whose workspace a break-out gets. It is nil if there is none.
	at *cue
}

// cue is a step with the means to play it.
type cue struct {
	Step
	// act is nil for a slide of a talk's own.
	act *act
	// from is the step that this one carries on from. It is nil at the start of an act.
	from  *cue
	notes []string
	play  func(context.Context, *Slide) error
	// detour marks a step that nothing carries on from, and dirty one whose script changes the workspace.
	detour, dirty  bool
	edits, rewinds bool

	slide *Slide
	// checkpoint is what the step left.
	checkpoint
}

// checkpoint is all that it takes to put a workspace back.
type checkpoint struct {
	files   filetree.Tree
	journal journal.Journal
}

// act is a workspace, and the script that is played in it. Acts don't depend on each other, so a jump plays little.
type act struct {
	*lab
	script  *spec.Script
	sandbox *script.Sandbox
	start   filetree.Tree
	// moved maps each address that an apply moved to its new one.
	moved map[string]string
}

// New outlines a show. It runs no engine.
func New(plan Plan) *Show {
	s := &Show{plan: plan}
	for _, l := range plan.Labs {
		s.add(outline(newLab(l, plan))...)
	}
	return s
}

// Steps lists every step, in order.
func (s *Show) Steps() []Step {
	steps := make([]Step, len(s.order))
	for i, c := range s.order {
		steps[i] = c.Step
	}
	return steps
}

// Go makes the workspace what it is after a step, and undoes any break-out. A step that departs
// from its script gives a slide with a Fault. A set-up that does so gives a course.Fault.
func (s *Show) Go(ctx context.Context, step int) (*Slide, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	e := s.order[step]
	var contrast []outcome.Diff
	err := s.need(ctx, e.cue)
	if err == nil {
		contrast, err = s.contrast(ctx, step)
	}
	if err == nil && e.act != nil {
		err = e.act.restore(e.checkpoint)
	}
	if err != nil {
		// The show still stands at the earlier step.
		if s.at != nil {
			_ = s.at.act.restore(s.at.checkpoint)
		}
		return nil, s.plan.Veil.Error(err)
	}
	s.at = e.cue
	if e.act == nil {
		s.at = nil
	}
	slide := *e.slide
	slide.Contrast = contrast
	if e.notes != "" {
		slide.Notes = append([]string{e.notes}, slide.Notes...)
	}
	return &slide, nil
}

// need plays a step that has not been played, after those that it depends on.
func (s *Show) need(ctx context.Context, c *cue) error {
	if c.slide != nil {
		return nil
	}
	if err := c.act.open(ctx); err != nil {
		return err
	}
	before := checkpoint{files: c.act.start}
	if c.from != nil {
		if err := s.need(ctx, c.from); err != nil {
			return err
		}
		before = c.from.checkpoint
	}
	if err := c.act.restore(before); err != nil {
		return err
	}
	slide := &Slide{Step: c.Step, Notes: c.notes}
	var fault course.Fault
	if err := c.play(ctx, slide); errors.As(err, &fault) && ctx.Err() == nil {
		slide.Fault = &fault
	} else if err != nil {
		return err
	}
	c.act.addBackdrop(slide, c.Act != "")
	s.plan.Veil.Value(slide)
	c.slide, c.checkpoint = slide, checkpoint{c.act.sandbox.Files(), c.act.sandbox.Journal}
	return nil
}

func (a *act) open(ctx context.Context) error {
	if a.sandbox != nil {
		return nil
	}
	stage, err := a.plan.Stage(ctx, a.Lab)
	if err != nil {
		return err
	}
	if a.sandbox, err = stage.Open(stage.Start(a.script)); err != nil {
		return err
	}
	a.sandbox.Detail, a.start, a.moved = script.Text, a.sandbox.Files(), map[string]string{}
	return nil
}

// restore makes the workspace hold exactly these files, whatever a break-out has left there.
func (a *act) restore(to checkpoint) error {
	s, files := a.sandbox, to.files
	s.Journal = to.journal
	if s.Reload() != nil || filetree.Sync(s.Dir, s.Files(), files, filetree.Quick) != nil {
		if err := errors.Join(os.RemoveAll(s.Dir), filetree.Sync(s.Dir, nil, files, filetree.Quick)); err != nil {
			return fmt.Errorf("can't put the demo's workspace back: %w", err)
		}
	}
	return errors.Join(s.Reload(), s.Link())
}
