package demo

import (
	"context"
	"errors"
	"slices"

	"tflab/internal/textfile"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/present"
	"tflab/labs/internal/safetext"
	"tflab/labs/internal/spec"
	"tflab/labs/outcome"
)

var errNoStep = errors.New("there is no workspace here. Go to a step of a lab first")

// Workspace gives the lab that the show stands in, and its folder. Whatever is done there lasts until the next Go.
func (s *Show) Workspace() (lab, dir string, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.at == nil {
		return "", "", errNoStep
	}
	return s.at.Lab.ID, s.at.act.sandbox.Dir, nil
}

// File is a file that a person wrote, or that a resource made.
type File struct{ Name, Text string }

// Files reads the workspace, apart from state and what init makes. The lab's main file comes first.
func (s *Show) Files() (files []File, err error) {
	_, err = s.offScript("", false, func(a *act, _ *Slide) error {
		files = a.read(func(name string) bool { return !filetree.IsInternal(name) && !filetree.IsState(name) })
		s.plan.Veil.Value(&files)
		return nil
	})
	return files, err
}

// read gives some of the workspace's files, with the lab's main file first.
func (a *act) read(wanted func(name string) bool) (files []File) {
	tree := a.sandbox.Files().Filter(wanted)
	for _, name := range tree.Paths() {
		file := File{safetext.Line(name), safetext.Text(textfile.Decode(tree[name].Data))}
		if name == a.Open {
			files = slices.Insert(files, 0, file)
		} else {
			files = append(files, file)
		}
	}
	return files
}

// Look shows what an editor or a shell has done to the workspace.
func (s *Show) Look() (*Slide, error) {
	return s.offScript("Code, state and disk", true, func(*act, *Slide) error { return nil })
}

// Run runs an engine command of the presenter's own in a folder of the workspace. The caller has guarded it.
func (s *Show) Run(ctx context.Context, dir string, args []string) (*Slide, error) {
	step := spec.Step{Kind: spec.TF, Words: args, MayFail: true}
	if dir != "." {
		step.Dir = dir
	}
	return s.offScript("A command", changes(step), func(a *act, slide *Slide) error {
		// A copy takes the result, so that the script's own `run` stays as it was.
		copied := *a.sandbox
		played, err := copied.Play(ctx, &spec.Script{Steps: []spec.Step{step}})
		if err == nil {
			a.sandbox.Journal = copied.Journal
			a.noteMoves(played[0].Run)
			slide.Beats = append(slide.Beats, present.LabPlayback(a.plan.Engine, a.Lab, a.script, played).Beats...)
		}
		return errors.Join(err, a.sandbox.Reload())
	})
}

// Check grades the workspace as it is.
func (s *Show) Check(ctx context.Context) (*Slide, error) {
	return s.offScript("The checks", false, func(a *act, slide *Slide) (err error) {
		slide.Verdict, err = a.verdict(ctx)
		return err
	})
}

// offScript makes a slide for a break-out. It has the edits since the last look, and with compare, marks what differs from the step.
func (s *Show) offScript(title string, compare bool, do func(*act, *Slide) error) (*Slide, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.at == nil {
		return nil, errNoStep
	}
	a, slide := s.at.act, &Slide{Step: Step{Lab: s.at.Lab, Act: "Off script", Title: title}}
	before := a.sandbox.Files()
	if err := a.sandbox.Reload(); err != nil {
		return nil, s.plan.Veil.Error(err)
	}
	if diffs := present.Diffs(before.Filter(a.Roots.IsSource), a.sandbox.Files().Filter(a.Roots.IsSource)); len(diffs) > 0 {
		slide.Beats = []outcome.Beat{{Diffs: diffs}}
	}
	if err := do(a, slide); err != nil {
		return nil, s.plan.Veil.Error(err)
	}
	if compare {
		a.survey(slide, s.at.checkpoint)
	}
	a.addBackdrop(slide, false)
	s.plan.Veil.Value(slide)
	return slide, nil
}
