package evidence

import (
	"bytes"
	"maps"
	"reflect"
	"slices"

	"tflab/internal/address"
	"tflab/labs/internal/facts"
	"tflab/labs/internal/journal"
	"tflab/runner/engine"
)

// Disturbance is one way in which the workspace differs from its baseline.
type Disturbance struct {
	How  How
	Root facts.Root
	// Name is an address, or an output's name. Part is the attribute or the file that differs.
	Name, Part string
	// Before and After are an attribute's or an output's values.
	Before, After any
}

// How is the kind of a Disturbance.
type How int

// The kinds.
const (
	LeftState How = iota + 1
	Replaced
	AttributeChanged
	FileGone
	FileChanged
	// Repaired means that all is as it was, but the journal shows that it wasn't always.
	Repaired
	OutputGone
	OutputChanged
)

// Disturbances lists the baseline's objects, but for those that except covers, that are not as they were.
func (e *Evidence) Disturbances(except []string, followMoves bool) []Disturbance {
	var found []Disturbance
	for _, root := range e.Roots {
		scope := address.ScopeOf(e.within(root, except)...)
		for _, was := range root.Baseline.State.Objects {
			if was.Deposed || scope.Covers(address.Of(was.Address)) {
				continue
			}
			if d := e.disturbance(root, was, followMoves); d.How != 0 {
				found = append(found, d)
			}
		}
	}
	return found
}

func (e *Evidence) disturbance(root Root, was engine.Object, followMoves bool) Disturbance {
	now, inState := findAgain(root.Now.State, was, followMoves)
	changed, file := journal.ChangedAttributes(was, now), facts.FileOf(was.Attributes)
	oldFile, hadFile := root.Baseline.Files[file]
	newFile, hasFile := root.Now.Files[file]
	lost := e.lost(e.objectLoss(root, was, func(string) bool { return true })) ||
		hadFile && e.lost(e.Journal.FileLoss(root.Baseline, file))
	d := Disturbance{Root: root.Now.Root, Name: was.Address}
	switch {
	case !inState:
		d.How = LeftState
	case slices.Contains(changed, "id"):
		d.How = Replaced
	case len(changed) > 0:
		d.How, d.Part, d.Before, d.After = AttributeChanged, changed[0], was.Attributes.Get(changed[0]), now.Attributes.Get(changed[0])
	case hadFile && !hasFile:
		d.How, d.Part = FileGone, d.Root.Path(file)
	case hadFile && (newFile.IsLink() || !bytes.Equal(oldFile.Data, newFile.Data)):
		d.How, d.Part = FileChanged, d.Root.Path(file)
	case lost:
		d.How = Repaired
	}
	return d
}

// OutputDisturbances lists the baseline's outputs, but for those in except, that have gone or have another value.
func (e *Evidence) OutputDisturbances(except []string) []Disturbance {
	var found []Disturbance
	for _, root := range e.Roots {
		for _, name := range slices.Sorted(maps.Keys(root.Baseline.State.Outputs)) {
			was := root.Baseline.State.Outputs[name]
			now, exists := root.Now.State.Outputs[name]
			switch {
			case slices.Contains(e.within(root, except), name):
			case !exists:
				found = append(found, Disturbance{How: OutputGone, Root: root.Now.Root, Name: name})
			case !reflect.DeepEqual(was, now):
				found = append(found, Disturbance{How: OutputChanged, Root: root.Now.Root, Name: name, Before: was, After: now})
			}
		}
	}
	return found
}
