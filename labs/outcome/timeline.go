package outcome

import (
	"fmt"
	"slices"
	"time"
)

// Timeline is an apply, event by event, in the engine's order. Moment 0 is before
// the first event, and moment N is just after the Nth.
type Timeline struct {
	Title  string
	Events []Event
	Lanes  []Lane
	// Ending says how it went, in a sentence.
	Ending string
	// Troubled is set when the engine stopped with an error, left a gap or lost a file.
	Troubled bool
	// Took is the real time from the first event to the last.
	Took time.Duration
	// Code has the blocks that the scene asks to show, as the apply read them.
	Code []Block
}

// Block is the code of one resource, without its blank lines.
type Block struct {
	Address string
	Lines   []string
}

// Event is one line of the engine's stream.
type Event struct {
	// Action is "create", "update" or "delete". Phase is "started", "completed" or "failed".
	Address, Action, Phase string
}

// Lane follows one address.
type Lane struct {
	// Attribute is the one whose value the bars show, if any.
	Address, Attribute string
	// Bars are its objects: the old one, the new one, or both.
	Bars []Bar
	// Spans marks each moment with what is notable about it, if anything.
	Spans []Span
}

// Bar is one object's life.
type Bar struct {
	// Label is "old", "new" or "same".
	Label string
	// New is set for the object that the apply creates.
	New bool
	// Life and Values have an entry for each moment. A value is empty unless the scene names an attribute.
	Life   []Life
	Values []string
}

// Life is an object's condition at one moment.
type Life int

// The conditions. Only an object that is Alive or Updating can serve.
const (
	Absent Life = iota
	Creating
	Alive
	Updating
	Destroying
)

// Span is what is notable about a moment in a replacement.
type Span string

// The spans.
const (
	Gap     Span = "gap"
	Overlap Span = "overlap"
	// Refused marks an object that a failed plan would have destroyed.
	Refused Span = "refused"
)

var verbs = map[string]struct{ during, after string }{
	"create": {"creating", "created"},
	"update": {"updating", "updated"},
	"delete": {"destroying", "destroyed"},
}

func (e Event) String() string {
	switch e.Phase {
	case "completed":
		return verbs[e.Action].after + " " + e.Address
	case "failed":
		return "failed " + verbs[e.Action].during + " " + e.Address
	}
	return verbs[e.Action].during + " " + e.Address
}

func spanChange(before, after Span) string {
	switch after {
	case before, Refused:
		return ""
	case Gap:
		return " (the gap begins)"
	case Overlap:
		return " (both exist)"
	}
	return " (the " + string(before) + " ends)"
}

// Narrate tells the timeline in words, a line for each event.
func (t *Timeline) Narrate() []string {
	var lines []string
	for i, event := range t.Events {
		line := fmt.Sprintf("%d. %s", i+1, event)
		if j := slices.IndexFunc(t.Lanes, func(l Lane) bool { return l.Address == event.Address }); j >= 0 {
			line += spanChange(t.Lanes[j].Spans[i], t.Lanes[j].Spans[i+1])
		}
		lines = append(lines, line)
	}
	for _, lane := range t.Lanes {
		if len(lane.Bars) == 0 || lane.Attribute == "" {
			continue
		}
		last := lane.Bars[len(lane.Bars)-1].Values
		if from, to := lane.Bars[0].Values[0], last[len(last)-1]; from == to {
			lines = append(lines, fmt.Sprintf("%s: %s stays %s", lane.Address, lane.Attribute, to))
		} else {
			lines = append(lines, fmt.Sprintf("%s: %s goes from %s to %s", lane.Address, lane.Attribute, from, to))
		}
	}
	return append(lines, t.Ending)
}
