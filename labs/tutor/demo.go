package tutor

import (
	"context"
	"fmt"

	"tflab/labs/course"
	"tflab/labs/demo"
	"tflab/labs/internal/privacy"
	"tflab/labs/internal/spec"
)

// Demo is a show, with the ways to break out of it. It touches no progress and no learner's workspace.
type Demo struct {
	*demo.Show
	Title string
	// Engine is the engine's command.
	Engine string
	// PassedOver says, for each lab of a track that the engine is too old for, why it is left out.
	PassedOver []string

	t    *Tutor
	veil *privacy.Veil
}

// Demo prepares the demo of a lab or of a whole track. Its workspaces last until Close.
func (t *Tutor) Demo(ctx context.Context, id string) (*Demo, error) {
	if t.IsSandbox(id) && t.course.Track(id) == nil {
		return nil, t.NeedsTask(id, "demo")
	}
	title, entries, err := t.course.Part(id)
	if err != nil {
		return nil, err
	}
	s, err := t.ready(ctx)
	if err != nil {
		return nil, err
	}
	d := &Demo{Title: title, Engine: string(s.Engine.Name), t: t, veil: privacy.New(t.opts.Home, s.Engine)}
	plan := demo.Plan{Engine: s.Engine, Stage: t.scratchStage, Veil: d.veil, CloudPages: map[string]*course.CloudPage{}}
	var tooOld error
	for _, entry := range entries {
		lab, err := t.released(entry.ID)
		if err != nil {
			return nil, err
		}
		if plan.CloudPages[entry.ID], err = t.course.CloudPage(entry); err != nil {
			return nil, err
		}
		if tooOld = lab.Supports(s.Engine); tooOld == nil {
			plan.Labs = append(plan.Labs, lab)
		} else {
			d.PassedOver = append(d.PassedOver, fmt.Sprintf("Skipping %s: it needs %s %s.", lab.ID, s.Engine.Name.Title(), lab.Requires[s.Engine.Name]))
		}
	}
	if len(plan.Labs) == 0 {
		return nil, tooOld
	}
	d.Show = demo.New(plan)
	return d, nil
}

// released is a lab as the course has it now, whichever version the presenter began as a learner.
func (t *Tutor) released(id string) (*spec.Lab, error) {
	v, err := t.versions(id)
	if err != nil {
		return nil, err
	}
	return v.latest()
}

// Prompter starts the speaker's notes and their clock.
func (d *Demo) Prompter() (*demo.Prompter, error) { return demo.NewPrompter(d.t.opts.Home, d.Steps()) }

// Veil hides this machine's paths in an error that the room may see.
func (d *Demo) Veil(err error) error { return d.veil.Error(err) }
