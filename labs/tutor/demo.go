package tutor

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tflab/internal/suggest"
	"tflab/labs/course"
	"tflab/labs/demo"
	"tflab/labs/home"
	"tflab/labs/internal/privacy"
	"tflab/labs/internal/spec"
)

// Demo is a show, with the ways to break out of it. It touches no progress and no learner's workspace.
type Demo struct {
	*demo.Show
	Title string
	// Engine is the engine's command.
	Engine string
	// PassedOver says, for each lab that the engine is too old for, why it is left out.
	PassedOver []string

	t    *Tutor
	veil *privacy.Veil
	// key tells this demo from others when its place is stored.
	key string
}

// Demo prepares the demo of a lab or of a whole track. Its workspaces last until Close.
func (t *Tutor) Demo(ctx context.Context, id string) (*Demo, error) {
	return t.Demos(ctx, []string{id})
}

// Demos prepares one demo of several labs or tracks, in the order given. There must be at least one.
func (t *Tutor) Demos(ctx context.Context, ids []string) (*Demo, error) {
	talk := &spec.Talk{}
	for _, id := range ids {
		if _, _, err := t.demoLabs(id); err != nil {
			return nil, err
		}
		talk.Parts = append(talk.Parts, spec.TalkPart{ID: id})
	}
	return t.prepareTalk(ctx, talk, strings.Join(ids, " "))
}

// Talk prepares the demo that a talk file describes. Mistakes in the file give course.Faults.
func (t *Tutor) Talk(ctx context.Context, file string) (*Demo, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, fmt.Errorf("can't read the talk file: %w. `%s` prints one to start from", err, suggest.Tflab("demo", "ID", "--outline"))
	}
	talk, err := spec.ParseTalk(file, data)
	if err != nil {
		return nil, err
	}
	key, err := filepath.Abs(file)
	if err != nil {
		return nil, err
	}
	return t.prepareTalk(ctx, talk, key)
}

func (t *Tutor) demoLabs(id string) (title string, labs []*course.Lab, err error) {
	if t.IsSandbox(id) && t.course.Track(id) == nil {
		return "", nil, t.NeedsTask(id, "demo")
	}
	return t.course.Part(id)
}

func (t *Tutor) prepareTalk(ctx context.Context, talk *spec.Talk, key string) (*Demo, error) {
	labs := map[string][]*course.Lab{}
	var all []*course.Lab
	var titles []string
	var faults course.Faults
	for _, part := range talk.Parts {
		id, at := part.ID, part.Range
		if part.Slide != nil {
			id, at = part.Slide.Lab, part.Slide.LabRange
		}
		if part.Slide != nil && id == "" {
			continue
		}
		title, entries, err := t.demoLabs(id)
		if err != nil {
			faults = append(faults, spec.FaultAt(at, "%v", err))
		}
		labs[id] = entries
		if part.Slide == nil {
			all, titles = append(all, entries...), append(titles, title)
		}
	}
	if len(faults) > 0 {
		return nil, faults
	}
	title := t.course.Title
	if len(slices.Compact(titles)) == 1 {
		title = titles[0]
	}
	d := &Demo{Title: cmp.Or(talk.Title, title), t: t, key: t.course.ID + " " + key}
	plan, err := d.plan(ctx, all)
	if err != nil {
		return nil, err
	}
	if d.Show, err = demo.NewTalk(plan, talk, labs); err != nil {
		return nil, err
	}
	return d, nil
}

// plan readies the engine, and reads the labs that it can play.
func (d *Demo) plan(ctx context.Context, entries []*course.Lab) (demo.Plan, error) {
	s, err := d.t.ready(ctx)
	if err != nil {
		return demo.Plan{}, err
	}
	d.Engine, d.veil = string(s.Engine.Name), privacy.New(d.t.opts.Home, s.Engine)
	plan := demo.Plan{Engine: s.Engine, Stage: d.t.scratchStage, Veil: d.veil, CloudPages: map[string]*course.CloudPage{}}
	var tooOld error
	for _, entry := range entries {
		if _, seen := plan.CloudPages[entry.ID]; seen {
			continue
		}
		lab, err := d.t.released(entry.ID)
		if err != nil {
			return plan, err
		}
		if plan.CloudPages[entry.ID], err = d.t.course.CloudPage(entry); err != nil {
			return plan, err
		}
		if tooOld = lab.Supports(s.Engine); tooOld == nil {
			plan.Labs = append(plan.Labs, lab)
		} else {
			d.PassedOver = append(d.PassedOver, fmt.Sprintf("Skipping %s: it needs %s %s.", lab.ID, s.Engine.Name.Title(), lab.Requires[s.Engine.Name]))
		}
	}
	if len(plan.Labs) == 0 {
		return plan, tooOld
	}
	return plan, nil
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

// Bookmark is where this demo was left.
func (d *Demo) Bookmark() *demo.Bookmark { return demo.NewBookmark(d.t.opts.Home, d.key, d.Steps()) }

// Home is the home that the demo is given from.
func (d *Demo) Home() home.Dir { return d.t.opts.Home }

// CourseID names the course that the demo is from.
func (d *Demo) CourseID() string { return d.t.course.ID }

// Veil hides this machine's paths in an error that the room may see.
func (d *Demo) Veil(err error) error { return d.veil.Error(err) }
