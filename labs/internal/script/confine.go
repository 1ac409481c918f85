package script

import (
	"context"
	"fmt"
	"path"
	"path/filepath"
	"regexp"

	"tflab/labs/internal/spec"
	"tflab/runner/engine"
)

// Refusal says why a probe would not run the learner's code.
type Refusal string

func (r Refusal) Error() string { return string(r) }

func unconfined(address, reason string) Refusal {
	return Refusal(fmt.Sprintf("This check applies your code in a copy, and won't, since %s %s. Give it a relative path inside the workspace.", address, reason))
}

var fileResource = regexp.MustCompile(`(^|\.)local_(sensitive_)?file\.[^.]+(\[.*\])?$`)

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
	unknown := unconfined(unnamed, "has a filename that can't be known before the apply")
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
	before, targeted := rehearsal.Evidence().Now, options
	targeted.Targets = others
	if _, err := rehearsal.planOrApply(ctx, step, targeted, before); err != nil {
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
		case !fileResource.MatchString(c.Address):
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

func (s *Sandbox) inside(step spec.Step, address string, attributes engine.Attributes) error {
	name := attributes.Filename()
	full := filepath.Join(s.Dir, step.Dir, name)
	if filepath.IsAbs(name) || path.IsAbs(filepath.ToSlash(name)) || filepath.VolumeName(name) != "" {
		full = name
	}
	if relative, err := filepath.Rel(s.Dir, full); err == nil && filepath.IsLocal(relative) {
		return nil
	}
	return unconfined(address, "names "+name+", which is outside the copy")
}
