package script

import (
	"context"
	"path/filepath"
	"slices"

	"tflab/labs/internal/command"
	"tflab/labs/internal/facts"
	"tflab/labs/internal/inspect"
	"tflab/labs/internal/journal"
	"tflab/labs/internal/modtree"
	"tflab/labs/internal/spec"
	"tflab/runner/engine"
)

// Run runs one engine command in a root, as a plain tf step would, and expects nothing of it.
func (s *Sandbox) Run(ctx context.Context, root facts.Root, args ...string) (*facts.Run, error) {
	return s.run(ctx, spec.Command(root, args...), args)
}

func (s *Sandbox) run(ctx context.Context, step spec.Step, args []string) (*facts.Run, error) {
	// A probe can reach code that the root doesn't call, such as an example.
	if s.Learner != nil && step.Dir != "" {
		if problems := inspect.Code(s.Runner.Engine, s.files, modtree.LoadAt(s.files, step.Dir)); len(problems) > 0 {
			return nil, &Refusal{Why: UnsoundCode, Problem: problems[0]}
		}
	}
	if err := s.link(step.Dir); err != nil {
		return nil, err
	}
	run := &facts.Run{Args: args, Before: facts.At(facts.Root(step.Dir), s.files)}
	options, plain := engine.ParseOptions(args[1:])
	options.Destroy = options.Destroy || args[0] == "destroy"
	var err error
	switch {
	case (args[0] == "plan" || step.Applies()) && plain && !step.Raw:
		run.Result, err = s.planOrApply(ctx, step, options, run.Before)
	case step.Applies() && s.Learner != nil:
		err = spec.FaultAt(step.Range, "a probe can't apply with these arguments")
	default:
		if step.Applies() && !slices.Contains(args, "-auto-approve") {
			args = slices.Insert(slices.Clone(args), 1, "-auto-approve")
		}
		run.Result, err = s.capture(ctx, step, args)
		if err == nil && slices.Contains(args, "-json") {
			run.Output = run.Stream // whoever types -json wants to see it
		}
	}
	if err == nil {
		err = s.Reload()
	}
	run.After = facts.At(facts.Root(step.Dir), s.files)
	if parsed := command.Parse(args); err == nil && parsed.ChangesState() && s.Learner == nil {
		ran := journal.Command{Step: len(s.Journal) + 1, Name: parsed.Name(), Before: run.Before, After: run.After, Output: run.Output}
		s.Journal = append(slices.Clip(s.Journal), journal.Record(ran))
	}
	return run, err
}

func (s *Sandbox) capture(ctx context.Context, step spec.Step, args []string) (*engine.Result, error) {
	work := func(runner *engine.Runner) (*engine.Result, error) {
		return runner.Capture(ctx, engine.Command{Dir: filepath.Join(s.Dir, step.Dir), Args: args, Scratch: true})
	}
	if args[0] == "validate" {
		return s.onKeptProviders(ctx, step, work)
	}
	return work(s.Runner)
}

func (s *Sandbox) planOrApply(ctx context.Context, step spec.Step, options engine.Options, before facts.Moment) (*engine.Result, error) {
	work := func(runner *engine.Runner) (*engine.Result, error) {
		return s.planOrApplyWith(ctx, runner, step, options, before)
	}
	if step.Applies() {
		return work(s.Runner)
	}
	return s.onKeptProviders(ctx, step, work)
}

func (s *Sandbox) planOrApplyWith(ctx context.Context, runner *engine.Runner, step spec.Step, options engine.Options, before facts.Moment) (*engine.Result, error) {
	tf, err := runner.Scratch(filepath.Join(s.Dir, step.Dir))
	if err != nil {
		return nil, err
	}
	detail, guarded := s.Detail, s.Learner != nil && step.Applies()
	if step.Quiet && detail == Text {
		detail = Values
	}
	if step.Values || guarded {
		detail = max(detail, Values)
	}
	if step.Applies() && detail == Actions {
		return tf.Apply(ctx, options)
	}
	plan, err := tf.Plan(ctx, options)
	if err == nil && !plan.OK() && detail == Text && len(plan.Changes) > 0 {
		// An engine may save a plan that it refuses, in whole or in part.
		if saved := *plan; tf.ReadValues(ctx, &saved) == nil && len(saved.Changes) == len(plan.Changes) {
			plan.Changes = saved.Changes
		}
	}
	if err != nil || !plan.OK() {
		return plan, err
	}
	if detail == Text || detail == Values && len(plan.Changes) > 0 {
		err = tf.ReadValues(ctx, plan)
	}
	if detail == Text && err == nil {
		err = tf.ReadText(ctx, plan)
	}
	if guarded && err == nil {
		err = s.confine(ctx, step, options, before.State, plan)
	}
	if err != nil || !step.Applies() {
		return plan, err
	}
	return tf.ApplySaved(ctx, plan)
}
