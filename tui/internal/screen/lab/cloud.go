package lab

import (
	"tflab/tui/internal/env"
	"tflab/tui/internal/ui"
)

var cloudKey = ui.Key("on a real cloud", "C")

// cloudScreen shows the page that ends the lab, which must have one.
func (s *screen) cloudScreen() ui.Screen {
	page := s.lesson.Cloud
	return env.Page(s.path("On a real cloud"), "## "+page.Title+"\n\n"+page.Markdown)
}
