package learner

import (
	"testing"
	"time"

	"tflab/internal/classroom"
	"tflab/labs/class/internal/wire"
)

func TestACountdownEndsTogetherWhateverTheClocksSay(t *testing.T) {
	onHost := time.Date(2026, 1, 1, 9, 0, 0, 0, time.UTC)
	here := onHost.Add(-5 * time.Hour)
	room := wire.Room{Countdown: classroom.Countdown{Stamp: 1, Ends: onHost.Add(10 * time.Minute)}}
	var m membership
	m.hear(wire.Reply{Room: room, Now: onHost}, here)
	first := string(toJSON(m))
	for after, want := range map[time.Duration]string{
		0: "The break ends in 10 minutes.", 9*time.Minute + time.Second: "The break ends in 1 minute.", 10 * time.Minute: "The break is over.",
	} {
		if got := m.LastReply.Room.Countdown.Sentence(here.Add(after)); got != want {
			t.Errorf("after %v: got %q, want %q", after, got, want)
		}
	}
	if m.hear(wire.Reply{Room: room, Now: onHost.Add(2 * time.Second)}, here.Add(3*time.Second)); string(toJSON(m)) != first {
		t.Error("a reply with no news changed what is stored")
	}
}
