package demo

import (
	"fmt"
	"slices"

	"tflab/labs/demo"
	"tflab/tui/internal/draw"
	"tflab/tui/internal/theme"
	"tflab/tui/internal/ui"
)

// Body implements ui.Screen.
func (s *Screen) Body(width, height int) []string {
	if s.job.Running() && s.typed != "" {
		return draw.Command(s.typed, width)
	}
	lines := canvas{width: width, height: height, full: s.full, timelines: s.player.Lines, tally: s.room.tally()}.slide(s.slide)
	window := s.scroll.Window(lines, height)
	s.atTop = len(lines) <= height || slices.Equal(window[:height-1], lines[:height-1])
	return window
}

// Chrome implements ui.Screen.
func (s *Screen) Chrome() ui.Chrome {
	step, at := s.slide.Step, s.at
	if at < 0 || s.job.Running() && s.typed != "" && s.typed == s.steps[s.going].Command && !s.aside {
		step, at = s.steps[s.going], s.going
	}
	chrome := heading(s.Demo.Title, step, at, len(s.steps))
	chrome.Keys, chrome.Status, chrome.Corner = s.keys(), s.room.status(s.slide), s.room.hands()+chrome.Corner
	if s.aside {
		chrome.Status = theme.Warn.Render("Off script. esc puts everything back.")
	} else if s.slide.Fault != nil {
		chrome.Status = theme.Warn.Render("This is not what the script expects.")
	}
	return chrome
}

// heading goes from the lab to the step. A slide that has its title in its body stands under the demo's.
func heading(title string, step demo.Step, at, steps int) ui.Chrome {
	chrome := ui.Chrome{Path: []string{step.Heading()}, Corner: dim(fmt.Sprintf("%d/%d", at+1, steps))}
	if step.Opens {
		chrome.Path = []string{title}
	} else if step.Act != "" {
		chrome.Path = append(chrome.Path, step.Act)
	}
	return chrome
}
