package env

import (
	"slices"

	"tflab/labs/course"
	"tflab/tui/internal/ui"
)

// Next is what follows a lab or a quiz.
type Next struct {
	Title string
	Go    func() ui.Request
}

// AfterLab is the day's next lab in a class, else the track's next lab or its quiz.
func (e *Env) AfterLab(lab *course.Lab) Next {
	if i := slices.Index(e.Today, lab.ID); i >= 0 && i+1 < len(e.Today) {
		if next, err := e.Tutor.Course().Lab(e.Today[i+1]); err == nil {
			return e.toLab(next)
		}
	}
	track := e.Tutor.Course().Track(lab.Track)
	if i := slices.Index(track.Labs, lab); i+1 < len(track.Labs) {
		return e.toLab(track.Labs[i+1])
	}
	if len(track.Quiz) > 0 {
		return Next{"the track's quiz", func() ui.Request { return ui.Open(e.Quiz(track)) }}
	}
	return e.AfterTrack(track)
}

// AfterTrack is the next track's first lab, else the summary.
func (e *Env) AfterTrack(track *course.Track) Next {
	tracks := e.Tutor.Course().Tracks
	for _, next := range tracks[slices.Index(tracks, track)+1:] {
		if len(next.Labs) > 0 {
			return e.toLab(next.Labs[0])
		}
	}
	return Next{"what you have learned", e.Summary}
}

func (e *Env) toLab(lab *course.Lab) Next {
	return Next{lab.Title, func() ui.Request { return e.Open(lab.ID) }}
}
