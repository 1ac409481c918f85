package review

import (
	"fmt"
	"slices"
)

const handOverLab = "migrate-two-states"

// A handOverCheck follows objects from one state to another.
type handOverCheck struct {
	report  *PlanReport
	allowed allowList
	// kept holds the objects that are in a state once its plan is applied, or that it imports.
	kept map[objectKey][]*plannedObject
	// arrivalsLike gives the new and the imported objects that resemble one.
	arrivalsLike func(*plannedObject) []*plannedObject
	// matched marks the objects that are accounted for.
	matched map[*plannedObject]bool
}

// checkHandOvers matches each forget to an import, and reports what is left on both sides.
func (r *PlanReport) checkHandOvers(plans []*loadedPlan, allowed allowList) {
	c := &handOverCheck{report: r, allowed: allowed, kept: map[objectKey][]*plannedObject{}, matched: map[*plannedObject]bool{}}
	var leaving, imports, arrivals []*plannedObject
	for _, plan := range plans {
		for _, o := range plan.objects {
			if o.imported() {
				imports = append(imports, o)
			}
			if o.imported() || o.isNew {
				arrivals = append(arrivals, o)
			}
			if o.does("forget") || o.steps() == "delete" {
				leaving = append(leaving, o)
			} else if key, ok := o.key(); ok {
				c.kept[key] = append(c.kept[key], o)
			}
		}
	}
	c.arrivalsLike = resemblances(arrivals)
	orphans := slices.DeleteFunc(leaving, c.follow)
	for _, o := range imports {
		c.checkOwners(o)
	}
	for _, suspect := range suspicions {
		orphans = slices.DeleteFunc(orphans, func(o *plannedObject) bool { return c.accuse(o, suspect) })
	}
	for _, o := range orphans {
		c.add(o, o, Finding{Rule: "plan-forget-unmatched", Level: Info,
			Message: "Forgotten, and none of these plans imports it or has it in state. Unless another root module takes it, nothing will manage it."})
	}
	for _, o := range imports {
		if !c.matched[o] {
			c.add(o, o, Finding{Rule: "plan-import-unmatched", Level: Info,
				Message: "Imported, and none of these plans forgets it. That is right if it was made by hand, or if its old state has forgotten it already."})
		}
	}
}

// add reports a finding at o, unless --allow names o or the other object that it is about.
func (c *handOverCheck) add(o, other *plannedObject, f Finding) {
	if c.allowed.covers(o.Address) || c.allowed.covers(other.Address) {
		return
	}
	f.Plan, f.Address, f.Lab = o.plan.name, o.Address, handOverLab
	c.report.add(f)
}

// holder is the same object where another plan keeps it, or any plan imports it. An import comes first.
func (c *handOverCheck) holder(o *plannedObject) (found *plannedObject) {
	key, _ := o.key()
	for _, other := range c.kept[key] {
		if other != o && (other.plan != o.plan || other.imported()) && sameObject(o, other) && (found == nil || other.imported()) {
			found = other
		}
	}
	return found
}

// follow finds who takes an object that leaves its state. It is false for a forgotten object that nobody takes.
func (c *handOverCheck) follow(o *plannedObject) bool {
	receiver := c.holder(o)
	if receiver == nil {
		return !o.does("forget")
	}
	c.matched[receiver] = true
	if o.does("forget") {
		c.report.HandOvers = append(c.report.HandOvers, HandOver{From: o.place(), To: receiver.place(), Applied: !receiver.imported()})
	} else {
		o.receiver = receiver
	}
	return true
}

// checkOwners reports an import of an object that another state goes on managing.
func (c *handOverCheck) checkOwners(o *plannedObject) {
	owner := c.holder(o)
	if c.matched[o] || owner == nil {
		return
	}
	c.matched[o] = true
	c.add(o, owner, Finding{Rule: "plan-two-owners", Level: Warning, Message: fmt.Sprintf(
		"Imported, but %s also manages the object, as %s, so an apply of either can change or destroy it. "+
			"In the root module that gives it up, replace its block with a removed block that says destroy = false.", owner.plan.name, owner.Address)})
}

// A suspicion is one reason to take an arrival for the stand-in of a forgotten object.
type suspicion struct {
	holds func(forgotten, arrival *plannedObject, l likeness) bool
	// evidence is empty where the arrival is known to be another object.
	evidence func(l likeness) string
}

// suspicions has the strongest first.
var suspicions = []suspicion{
	{
		func(_, a *plannedObject, l likeness) bool { return a.isNew && l.sameName },
		func(l likeness) string { return "the same " + l.name },
	}, {
		func(f, a *plannedObject, l likeness) bool { return a.isNew && !l.otherName() && f.Address == a.Address },
		func(likeness) string { return "the same address" },
	}, {
		func(f, a *plannedObject, l likeness) bool {
			return a.isNew && !l.otherName() && sameBlockName(f, a) && l.sameArguments
		},
		func(likeness) string { return "the same resource name and arguments" },
	}, {
		func(_, a *plannedObject, l likeness) bool { return a.isNew && l.sameArguments },
		func(likeness) string { return "the same arguments" },
	}, {
		func(f, a *plannedObject, _ likeness) bool {
			return f.Address == a.Address || a.imported() && sameBlockName(f, a)
		},
		func(likeness) string { return "" },
	},
}

func sameBlockName(a, b *plannedObject) bool {
	return a.address.Name == b.address.Name && a.address.Key == b.address.Key
}

// accuse reports the arrival that another plan has in place of a forgotten object, and whether there is one.
func (c *handOverCheck) accuse(forgotten *plannedObject, s suspicion) bool {
	compare := forgotten.likenessTo()
	var suspects []*plannedObject
	for _, a := range c.arrivalsLike(forgotten) {
		if a.plan != forgotten.plan && !c.matched[a] && s.holds(forgotten, a, compare(a)) {
			suspects = append(suspects, a)
		}
	}
	if len(suspects) == 0 {
		return false
	}
	arrival, giver := suspects[0], forgotten.plan.name
	evidence := s.evidence(compare(arrival))
	switch {
	case evidence == "":
		how := "Created with another name, or in another place, than"
		if arrival.imported() {
			how = "Imported, but it is a different object from"
		}
		c.matched[arrival] = true
		c.add(arrival, forgotten, Finding{Rule: "plan-other-object", Level: Warning, Message: fmt.Sprintf(
			"%s the %s that %s forgets, so nothing will manage that one. If it was meant to be handed over, import it by the id that it has there.", how, forgotten.Address, giver)})
	case len(suspects) > 1:
		c.add(forgotten, forgotten, Finding{Rule: "plan-created-again", Level: Error, Message: fmt.Sprintf(
			"Forgotten, and no plan imports it, but %s are created with %s. Write an import block for the one that stands for this object.", some(placesOf(suspects)), evidence)})
	default:
		c.matched[arrival] = true
		c.add(arrival, forgotten, Finding{Rule: "plan-created-again", Level: Error, Fix: importWithoutID(arrival), Message: fmt.Sprintf(
			"Created, but %s forgets %s, which has %s, and no plan imports that object. The apply would make a second one, or fail on a name that is taken. "+
				"Import it instead. To find its id, run terraform state show in the root module that forgets it.", giver, forgotten.Address, evidence)})
	}
	return true
}

// importWithoutID leaves the id for the reader to fill in, because an id is a value and can be a secret.
func importWithoutID(o *plannedObject) string {
	return fmt.Sprintf("import {\n  to = %s\n  id = \"<the object's import id>\"\n}\n", o.Address)
}
