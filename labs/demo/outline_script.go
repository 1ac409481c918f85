package demo

import (
	"slices"
	"strings"

	"tflab/labs/internal/command"
	"tflab/labs/internal/present"
	"tflab/labs/internal/spec"
)

var actPrefixes = map[string]string{"mistake": "Mistake: ", "solution": "Right way: "}

// play outlines a mistake, a solution or a scene: its edits and commands, what they did, and the checks.
func (o *outliner) play(step spec.Step) {
	s := o.Script(step.Label)
	if !o.meant(s.When) {
		return
	}
	// Every script is written for a fresh start, so the room is shown the way back.
	o.rewind(spec.Step{})
	a, first := newAct(o.lab, s), true
	title, name, begins := actPrefixes[s.Kind]+s.Title, o.unique(step.Label), len(o.cues)
	var last, shown *cue
	add := func(c *cue, steps []spec.Step) {
		notes := []string{s.Notes}
		if first {
			notes, first = []string{step.Notes, s.Notes}, false
		}
		for _, step := range steps {
			notes = append(notes, step.Notes)
		}
		c.Act, c.Name, c.act, c.from = title, o.unique(name+"/"+c.Name), a, last
		last = o.add(c, notes...)
	}
	changed, graded := false, s.Kind != "scene"
	addComparison := func(quiet []spec.Step) {
		add(&cue{Step: Step{Name: "result", Title: "Code, state and disk"}, play: a.comparison(quiet, shown)}, quiet)
		shown, changed = last, false
	}
	groups, rest := o.group(s)
	for _, steps := range groups {
		add(&cue{Step: o.name(steps), play: a.steps(steps), edits: steps[len(steps)-1].IsEdit()}, steps)
		changed = changed || slices.ContainsFunc(steps, changes)
		// What a scene prepared out of sight needs no rewind in sight.
		o.dirty = o.dirty || changed && graded || changes(steps[len(steps)-1])
		if end := steps[len(steps)-1]; end.Kind == spec.TF && changes(end) {
			addComparison(nil)
		}
	}
	if len(rest) > 0 || last == nil || changed && graded {
		o.dirty = o.dirty || len(rest) > 0
		addComparison(rest)
	}
	if graded {
		add(&cue{Step: Step{Name: "checks", Title: "The checks"}, play: a.grade}, nil)
	}
	for _, c := range o.cues[begins:] {
		c.dirty = o.dirty
	}
	o.current = last
}

// group gives the steps of each slide: a command, an answer or a run of edits, with the
// caption and the quiet steps before it. The rest are the quiet steps at the script's end.
func (o *outliner) group(s *spec.Script) (groups [][]spec.Step, rest []spec.Step) {
	steps := slices.DeleteFunc(slices.Clone(s.Steps), func(step spec.Step) bool { return !o.meant(step.When) })
	for i, step := range steps {
		final := i == len(steps)-1
		if final && step.Kind == spec.TF {
			step.Quiet = false // it is the result
		}
		rest = append(rest, step)
		goesOn := !final && (step.Kind == spec.Say || step.IsEdit() && steps[i+1].IsEdit() && !steps[i+1].Quiet)
		if !step.Quiet && !goesOn {
			groups, rest = append(groups, rest), nil
		}
	}
	return groups, rest
}

func (o *outliner) name(steps []spec.Step) Step {
	switch end := steps[len(steps)-1]; end.Kind {
	case spec.TF:
		words := end.Words
		if end.Dir != "" {
			words = append([]string{"-chdir=" + end.Dir}, words...)
		}
		typed := present.Command(o.plan.Engine, words)
		return Step{Name: strings.ReplaceAll(command.Parse(end.Words).Name(), " ", "-"), Title: typed, Command: typed}
	case spec.Say:
		return Step{Name: "say", Title: o.gist(end.Text)}
	case spec.Answer:
		return Step{Name: "answer", Title: "Answer: " + plainText(o.Marked[end.Label].Prompt)}
	}
	return Step{Name: "edit", Title: "Edit the code"}
}

// changes reports whether a step may leave code, state or disk other than they were.
func changes(step spec.Step) bool {
	parsed := command.Parse(step.Words)
	return step.IsEdit() || parsed.ChangesState() || parsed.Is("fmt")
}
