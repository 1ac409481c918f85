package demo

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"tflab/labs/course"
	"tflab/labs/internal/evidence"
	"tflab/labs/internal/present"
	"tflab/labs/internal/script"
	"tflab/labs/internal/spec"
	"tflab/labs/outcome"
)

// lab is one lab of a show.
type lab struct {
	*spec.Lab
	plan Plan
	// takes maps each scene that has been played to its *take.
	takes sync.Map
}

// take is a scene as it went. Its fault is set if that was not as it expects.
type take struct {
	*outcome.Playback
	played   []script.Played
	evidence *evidence.Evidence
	fault    error
}

// scene plays a scene once, in a workspace of its own.
func (a *act) scene(ctx context.Context, s *spec.Script) (*take, error) {
	if kept, ok := a.takes.Load(s); ok {
		return kept.(*take), nil
	}
	played, e, err := a.sandbox.Scene(ctx, s, script.Values)
	if err != nil && (ctx.Err() != nil || !errors.As(err, new(course.Fault))) {
		return nil, err
	}
	t := &take{present.Playback(a.plan.Engine, s, played), played, e, err}
	a.takes.Store(s, t)
	return t, nil
}

// mark finds a question's right choice. For a prediction it also gives the scene behind it.
func (a *act) mark(ctx context.Context, q *spec.Question) (right string, t *take, err error) {
	t = &take{Playback: &outcome.Playback{}, evidence: &evidence.Evidence{Engine: a.plan.Engine}}
	if q.Scene != "" {
		if t, err = a.scene(ctx, a.Script("scene."+q.Scene)); err != nil {
			return "", nil, err
		}
	}
	right, err = q.Right(t.evidence)
	return right, t, cmp.Or(t.fault, err)
}

// ask puts a question, or reveals its answer. The workspace takes on a prediction's
// files, so that a break-out starts from what the room is looking at.
func (a *act) ask(q *spec.Question, reveal bool) func(context.Context, *Slide) error {
	return func(ctx context.Context, s *Slide) error {
		right, t, err := a.mark(ctx, q)
		if t == nil {
			return err
		}
		s.Question = &q.Question
		asked := slices.IndexFunc(t.Beats, func(b outcome.Beat) bool { return b.Run != nil && b.Run == t.Last() })
		if reveal {
			s.Answer, s.Why, s.Beats = right, q.Why[right], t.Beats[max(asked, 0):]
		} else {
			s.Beats = slices.Clone(t.Beats[:asked+1])
			for i := range s.Beats {
				s.Beats[i].Run = nil
			}
			// A question with no edit and no caption of its own leans on its lesson's words.
			if !slices.ContainsFunc(s.Beats, func(b outcome.Beat) bool { return b.Command == "" }) {
				s.Beats = slices.Insert(s.Beats, 0, outcome.Beat{Say: a.leadIn(q)})
			}
		}
		for _, c := range q.Choices {
			s.Notes = append(s.Notes, map[bool]string{true: "The answer is ", false: "Not "}[c.ID == right]+c.ID+": "+q.Why[c.ID])
		}
		for _, p := range slices.Backward(t.played) {
			if p.Run != nil && reveal {
				return cmp.Or(a.restore(p.After), err)
			} else if p.Run != nil {
				return a.restore(p.Before)
			}
		}
		if !reveal {
			return nil // a fault belongs to the answer
		}
		return err
	}
}

func (l *lab) leadIn(q *spec.Question) string {
	for _, step := range l.Steps {
		if step.Widget == course.Ask && step.Args[0] == q.ID {
			return step.Before
		}
	}
	return ""
}

// timelines plays scenes side by side.
func (a *act) timelines(scenes []*spec.Script) func(context.Context, *Slide) error {
	return func(ctx context.Context, s *Slide) error {
		takes, errs := make([]*take, len(scenes)), make([]error, len(scenes))
		var group sync.WaitGroup
		for i, scene := range scenes {
			group.Go(func() { takes[i], errs[i] = a.scene(ctx, scene) })
		}
		group.Wait()
		if err := cmp.Or(errs...); err != nil {
			return err
		}
		for i, t := range takes {
			if scenes[i].Notes != "" {
				s.Notes = append(s.Notes, scenes[i].Notes)
			}
			errs[i] = cmp.Or[error](t.fault, spec.FaultAt(scenes[i].Range, "scene %q has no apply for a timeline to show", scenes[i].ID))
			for _, beat := range slices.Backward(t.Beats) {
				if beat.Run != nil && beat.Run.Timeline != nil {
					s.Timelines, errs[i] = append(s.Timelines, beat.Run.Timeline), t.fault
					break
				}
			}
		}
		return cmp.Or(errs...)
	}
}
