package script

import (
	"context"
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"tflab/internal/address"
	"tflab/labs/internal/facts"
	"tflab/labs/internal/spec"
	"tflab/runner/engine"
)

// Refusal is the error of a probe that would not run the learner's code.
type Refusal struct {
	Why WhyRefused
	// Address and File are the resource that the refusal is about. Problem is set for UnsoundCode.
	Address, File string
	Problem       facts.Problem
}

// WhyRefused is the reason for a Refusal.
type WhyRefused int

// The reasons.
const (
	UnsoundCode WhyRefused = iota + 1
	FileOutside
	UnknownFilename
	// ProvisionsWorkspace means that a provisioner, though run in a copy, could write to the real workspace.
	ProvisionsWorkspace
)

func (r *Refusal) Error() string { return "the what-if can't be run safely on this code" }

// confine refuses an apply that could write or delete a file outside the sandbox.
func (s *Sandbox) confine(ctx context.Context, step spec.Step, options engine.Options, state *engine.State, plan *engine.Result) error {
	for _, o := range state.Objects {
		if err := s.inside(step, o.Address, o.Attributes); err != nil {
			return err
		}
	}
	unnamed, others, err := s.sortChanges(step, plan)
	if err != nil || unnamed == "" {
		return err
	}
	// A name such as "out/${random_id.x.hex}" is known only after apply. Make the
	// other objects in a second copy, and see what kind of name comes of them.
	unknown := &Refusal{Why: UnknownFilename, Address: unnamed}
	if len(others) == 0 || len(options.Targets) > 0 {
		return unknown
	}
	rehearsal, err := s.Open(s.files)
	if err != nil {
		return err
	}
	defer rehearsal.Close()
	rehearsal.Learner = s.Learner
	if err := rehearsal.link(step.Dir); err != nil {
		return err
	}
	before, targeted := facts.At(facts.Root(step.Dir), rehearsal.files), options
	targeted.Targets = others
	_, err = rehearsal.planOrApply(ctx, step, targeted, before)
	// One of the others may depend on the file, and so bring it along. Then make only what names are drawn from.
	targeted.Targets = slices.DeleteFunc(others, func(object string) bool { return !strings.HasPrefix(address.Of(object).Type, "random_") })
	if refusal, ok := errors.AsType[*Refusal](err); ok && refusal.Why == UnknownFilename && len(targeted.Targets) > 0 {
		_, err = rehearsal.planOrApply(ctx, step, targeted, before)
	}
	if err != nil {
		return err
	}
	options.Replace = nil // done above
	plan, err = rehearsal.planOrApply(ctx, spec.Step{Words: []string{"plan"}, Dir: step.Dir, Values: true}, options, before)
	if err != nil {
		return err
	}
	if unnamed, _, err = rehearsal.sortChanges(step, plan); err == nil && (unnamed != "" || !plan.OK()) {
		return unknown
	}
	return err
}

// sortChanges finds a file whose name the plan doesn't know, and the changes that are not files.
func (s *Sandbox) sortChanges(step spec.Step, plan *engine.Result) (unnamed string, others []string, err error) {
	for _, c := range plan.Changes {
		writes := c.Action == engine.Create || c.Action == engine.Replace
		switch {
		case !facts.IsFile(address.Of(c.Address)):
			others = append(others, c.Address)
		case c.Values == nil || writes && c.Values.After.Filename() == "":
			unnamed = c.Address
		default:
			if err := s.inside(step, c.Address, c.Values.After); err != nil {
				return "", nil, err
			}
		}
	}
	return unnamed, others, nil
}

func (s *Sandbox) inside(step spec.Step, object string, attributes engine.Attributes) error {
	name := attributes.Filename()
	full := filepath.Join(s.Dir, step.Dir, name)
	if filepath.IsAbs(name) || path.IsAbs(filepath.ToSlash(name)) || filepath.VolumeName(name) != "" {
		full = name
	}
	if relative, err := filepath.Rel(s.Dir, full); err == nil && filepath.IsLocal(relative) {
		return nil
	}
	return &Refusal{Why: FileOutside, Address: object, File: name}
}
