package board

import (
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"

	"tflab/internal/suggest"
	"tflab/tui/internal/draw"
	"tflab/tui/internal/theme"
	"tflab/tui/internal/ui"
)

// Body implements ui.Screen.
func (s *Screen) Body(width, height int) []string {
	var head []string
	if s.now.Stopped {
		head = draw.Hang(theme.Warn.Render("! "), "The host has stopped. This board goes on when `"+suggest.Tflab("class", "host")+"` runs again.", width)
	} else if s.now.Fault != nil {
		head = draw.Hang(theme.Warn.Render("! "), "Reports can't be saved, so learners are holding on to them: "+s.now.Fault.Error(), width)
	}
	if s.view == learnersView && len(s.now.Learners) == 0 {
		return draw.Stack(head, s.invitation(width), s.room(width))
	}
	join := draw.Hang(theme.Dim.Render("Join: "), s.joinCommand("NAME"), width)
	head = append(head, join...)
	if height >= 14 {
		head = append(head, s.room(width)...)
		if s.view == learnersView {
			head = draw.Stack(head, s.failingMost(width))
		}
		head = append(head, "")
	}
	height = max(2, height-len(head))
	switch s.view {
	case labsView:
		return append(head, s.scroll.Window(s.labs(width), height)...)
	case mistakesView:
		return append(head, s.scroll.Window(s.mistakes(width), height)...)
	}
	return append(head, s.learners(width, height)...)
}

// Chrome implements ui.Screen.
func (s *Screen) Chrome() ui.Chrome {
	hide := keyHide
	if s.now.NamesHidden {
		hide = ui.Relabel(hide, "show names")
	}
	quit, path, projector := keyQuit, "Class", ""
	if s.Attached {
		quit = ui.Relabel(quit, "close this board")
	}
	if s.Private {
		path, projector = "Private board", "  The projector shows names."
		if s.now.NamesHidden {
			projector = "  The projector hides names."
		}
	}
	keys := []key.Binding{keyPoint, keyNote, keyAsk, keyDemo, keyTime, hide, keyView, keyPoll, keyDrill, keyCode}
	if s.Talk != "" {
		keys = slices.Concat([]key.Binding{ui.Relabel(keyDemo, "talk")}, slices.Delete(keys, 3, 4), []key.Binding{keyOtherDemo})
	}
	if l, ok := s.table.chosen(); ok && s.view == learnersView && l.Hand {
		keys = slices.Concat([]key.Binding{ui.Relabel(ui.Enter, "read"), keyReply, keyLower}, keys, []key.Binding{keySort})
	} else if ok && s.view == learnersView {
		keys = append(keys, ui.Relabel(ui.Enter, "details"), keyReply, keySort)
	}
	var tabs []string
	for v, name := range viewNames {
		if tab(v) == s.view {
			tabs = append(tabs, theme.Title.Render("["+name+"]"))
		} else {
			tabs = append(tabs, theme.Dim.Render(name))
		}
	}
	return ui.Chrome{
		Path: []string{path, viewNames[s.view]}, Corner: s.headcount(), Status: strings.Join(tabs, " ") + theme.Dim.Render(projector),
		Keys: append(keys, ui.Up, ui.PageDown, quit),
	}
}
