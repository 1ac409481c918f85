package script

import (
	"context"
	"slices"

	"tflab/internal/problem"
	"tflab/labs/internal/evidence"
	"tflab/labs/internal/facts"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/spec"
	"tflab/runner/engine"
)

// Played is one step as it went.
type Played struct {
	spec.Step
	Before, After filetree.Tree
	// Said is a say step's text, or an answer step's choice.
	Said string
	// Command is a tf step's arguments, and Run its result, which is nil in a Sketch.
	Command []string
	Run     *facts.Run
	// unexpected is set on the step at which a showcase stopped.
	unexpected error
}

// Unexpected gives the fault of the step that ended a showcase early, or nil.
func Unexpected(played []Played) error {
	if len(played) == 0 {
		return nil
	}
	return played[len(played)-1].unexpected
}

// Play runs a script's steps. A step that doesn't go as the script says gives a course.Fault,
// except on the learner's code, where the script just stops.
func (s *Sandbox) Play(ctx context.Context, script *spec.Script) ([]Played, error) {
	if _, err := s.Evidence().Holds(script.When); err != nil {
		return nil, spec.FaultAt(script.Range, "%v", err)
	}
	var all []Played
	for _, step := range script.Steps {
		played, err := s.Step(ctx, step)
		if played != nil {
			all = append(all, *played)
		}
		if err != nil {
			return all, err
		}
		if s.Learner == nil || played == nil || played.Run == nil {
			continue
		}
		stops := !played.Run.OK() && !step.MayFail
		if script.Kind == spec.Showcase {
			// The captions that follow would not be true of a run that went otherwise.
			all[len(all)-1].unexpected = s.expect(played.Step, played.Run)
			stops = Unexpected(all) != nil
		}
		if stops {
			break
		}
	}
	return all, nil
}

// Step runs one step. It gives nil for a step that is not meant for this engine.
func (s *Sandbox) Step(ctx context.Context, step spec.Step) (*Played, error) {
	played, err := dryStep(s.Lab, step, s.Evidence())
	if err != nil && s.Learner != nil {
		// The learner's code lacks what the step wanted to change.
		failure := engine.Diagnostic{Error: true, Kind: problem.EditFailed, Summary: err.Error()}
		now := facts.At(s.Lab.Roots[0], s.files)
		s.result.Last = &facts.Run{Result: &engine.Result{ExitCode: 1, Diagnostics: []engine.Diagnostic{failure}}, Before: now, After: now}
		s.result.Failed, step.MayFail = append(s.result.Failed, s.result.Last), false
		return &Played{Step: step, Before: s.files, After: s.files, Run: s.result.Last}, nil
	}
	if err != nil {
		return nil, spec.FaultAt(step.Range, "%v", err)
	}
	if played == nil {
		return nil, nil
	}
	switch step.Kind {
	case spec.Answer:
		s.Answers[step.Label] = played.Said
	case spec.UseCode:
		source := s.Learner
		if step.Label == "start" {
			source = s.Baseline
		}
		played.After = s.files.Take(source, func(name string) bool { return !s.Lab.Roots.IsInfrastructure(name) })
		return played, s.Put(played.After)
	case spec.TF:
		if played.Run, err = s.run(ctx, step, played.Command); err != nil {
			return nil, err
		}
		played.After, s.result.Last = s.files, played.Run
		if step.As != "" {
			s.result.Steps[step.As] = played.Run
		}
		if !played.Run.OK() {
			s.result.Failed = append(s.result.Failed, played.Run)
		}
		if s.Learner == nil && !s.unchecked {
			err = s.expect(step, played.Run)
		}
		return played, err
	}
	return played, s.write(played.After)
}

// dryStep does all of a step that needs no disk and no engine.
func dryStep(lab *spec.Lab, step spec.Step, e *evidence.Evidence) (*Played, error) {
	holds, err := e.Holds(step.When)
	if !holds {
		return nil, err
	}
	played := &Played{Step: step, Before: e.Files, After: e.Files}
	switch step.Kind {
	case spec.Say:
		played.Said, err = e.Text(step.Text)
	case spec.Answer:
		played.Said, err = e.Text(step.Choice)
	case spec.TF:
		var more []string
		more, err = e.List(step.Args)
		played.Command = slices.Concat(step.Words, more)
	default:
		played.After, err = Edit(lab, step, e)
	}
	return played, err
}

// Sketch makes a script's edits in memory and lists its commands, without running them.
func Sketch(lab *spec.Lab, script *spec.Script, eng *engine.Engine, start, baseline filetree.Tree) ([]Played, error) {
	e := evidence.Of(eng, lab.Roots, start, baseline)
	e.Locals = lab.Locals
	var all []Played
	for _, step := range script.Steps {
		played, err := dryStep(lab, step, e)
		if err != nil {
			return nil, spec.FaultAt(step.Range, "%v", err)
		}
		if played != nil {
			all, e.Files = append(all, *played), played.After
		}
	}
	return all, nil
}
