package facts

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	"tflab/internal/address"
	"tflab/labs/outcome"
	"tflab/runner/engine"
)

// Change is what a plan does with one object, and what that means for code, state and disk.
type Change struct {
	Root    Root
	Address address.Address
	Action  engine.Action
	Order   Order
	Reason  Reason
	// Forcing names the attributes that force a replacement, and Differences what an update changes.
	Forcing     []string
	Differences []Difference
	// MovedFrom is empty unless a moved block applies.
	MovedFrom          string
	Importing, Deposed bool
	// ForgetsOld is set on a replacement that drops the old object from state and doesn't destroy it.
	ForgetsOld bool
	Code       InCode
	// InState is set when state held the object before. For a create, that means that its file was deleted or edited.
	InState bool
	// Effect is what happens to File. NewFile is set when a replacement has another filename that is known.
	Effect        outcome.DiskEffect
	File, NewFile string
	// Renames is set when a replacement has another filename, known or not.
	Renames bool
	Why     Why
	// Source is the block that causes the change.
	Source Place
}

// stateAddress is where state held the object before the plan.
func (c Change) stateAddress() string { return cmp.Or(c.MovedFrom, c.Address.String()) }

// Order is how a replacement goes.
type Order int

// The orders. Only a saved plan tells the order.
const (
	UnknownOrder Order = iota
	DestroyFirst
	CreateFirst
)

// Reason is Terraform's own word for why a plan replaces or deletes an object.
type Reason string

// The reasons, as a saved plan spells them.
const (
	Triggered Reason = "replace_by_triggers"
	Requested Reason = "replace_by_request"
	Tainted   Reason = "replace_because_tainted"

	cannotUpdate Reason = "replace_because_cannot_update"
	noModule     Reason = "delete_because_no_module"
)

var keyGoneReasons = []string{"delete_because_each_key", "delete_because_count_index", "delete_because_wrong_repetition"}

// Difference is one known value that changes. Only its provider knows the type.
type Difference struct {
	Path          string
	Before, After any
}

// Destroys reports whether an existing object is lost.
func (c Change) Destroys() bool {
	return c.Action == engine.Delete || c.Action == engine.Replace && !c.ForgetsOld
}

// Changed describes each change of the run's plan.
func (r *Run) Changed() []Change {
	if len(r.Changes) == 0 {
		return nil
	}
	tree := r.Before.Modules()
	code, index := blocksOf(tree), newCodeIndex(tree)
	var changes []Change
	for _, planned := range r.Changes {
		c := Change{
			Root: r.Before.Root, Address: address.Of(planned.Address), Action: planned.Action, Reason: Reason(planned.Reason),
			MovedFrom: planned.MovedFrom, Importing: planned.Importing, Deposed: planned.Deposed, ForgetsOld: planned.ForgetsOld,
		}
		c.Code = code.say(c.Address)
		if slices.Contains(keyGoneReasons, planned.Reason) {
			c.Code = KeyGone
		}
		was, inState := r.Before.State.Find(cmp.Or(planned.MovedFrom, planned.Address))
		c.InState = inState
		oldFile, newFile := FileOf(was.Attributes), ""
		if values := planned.Values; values != nil {
			c.readValues(values)
			oldFile, newFile = cmp.Or(FileOf(values.Before), oldFile), FileOf(values.After)
		}
		if len(r.Events) > 0 {
			now, _ := r.After.State.Find(planned.Address)
			newFile = cmp.Or(newFile, FileOf(now.Attributes))
		}
		c.placeOnDisk(oldFile, newFile)
		c.Why, c.Source = r.explain(c, planned, index)
		changes = append(changes, c)
	}
	return changes
}

func (c *Change) readValues(values *engine.Values) {
	c.Forcing = values.Forcing
	switch {
	case c.Action == engine.Update:
		c.Differences = Differences(values.Before, values.After)
	case values.CreateFirst:
		c.Order = CreateFirst
	case c.Action == engine.Replace:
		c.Order = DestroyFirst
	}
}

// IsFile reports whether an address is that of a resource which stands for a file.
func IsFile(a address.Address) bool {
	return a.Type == "local_file" || a.Type == "local_sensitive_file"
}

func (c *Change) placeOnDisk(oldFile, newFile string) {
	c.Effect, c.File = outcome.Keeps, cmp.Or(oldFile, newFile)
	switch {
	case c.File == "" && IsFile(c.Address):
		c.Effect = outcome.Writes
	case c.File == "":
		c.Effect = outcome.NoFile
	case c.Action == engine.Create:
		c.Effect, c.File = outcome.Writes, cmp.Or(newFile, oldFile)
	case c.Action == engine.Delete:
		c.Effect = outcome.Deletes
	case c.Action != engine.Replace:
	case c.ForgetsOld && oldFile != newFile:
		c.NewFile, c.Renames = newFile, newFile != "" || c.Order != UnknownOrder
	case c.ForgetsOld:
		c.Effect = outcome.Rewrites
	case oldFile != newFile:
		// A refused plan has no values, so it doesn't tell whether the name changes.
		c.Effect, c.File, c.NewFile = outcome.Deletes, oldFile, newFile
		c.Renames = newFile != "" || c.Order != UnknownOrder
	case c.Order == CreateFirst:
		c.Effect = outcome.Deletes // deleting the old object takes the new file with it
	default:
		c.Effect = outcome.Rewrites
	}
}

// Differences lists the values of after that before doesn't share, by their dotted paths.
func Differences(before, after map[string]any) []Difference {
	var found []Difference
	for _, name := range slices.Sorted(maps.Keys(after)) {
		was, wasMap := before[name].(map[string]any)
		now, nowMap := after[name].(map[string]any)
		if wasMap && nowMap {
			for _, inner := range Differences(was, now) {
				found = append(found, Difference{name + "." + inner.Path, inner.Before, inner.After})
			}
		} else if !reflect.DeepEqual(before[name], after[name]) {
			found = append(found, Difference{name, before[name], after[name]})
		}
	}
	return found
}
