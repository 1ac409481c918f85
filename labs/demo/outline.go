package demo

import (
	"cmp"
	"context"
	"fmt"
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
	// names counts the steps that have asked for each name.
	names map[string]int
}

func outline(l *lab) []*cue {
	o := &outliner{lab: l, names: map[string]int{}}
	opening := newAct(l, nil)
	o.current = o.add(&cue{Step: Step{Name: "intro", Title: l.Title, Opens: true}, act: opening, play: opening.introduce})
	captions := 0
	for _, step := range o.arc() {
		// A caption has the same number on every engine.
		if step.Kind == spec.Say {
			captions++
		}
		if !o.meant(step.When) {
			continue
		}
		switch step.Kind {
		case spec.Say:
			step.Quiet = false
			o.addDetour(fmt.Sprint("say-", captions), o.gist(step.Text), step, o.current.act.steps([]spec.Step{step}))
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
		o.addDetour("takeaway", "To remember", spec.Step{}, func(_ context.Context, s *Slide) error {
			s.Beats = []outcome.Beat{{Say: "**To remember**\n\n" + l.Takeaway}}
			return nil
		})
	}
	if page := l.plan.CloudPages[l.ID]; page != nil {
		o.addDetour("cloud", "On a real cloud", spec.Step{}, func(_ context.Context, s *Slide) error {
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

// unique numbers a name from its second use on.
func (o *outliner) unique(name string) string {
	o.names[name]++
	if o.names[name] > 1 {
		return fmt.Sprint(name, "-", o.names[name])
	}
	return name
}

func newAct(l *lab, s *spec.Script) *act {
	return &act{lab: l, script: cmp.Or(s, &spec.Script{From: spec.FromBaseline})}
}

func (o *outliner) add(c *cue, notes ...string) *cue {
	c.Lab, c.notes = o.Lesson.Lab, slices.Clip(slices.DeleteFunc(notes, func(note string) bool { return note == "" }))
	o.cues = append(o.cues, c)
	return c
}

// addDetour adds a step that sees the current workspace, and that nothing carries on from.
func (o *outliner) addDetour(name, title string, step spec.Step, play func(context.Context, *Slide) error) {
	o.add(&cue{Step: Step{Name: name, Title: title}, act: o.current.act, from: o.current, play: play, detour: true}, step.Notes)
}

func (o *outliner) ask(step spec.Step) {
	q, name := o.Marked[step.Label], o.unique("ask."+step.Label)
	o.addDetour(name+"/question", "Question: "+plainText(q.Prompt), step, o.current.act.ask(q, false))
	o.addDetour(name+"/answer", "Answer", step, o.current.act.ask(q, true))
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
		o.addDetour(o.unique("timeline."+strings.Fields(step.Label)[0]), "Timeline: "+strings.Join(titles, " | "), step, o.current.act.timelines(scenes))
	}
}

func (o *outliner) rewind(step spec.Step) {
	if o.dirty {
		o.current, o.dirty = o.add(newRewind(o.lab, o.current, o.unique("rewind"), nil), step.Notes), false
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
