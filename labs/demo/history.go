package demo

import (
	"slices"

	"tflab/labs/internal/facts"
	"tflab/labs/internal/journal"
	"tflab/runner/engine"
)

// history is what is known of the commands that ran between two moments. It lacks those of a break-out's shell.
type history struct {
	// moved is as in act.
	moved   map[string]string
	journal journal.Journal
}

// departure says how an object left state, which the state alone doesn't tell.
func (h history) departure(was, now moment, name string) Cell {
	// State.Find would miss a deposed object.
	item := was.items[name]
	var fate journal.Fate
	for _, o := range was.State.Objects {
		if o.Address == item.Address.String() && o.Deposed == item.Deposed {
			fate = h.fate(was, now, o)
		}
	}
	switch fate {
	case journal.Destroyed:
		return Cell{Text: name, Change: Gone, Note: "DESTROYED"}
	case journal.Forgotten:
		return Cell{Text: name, Change: Forgotten, Note: "forgotten, not destroyed"}
	}
	return Cell{Text: name, Change: Changed, Note: "no longer in state"}
}

// fate is empty if neither the journal nor the object's file shows it.
func (h history) fate(was, now moment, o engine.Object) journal.Fate {
	for _, entry := range slices.Backward(h.journal) {
		for _, effect := range entry.Objects {
			if entry.Root == now.Root && effect.Identity == journal.IdentityOf(o) && effect.Address == o.Address {
				return effect.Fate
			}
		}
	}
	file := facts.FileOf(o.Attributes)
	if _, existed := was.Files[file]; !existed || slices.ContainsFunc(now.State.Objects, func(other engine.Object) bool { return facts.FileOf(other.Attributes) == file }) {
		return ""
	}
	if _, exists := now.Files[file]; exists {
		return journal.Forgotten
	}
	return journal.Destroyed
}
