//go:build linux

package main

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"tflab/cmd/tflab/internal/vterm"
)

// answerRead gives the first choice to each question of the read drill on the screen, however many it has.
func (s *seat) answerRead() {
	s.Helper()
	s.press(strings.Repeat(vterm.Enter, 4), "Question 1 of")
	s.press("aaaaa", "The topic was")
}

func TestTUIPracticeFromTheMapToTheEnding(t *testing.T) {
	t.Parallel()
	s := newSeat(t)
	if err := s.command("answer", "removed", "keep-bucket", "a").Run(); err == nil {
		t.Fatal("that answer should be wrong")
	}
	s.open()
	s.press("", "1 topic due for practice")
	s.press("p", "Start a session", "Handing over with a removed block due now", "Importing what exists not met yet")
	s.press(vterm.Enter, "Review a pull request", "drill 1 of 4")
	s.answerRead()
	s.press("n", "drill 2 of 4")
	s.press("n", "Make a change", "drill 3 of 4", "✗ This state no longer holds them")
	s.press("h", "Hint 1 of")
	s.press("q", "n skip")
	s.press("n", "drill 4 of 4")
	s.press("n", "What you missed, or needed help with", "It is due again now", "You left a drill unfinished")
	s.press(vterm.Enter, "Go back to your unfinished drills")
	s.press("j"+vterm.Enter, "Make a change", "drill 1 of 1")
}

func TestTUIPlacementTest(t *testing.T) {
	t.Parallel()
	s := newSeat(t)
	s.open("practice", "--test")
	s.press("", "question 1 of 10", "What will the plan do with")
	s.press("nnnnnnnnn", "question 10 of 10")
	s.press("n", "You answered 0 of 10", "Topics that you missed")
}

// BenchmarkNextDrill times a key, until the next drill of a session is on the screen, in bare plans.
func BenchmarkNextDrill(b *testing.B) {
	s, watch := releaseSeat(b), newStopwatch(b)
	for b.Loop() {
		watch.barePlan()
		s.open("practice", "--topic", "hand-over")
		s.press("", "drill 1 of 4")
		s.answerRead()
		time.Sleep(5 * time.Second) // a learner reads for longer
		for i, next := range []struct{ name, shows string }{{"read", "main.tf"}, {"fix", "› 1 "}} {
			watch.time(next.name, func() { s.press("n", fmt.Sprintf("drill %d of 4", i+2), next.shows) })
			time.Sleep(time.Second)
		}
		s.Close()
	}
	watch.report()
}
