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

func (e Event) String() string {
	verb := map[string]string{"create": "creating", "update": "updating", "delete": "destroying"}[e.Action]
	switch e.Phase {
	case "completed":
		verb = map[string]string{"create": "created", "update": "updated", "delete": "destroyed"}[e.Action]
	case "failed":
		verb = "failed " + verb
	}
	return verb + " " + e.Address
}

// Narrate tells the timeline in words, a line for each event.
func (t *Timeline) Narrate() []string {
	var lines []string
	for i, event := range t.Events {
		line := fmt.Sprintf("%d. %s", i+1, event)
		if j := slices.IndexFunc(t.Lanes, func(l Lane) bool { return l.Address == event.Address }); j >= 0 {
			if before, after := t.Lanes[j].Spans[i], t.Lanes[j].Spans[i+1]; after != before {
				line += map[Span]string{Gap: " (the gap begins)", Overlap: " (both exist)", "": " (the " + string(before) + " ends)"}[after]
			}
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
