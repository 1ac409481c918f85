package lesson

import (
	"tflab/labs/tutor"
	"tflab/tui/internal/env"
	"tflab/tui/internal/ui"
)

// code is what a step is about: the files of its last scene, or else the starter's.
type code struct {
	title string
	files []tutor.Listing
}

func (s *screen) codeOfStep() code {
	if scenes := s.lesson.Scenes(s.lesson.Steps[s.at]); len(scenes) > 0 {
		return code{"The code in this example", s.env.Tutor.Code(s.lesson.ID, scenes[len(scenes)-1])}
	}
	return code{env.StarterTitle, s.env.Tutor.Code(s.lesson.ID, "")}
}

func (c code) draw(width int) []string { return env.Listings(c.files, width) }

func (s *screen) showCode() ui.Request {
	return ui.Push(&ui.Pager{Path: s.env.Path(s.lesson.Lab, s.code.title), Draw: s.code.draw})
}
