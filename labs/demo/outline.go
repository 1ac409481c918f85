package demo

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"tflab/labs/course"
	"tflab/labs/internal/evidence"
	"tflab/labs/internal/safetext"
	"tflab/labs/internal/spec"
	"tflab/labs/outcome"
)

// outliner turns a lab's demo block into cues.
type outliner struct {
	*lab
	cues []*cue
	// current is the step whose workspace the next one starts from. A question or a caption doesn't change it.
	current *cue
	// dirty is set once that workspace differs from the baseline.
	dirty bool
}

func outline(l *lab) []*cue {
	o := &outliner{lab: l}
	opening := o.newAct(nil)
	o.current = o.add(&cue{Step: Step{Title: l.Title, Opens: true}, act: opening, play: opening.introduce})
	for _, step := range o.arc() {
		if !o.meant(step.When) {
			continue
		}
		switch step.Kind {
		case spec.Say:
			step.Quiet = false
			o.addDetour(o.gist(step.Text), step, o.current.act.steps([]spec.Step{step}))
		case spec.Ask:
			o.ask(step)
		case spec.Timeline:
			o.timeline(step)
		case spec.Rewind:
			o.rewind(step)
		case spec.Play:
			o.play(step)
		}
	}
	if l.Takeaway != "" {
		o.addDetour("To remember", spec.Step{}, func(_ context.Context, s *Slide) error {
			s.Beats = []outcome.Beat{{Say: "**To remember**\n\n" + l.Takeaway}}
			return nil
		})
	}
	if page := l.plan.CloudPages[l.ID]; page != nil {
		o.addDetour("On a real cloud", spec.Step{}, func(_ context.Context, s *Slide) error {
			s.Beats = []outcome.Beat{{Say: "**On a real cloud: " + page.Title + "**\n\n" + page.Markdown}}
			return nil
		})
	}
	return o.cues
}

// arc is the lab's own demo, or else the usual one.
func (o *outliner) arc() []spec.Step {
	if o.Demo != nil {
		return o.Demo.Steps
	}
	steps := []spec.Step{{Kind: spec.Say, Text: hcl.StaticExpr(cty.StringVal(o.Task), o.Range), Range: o.Range}}
	// A question of the task's is graded, so the demo doesn't give it away.
	if i := slices.IndexFunc(o.Steps, func(s course.Step) bool { return s.Widget == course.Ask }); i >= 0 {
		steps = append(steps, spec.Step{Kind: spec.Ask, Label: o.Steps[i].Args[0]})
	}
	for _, scripts := range [][]*spec.Script{o.Mistakes, o.Solutions} {
		if meant := spec.For(o.plan.Engine, scripts); len(meant) > 0 {
			steps = append(steps, spec.Step{Kind: spec.Play, Label: meant[0].Name()})
		}
	}
	return steps
}

func (o *outliner) newAct(s *spec.Script) *act {
	return &act{lab: o.lab, script: cmp.Or(s, &spec.Script{From: spec.FromBaseline})}
}

func (o *outliner) add(c *cue, notes ...string) *cue {
	c.Lab, c.notes = o.Lesson.Lab, slices.Clip(slices.DeleteFunc(notes, func(note string) bool { return note == "" }))
	o.cues = append(o.cues, c)
	return c
}

// addDetour adds a step that sees the current workspace, and that nothing carries on from.
func (o *outliner) addDetour(title string, step spec.Step, play func(context.Context, *Slide) error) {
	o.add(&cue{Step: Step{Title: title}, act: o.current.act, from: o.current, play: play}, step.Notes)
}

func (o *outliner) ask(step spec.Step) {
	q := o.Marked[step.Label]
	o.addDetour("Question: "+plainText(q.Prompt), step, o.current.act.ask(q, false))
	o.addDetour("Answer", step, o.current.act.ask(q, true))
}

func (o *outliner) timeline(step spec.Step) {
	var scenes []*spec.Script
	var titles []string
	for id := range strings.FieldsSeq(step.Label) {
		if s := o.Script("scene." + id); o.meant(s.When) {
			scenes, titles = append(scenes, s), append(titles, s.Title)
		}
	}
	if len(scenes) > 0 {
		o.addDetour("Timeline: "+strings.Join(titles, " | "), step, o.current.act.timelines(scenes))
	}
}

func (o *outliner) rewind(step spec.Step) {
	if o.dirty {
		a := o.newAct(nil)
		o.current, o.dirty = o.add(&cue{Step: Step{Title: "Rewind"}, act: a, from: o.current, play: a.rewind}, step.Notes), false
	}
}

// gist is the start of a caption, as far as it can be known before it is played.
func (o *outliner) gist(text hcl.Expression) string {
	said, err := (&evidence.Evidence{Engine: o.plan.Engine}).Text(text)
	if err != nil {
		return "A caption"
	}
	return plainText(said)
}

func plainText(markdown string) string {
	return safetext.Line(strings.NewReplacer("`", "", "**", "").Replace(markdown))
}

// meant is false for a condition that the engine alone rules out. Any other is settled when its step is played.
func (o *outliner) meant(when hcl.Expression) bool {
	for _, call := range evidence.Calls(when) {
		if call.Name != "since" { // the others read files
			return true
		}
	}
	holds, err := (&evidence.Evidence{Engine: o.plan.Engine}).Holds(when)
	return holds || err != nil
}
