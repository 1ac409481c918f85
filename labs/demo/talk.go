package demo

import (
	"context"
	"slices"
	"strings"

	"tflab/internal/suggest"
	"tflab/labs/course"
	"tflab/labs/internal/spec"
	"tflab/labs/outcome"
)

// entry is a place in a show's order. One cue may have several.
type entry struct {
	*cue
	// notes are the talk's own, which come before the lab's.
	notes string
}

// NewTalk outlines a show in a talk's order. labs gives the labs that each id in it stands for.
// A lab that the plan lacks is left out. It runs no engine, and its error is course.Faults.
func NewTalk(plan Plan, talk *spec.Talk, labs map[string][]*course.Lab) (*Show, error) {
	outlines := map[string][]*cue{}
	for _, l := range plan.Labs {
		outlines[l.ID] = outline(newLab(l, plan))
	}
	s := &Show{plan: plan}
	var faults course.Faults
	for _, part := range talk.Parts {
		first := len(s.order)
		switch {
		case part.Slide != nil:
			s.add(ownSlide(*part.Slide, labs[part.Slide.Lab]))
		case part.Steps == nil:
			for _, l := range labs[part.ID] {
				s.add(outlines[l.ID]...)
			}
		case labs[part.ID][0].ID != part.ID:
			faults = append(faults, spec.FaultAt(part.Range, "%s is a track, and steps are chosen from one lab. Write a demo block for each lab: `%s` prints them",
				part.ID, suggest.Tflab("demo", part.ID, "--outline")))
		case outlines[part.ID] != nil:
			faults = append(faults, s.choose(outlines[part.ID], part.Steps)...)
		}
		if first < len(s.order) {
			s.order[first].notes = part.Notes
		}
	}
	if len(faults) > 0 {
		return nil, faults
	}
	return s, nil
}

func (s *Show) add(cues ...*cue) {
	for _, c := range cues {
		s.order = append(s.order, entry{cue: c})
	}
}

func ownSlide(slide spec.TalkSlide, next []*course.Lab) *cue {
	step := Step{Title: slide.Title, Name: slide.Title, Opens: true}
	if next != nil {
		step.Next = next[0]
	}
	played := &Slide{Step: step}
	if slide.Text != "" {
		played.Beats = []outcome.Beat{{Say: slide.Text}}
	}
	return &cue{Step: step, slide: played}
}

// choose adds some of a lab's steps. Each still carries on from the step before it in the lab's own demo,
// which is then played out of sight.
func (s *Show) choose(cues []*cue, steps []spec.TalkStep) (faults course.Faults) {
	for _, step := range steps {
		chosen := slices.DeleteFunc(slices.Clone(cues), func(c *cue) bool { return c.Name != step.Name && group(c.Name) != step.Name })
		if len(chosen) == 0 {
			faults = append(faults, unknownStep(cues, step))
		}
		for _, c := range chosen {
			standing := s.standing(c.act.lab)
			switch {
			case c.rewinds:
				c = newRewind(c.act.lab, standing, c.Name, c.notes)
			case c.Act != "" && standing != nil && standing.dirty && standing.act != c.act:
				s.add(newRewind(c.act.lab, standing, "rewind", nil))
			}
			s.add(c)
		}
	}
	return faults
}

// standing is the last step so far that showed the room a lab's workspace, or nil.
func (s *Show) standing(l *lab) *cue {
	for _, e := range slices.Backward(s.order) {
		if e.act != nil && e.act.lab == l && !e.detour {
			return e.cue
		}
	}
	return nil
}

// newRewind makes a step that goes back to the lab's start, and marks what that restores. from may be nil.
func newRewind(l *lab, from *cue, name string, notes []string) *cue {
	a := newAct(l, nil)
	return &cue{
		Step: Step{Lab: l.Lesson.Lab, Name: name, Title: "Rewind"}, act: a, from: from, notes: notes, rewinds: true,
		play: func(_ context.Context, s *Slide) error { return a.rewind(s) },
	}
}

// group is the part of a step's name that also stands for its neighbours.
func group(name string) string {
	group, _, _ := strings.Cut(name, "/")
	return group
}

func unknownStep(cues []*cue, step spec.TalkStep) course.Fault {
	var names []string
	for _, c := range cues {
		names = append(names, group(c.Name), c.Name)
	}
	lab := cues[0].Lab.ID
	return spec.FaultAt(step.Range, "the demo of %s has no step %q. Did you mean %q? `%s` lists them all",
		lab, step.Name, course.Nearest(step.Name, names), suggest.Tflab("demo", lab, "--outline"))
}
