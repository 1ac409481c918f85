package demo

import (
	"github.com/charmbracelet/bubbles/key"

	"tflab/tui/internal/ui"
)

// A clicker may also send Esc, F5 and b, so none of those ends a demo.
var (
	keyNext   = ui.Key("next", " ", "right", "enter", "pgdown")
	keyBack   = ui.Key("back", "left", "pgup", "backspace")
	keySkip   = ui.Key("next, without paging", "tab")
	keyJump   = ui.Key("jump", "g")
	keyFull   = ui.Key("unfold the output", "o")
	keyPlay   = ui.Key("pause or replay", "p")
	keyEdit   = ui.Key("edit", "e")
	keyRun    = ui.Key("run", ":")
	keyShell  = ui.Key("shell", "!", "s")
	keyCheck  = ui.Key("check", "c")
	keyWorld  = ui.Key("code, state and disk", "w")
	keyFiles  = ui.Key("view the files", "v")
	keyReturn = ui.Key("return to the script", "esc")
	keyQuit   = ui.Key("quit", "q")
)

func (s *Screen) keys() []key.Binding {
	keys := []key.Binding{keyNext, keyBack, keyJump}
	switch {
	case s.aside:
		keys = []key.Binding{keyReturn}
	case len(s.slide.Timelines) > 0:
		keys = append(append(keys, keyPlay), s.player.Keys()[1:]...)
	}
	return append(keys, keyEdit, keyRun, keyShell, keyCheck, keyQuit, keyWorld, keyFiles, keyFull, keySkip, ui.Relabel(ui.Up, "scroll"))
}
