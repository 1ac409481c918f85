package demo

import (
	"github.com/charmbracelet/bubbles/key"

	"tflab/tui/internal/ui"
)

// A clicker may also send Esc, F5 and b, so none of those ends a demo.
var (
	keyNext    = ui.Key("next", " ", "right", "enter", "pgdown")
	keyBack    = ui.Key("back", "left", "pgup", "backspace")
	keySkip    = ui.Key("next, without paging", "tab")
	keyJump    = ui.Key("jump", "g")
	keyRestart = ui.Key("start over", "0")
	keyFull    = ui.Key("whole output or edit", "o")
	keyPlay    = ui.Key("pause or replay", "p")
	keyEdit    = ui.Key("edit", "e")
	keyRun     = ui.Key("run", ":")
	keyShell   = ui.Key("shell", "!", "s")
	keyCheck   = ui.Key("check", "c")
	keyWorld   = ui.Key("code, state and disk", "w")
	keyFiles   = ui.Key("view the files", "v")
	keyReturn  = ui.Key("return to the script", "esc")
	keyAsk     = ui.Key("ask the room", "a")
	keySend    = ui.Key("send the room to the lab", "l")
	keyQuit    = ui.Key("quit", "q")
)

// keys puts first what the slide has a special use for, since the footer is short.
func (s *Screen) keys() []key.Binding {
	keys := []key.Binding{keyNext, keyBack, keyJump}
	last := []key.Binding{keyFull, keyWorld, keyFiles, keySkip, keyRestart, ui.Relabel(ui.Up, "scroll")}
	switch {
	case s.aside:
		keys = []key.Binding{keyReturn}
	case s.room.polling() && s.room.revealed:
		keys = append(keys, ui.Relabel(keyAsk, "hide the tally"))
	case s.room.polling():
		keys = append(keys, ui.Relabel(keyAsk, "show the tally"))
	case s.room.Host != nil && s.slide.Question != nil && s.slide.Answer == "":
		keys = append(keys, keyAsk)
	case s.slide.Contrast != nil:
		keys, last = append(keys, ui.Relabel(keyFull, "whole edit")), last[1:]
	case len(s.slide.Timelines) > 0:
		keys = append(append(keys, keyPlay), s.player.Keys()[1:]...)
	}
	if s.room.Host != nil && s.slide.Next != nil {
		keys = append(keys, keySend)
	} else if s.room.Host != nil {
		last = append(last, keySend)
	}
	if s.slide.Lab == nil {
		return append(keys, keyQuit, keyRestart)
	}
	keys = append(keys, keyEdit, keyRun, keyShell, keyCheck, keyQuit)
	return append(keys, last...)
}
