//go:build unix

package main

import (
	"testing"

	"tflab/cmd/tflab/internal/vterm"
)

func TestTUIHandbookOpensFromTheMap(t *testing.T) {
	t.Parallel()
	s := newSeat(t)
	s.openMap()
	s.press("h", "Your handbook", "› Overview", "Runbook", "!Quiz questions that you got wrong")
	s.press(vterm.Enter, "Your handbook › Overview", "You have passed 0 of")
	s.press(vterm.Escape, "Each lab that you pass")
	s.press(vterm.Down+vterm.Enter, "Your handbook › Runbook")
	s.press(vterm.Escape, "Each lab that you pass")
	s.press(vterm.Escape, "0 of 37 passed")
}
