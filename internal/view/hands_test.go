package view

import (
	"slices"
	"testing"
	"time"

	"tflab/labs/class"
)

func TestAnAnsweredHandIsNoLongerWaiting(t *testing.T) {
	got := RaisedHands([]class.Learner{
		{Name: "Ada", Seat: 1, Hand: true, Waiting: time.Hour, Question: "Why?", Reply: "Read the plan."},
		{Name: "Bo", Seat: 2, Hand: true, Waiting: time.Minute, Question: "How?"},
		{Name: "Cy", Seat: 3},
	})
	if want := []string{"Bo (number 2, waiting 1:00): How?", "Ada (number 1, answered)"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
