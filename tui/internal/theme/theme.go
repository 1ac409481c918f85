// Package theme holds the TUI's colours. They are mid-tones that read on light and dark
// backgrounds alike, so tflab never has to ask the terminal which it has.
package theme

import (
	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"
)

var (
	purple = lipgloss.CompleteColor{TrueColor: "#875fff", ANSI256: "99", ANSI: "5"}
	green  = lipgloss.CompleteColor{TrueColor: "#1f9a55", ANSI256: "29", ANSI: "2"}
	red    = lipgloss.CompleteColor{TrueColor: "#e5484d", ANSI256: "167", ANSI: "1"}
	amber  = lipgloss.CompleteColor{TrueColor: "#c27400", ANSI256: "166", ANSI: "3"}
	blue   = lipgloss.CompleteColor{TrueColor: "#0087d7", ANSI256: "32", ANSI: "6"}
	grey   = lipgloss.CompleteColor{TrueColor: "#808080", ANSI256: "244", ANSI: "8"}
)

// Colour only ever repeats what a word or a symbol says.
var (
	Plain  = lipgloss.NewStyle()
	Bold   = Plain.Bold(true)
	Dim    = Plain.Foreground(grey)
	Accent = Plain.Foreground(purple)
	Title  = Accent.Bold(true)
	Good   = Plain.Foreground(green)
	Bad    = Plain.Foreground(red)
	Warn   = Plain.Foreground(amber)
	Info   = Plain.Foreground(blue)
)

// Colourless reports whether the terminal, or NO_COLOR, rules colour out.
func Colourless() bool { return lipgloss.ColorProfile() == termenv.Ascii }
