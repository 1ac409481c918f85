package tutor

import (
	"cmp"
	"context"
	"fmt"

	"tflab/labs/course"
	"tflab/labs/internal/present"
	"tflab/labs/internal/script"
	"tflab/labs/internal/spec"
	"tflab/labs/outcome"
	"tflab/runner/engine"
)

// taught is the version of a lab whose lesson the learner reads. It makes no workspace.
func (t *Tutor) taught(id string) (*spec.Lab, error) {
	v, err := t.versions(id)
	if err != nil {
		return nil, err
	}
	return v.taught()
}

// Lesson reads a lab's text. It needs no engine.
func (t *Tutor) Lesson(id string) (*course.Lesson, error) {
	v, err := t.versions(id)
	if err != nil {
		return nil, err
	}
	taught, taughtErr := v.taught()
	graded, _, err := v.graded()
	if err := cmp.Or(taughtErr, err); err != nil {
		return nil, err
	}
	// The task has to match the checks, even where the lesson is newer.
	lesson := *taught.Lesson
	lesson.Task, lesson.CheckTitles, lesson.Showcase = graded.Task, graded.CheckTitles, graded.Showcase
	lesson.Cloud, err = t.course.CloudPage(v.entry)
	if err != nil {
		return nil, err
	}
	return &lesson, nil
}

// scratchStage has a baseline in memory, made once, so that nothing played on it touches the learner's workspace.
func (t *Tutor) scratchStage(ctx context.Context, lab *spec.Lab) (script.Stage, error) {
	s, err := t.ready(ctx)
	if err != nil {
		return script.Stage{}, err
	}
	stage, err := s.Stage(lab)
	if err != nil {
		return stage, err
	}
	stage.Baseline, err = t.baselines.Get(ctx, lab, stage.SetUp)
	return stage, err
}

// scenesOf plays the scenes of a lab's lesson. They show what the engine really does, whatever the lab expects of it.
func (t *Tutor) scenesOf(ctx context.Context, id string) (*script.Scenes, error) {
	s, err := t.ready(ctx)
	if err != nil {
		return nil, err
	}
	if t.isQuiz(id) {
		return &script.Scenes{Engine: s.Engine}, nil
	}
	lab, err := t.taught(id)
	if err != nil {
		return nil, err
	}
	return t.scenesIn(s.Engine, lab), nil
}

func (t *Tutor) scenesIn(e *engine.Engine, lab *spec.Lab) *script.Scenes {
	stage := func(ctx context.Context) (script.Stage, error) {
		stage, err := t.scratchStage(ctx, lab)
		return stage.Unchecked(), err
	}
	scenes, _ := t.scenes.LoadOrStore(lab, &script.Scenes{Engine: e, Lab: lab, Stage: stage, Detail: script.Text})
	return scenes.(*script.Scenes)
}

// Scene plays one of a lesson's scenes in a scratch workspace.
func (t *Tutor) Scene(ctx context.Context, id, scene string) (*outcome.Playback, error) {
	lab, err := t.taught(id)
	if err != nil {
		return nil, err
	}
	s := lab.Script("scene." + scene)
	if s == nil {
		return nil, fmt.Errorf("%s has no scene %q", id, scene)
	}
	scenes, err := t.scenesOf(ctx, id)
	if err != nil {
		return nil, err
	}
	if !s.MeantFor(scenes.Engine) {
		return &outcome.Playback{Title: s.Title, Beats: []outcome.Beat{{Say: "This can't be shown on " + scenes.Engine.String() + "."}}}, nil
	}
	take, err := scenes.Play(ctx, s)
	if err != nil {
		return nil, err
	}
	return present.Playback(scenes.Engine, s, take.Played), take.Fault
}

// Sketch gives a scene's edits and commands without their results: what a prediction asks about.
// It plays the scene only if they depend on a run.
func (t *Tutor) Sketch(ctx context.Context, id, scene string) (*outcome.Playback, error) {
	playback, err := t.foresee(ctx, id, scene)
	if playback == nil && err == nil {
		playback, err = t.Scene(ctx, id, scene)
	}
	if err != nil {
		return nil, err
	}
	for i := range playback.Beats {
		playback.Beats[i].Run = nil
	}
	// A caption after the last command would give the answer away.
	for n := len(playback.Beats); n > 0 && playback.Beats[n-1].Say != ""; n-- {
		playback.Beats = playback.Beats[:n-1]
	}
	return playback, nil
}

// foresee describes a scene without playing it. It gives nil if that can't be done.
func (t *Tutor) foresee(ctx context.Context, id, scene string) (*outcome.Playback, error) {
	lab, err := t.taught(id)
	if err != nil {
		return nil, err
	}
	session, err := t.ready(ctx)
	if err != nil {
		return nil, err
	}
	e := session.Engine
	if err := lab.Supports(e); err != nil {
		return nil, err
	}
	return foreseeScene(lab, scene, e), nil
}

func foreseeScene(lab *spec.Lab, scene string, e *engine.Engine) *outcome.Playback {
	s := lab.Script("scene." + scene)
	if s == nil || !s.MeantFor(e) {
		return nil
	}
	played, ok := script.Foresee(lab, s, e)
	if !ok {
		return nil
	}
	if last := len(played) - 1; last >= 0 && played[last].Kind == spec.TF {
		played[last].Quiet = false // as in a scene that was played, where it is the result
	}
	return present.Playback(e, s, played)
}

// Prepare runs all that a step of a lesson shows or is marked by, so that Scene, Tree and Answer need not wait for it.
func (t *Tutor) Prepare(ctx context.Context, lesson *course.Lesson, step course.Step) error {
	if step.Widget == course.Tree {
		_, err := t.Tree(ctx, lesson.ID, step.Args[0])
		return err
	}
	for _, scene := range lesson.Scenes(step) {
		if _, err := t.Scene(ctx, lesson.ID, scene); err != nil {
			return err
		}
	}
	return nil
}

// Tree draws the module tree of the starter ("start"), or of the code after a script's edits.
func (t *Tutor) Tree(ctx context.Context, id, name string) ([]outcome.Module, error) {
	lab, err := t.taught(id)
	if err != nil {
		return nil, err
	}
	stage, err := t.scratchStage(ctx, lab)
	if err != nil {
		return nil, err
	}
	files := stage.Baseline
	if s := stage.Lab.Script(name); s != nil {
		played, err := script.Sketch(stage.Lab, s, stage.Runner.Engine, stage.Start(s), stage.Baseline)
		if err != nil {
			return nil, err
		}
		if len(played) > 0 {
			files = played[len(played)-1].After
		}
		// No init has run on these edits, so the version that is installed says nothing.
		tree := lab.Roots.In(files).Modules(files)
		for i := range tree {
			tree[i].Installed = ""
		}
		return present.Modules(tree), nil
	}
	return present.Modules(lab.Roots.Modules(files)), nil
}
