// Package earlyterm stops bubbletea's init from asking the terminal for its background
// colour, which holds every command for 5 s on a terminal that doesn't answer.
//
// It imports only os, so it is initialised before bubbletea, and hides TERM until main runs.
package earlyterm

import "os"

var term, wasSet = os.LookupEnv("TERM")

func init() { _ = os.Setenv("TERM", "dumb") }

// Restore puts TERM back. Call it first in main.
func Restore() {
	if wasSet {
		_ = os.Setenv("TERM", term)
	} else {
		_ = os.Unsetenv("TERM")
	}
}
