//go:build linux

package main

import (
	"testing"
	"time"

	"tflab/cmd/tflab/internal/vterm"
)

// BenchmarkLessonWaits times what a learner waits for in a lesson, in bare plans. Each round is a new tflab in a new home.
func BenchmarkLessonWaits(b *testing.B) {
	const reading = 3 * time.Second
	built, watch := releaseSeat(b), newStopwatch(b)
	atTheMap := func() *seat {
		watch.barePlan()
		s := newSeat(b)
		s.binary = built.binary
		s.openMap()
		return s
	}
	quit := func(s *seat) {
		s.press("q", "0 of 37 passed")
		s.must(s.Type("q"))
		s.must(s.Wait())
	}
	for b.Loop() {
		s := atTheMap()
		s.press(vterm.Down, "Use a removed block")
		watch.time("question", func() { s.press(vterm.Enter, "What will the plan do with the certificate?", "$ ") })
		time.Sleep(reading)
		watch.time("answer", func() { s.press("c", "✓ Right", "deletes out/shop.pem") })
		s.press(vterm.Right+vterm.Right, "step 3 of")
		time.Sleep(reading)
		watch.time("step", func() { s.press(vterm.Right, "step 4 of", "Apply complete") })
		quit(s)

		// The tour is the heaviest lesson: each step is two applies.
		s = atTheMap()
		s.press("\t\t"+vterm.Enter, "step 1 of", "real order")
		time.Sleep(reading)
		watch.time("timeline", func() { s.press(vterm.Right, "step 2 of", "real order") })
		quit(s)
	}
	watch.report()
}
