package outcome

import "time"

// Timeline is an apply, event by event, in the engine's order. Moment 0 is before
// the first event, and moment N is just after the Nth.
type Timeline struct {
	Title  string
	Events []Event
	Lanes  []Lane
	// Ending says how it went, in a sentence.
	Ending string
	// Refused is set when the engine stopped with an error.
	Refused bool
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
	// Spans marks each moment as a Gap, an Overlap, or neither.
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
