package env

import (
	"tflab/labs/course"
	"tflab/tui/internal/ui"
)

// Next is what follows a lab or a quiz.
type Next struct {
	Title string
	Go    func() ui.Request
}

// AfterLab leads to the quiz or the lab that follows a lab.
func (e *Env) AfterLab(lab *course.Lab) Next {
	if lab.Drill != nil {
		return e.Drill.Next
	}
	quiz, next := e.Tutor.Course().After(lab.ID, e.Today)
	if quiz != nil {
		return Next{"the track's quiz", func() ui.Request { return ui.Open(e.Quiz(quiz)) }}
	}
	return e.labOrSummary(next)
}

// AfterTrack leads on from a track's quiz.
func (e *Env) AfterTrack(track *course.Track) Next {
	return e.labOrSummary(e.Tutor.Course().AfterTrack(track))
}

func (e *Env) labOrSummary(lab *course.Lab) Next {
	if lab == nil {
		return Next{"your handbook", func() ui.Request { return ui.Open(e.Handbook()) }}
	}
	return Next{lab.Title, func() ui.Request { return e.Open(lab.ID) }}
}
