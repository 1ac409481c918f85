package review

import (
	"fmt"
	"slices"

	"tflab/internal/address"
)

// A rename is where a deleted object may have gone, together with all else at the address from.
type rename struct {
	from string
	to   []string
	// plain is set if there is one candidate, and nothing speaks against it.
	plain bool
}

func (r *rename) advice(o *plannedObject) string {
	subject := "its new address"
	if r.from != o.Address {
		subject = "the new address of " + r.from
	}
	candidates := r.to[0]
	if len(r.to) > 1 {
		candidates = "one of " + some(r.to)
	}
	return fmt.Sprintf("If %s is %s, write a moved block in the root module.", candidates, subject)
}

func (r *rename) movedBlock() string {
	if !r.plain {
		return ""
	}
	return movedBlock(r.from, r.to[0])
}

// A movableKind is a sort of address that a moved block takes. Both of the block's addresses must be of one kind.
type movableKind struct {
	resourceType string // empty for a module
	instance     bool
}

// A movable is a module call, a resource, or one instance of either, with the plan's objects that are inside it.
type movable struct {
	address address.Address
	text    string
	// objects are keyed by the rest of their addresses.
	objects map[string]*plannedObject
	// gone is set if the code no longer has the address, and added if everything at the address is new.
	gone, added bool
}

// maxRenamePairs bounds the comparisons for one kind. Beyond it, a plan's deletes come with no suggestion.
const maxRenamePairs = 1 << 20

// findRenames sets the rename of each deleted object that has a likely one. It tries the widest addresses first,
// so that one moved block covers a whole module call or resource.
func findRenames(plan *loadedPlan) {
	if !slices.ContainsFunc(plan.objects, (*plannedObject).leftItsAddress) {
		return
	}
	taken := map[*plannedObject]bool{}
	for _, movables := range movablesOf(plan) {
		var gone, added []*movable
		for _, m := range movables {
			if m.gone && !m.anyOf(taken) {
				gone = append(gone, m)
			} else if m.added && !m.anyOf(taken) {
				added = append(added, m)
			}
		}
		if len(gone)*len(added) <= maxRenamePairs {
			pairUp(gone, added, taken)
		}
	}
}

func (o *plannedObject) leftItsAddress() bool {
	return o.steps() == "delete" && o.Deposed == "" &&
		(o.lostItsBlock() || o.ActionReason == "delete_because_wrong_repetition" || o.ActionReason == "delete_because_each_key")
}

// lostItsCode is false where the object's block is still there, and only a key has changed: its own, or its module's.
func (o *plannedObject) lostItsCode() bool {
	return o.ActionReason == "delete_because_no_resource_config" || !o.plan.Configuration.Root.declares(o.address.Calls) && o.lostItsBlock()
}

func (m *movable) anyOf(objects map[*plannedObject]bool) bool {
	for _, o := range m.objects {
		if objects[o] {
			return true
		}
	}
	return false
}

// movablesOf groups a plan's addresses by kind: module calls, their instances, resources, and then their instances.
func movablesOf(plan *loadedPlan) [][]*movable {
	var kinds []movableKind
	byKind := map[movableKind][]*movable{}
	byText := map[movableKind]map[string]*movable{}
	add := func(kind movableKind, at address.Address, o *plannedObject, gone bool) {
		if byText[kind] == nil {
			kinds, byText[kind] = append(kinds, kind), map[string]*movable{}
		}
		text := at.String()
		m := byText[kind][text]
		if m == nil {
			m = &movable{address: at, text: text, objects: map[string]*plannedObject{}, gone: true, added: true}
			byKind[kind], byText[kind][text] = append(byKind[kind], m), m
		}
		m.objects[o.address.String()[len(text):]] = o
		m.gone, m.added = m.gone && gone && o.leftItsAddress(), m.added && o.isNew
	}
	for _, instance := range []bool{false, true} {
		for _, o := range plan.objects {
			for depth := range o.address.Calls {
				calls := slices.Clone(o.address.Calls[:depth+1])
				if !instance {
					calls[depth].Key = ""
				}
				// Terraform refuses to move a call that is still declared, however empty it is.
				gone := !plan.Configuration.Root.declares(calls) || instance && o.ActionReason == "delete_because_no_module"
				add(movableKind{instance: instance}, address.Address{Calls: calls}, o, gone)
			}
		}
	}
	for _, instance := range []bool{false, true} {
		for _, o := range plan.objects {
			at := o.address
			if !instance {
				at.Key = ""
			}
			if at.Type != "" {
				add(movableKind{at.Type, instance}, at, o, instance || o.lostItsCode())
			}
		}
	}
	var groups [][]*movable
	for _, kind := range kinds {
		groups = append(groups, byKind[kind])
	}
	return groups
}
