package review

import (
	"fmt"
	"io"
	"slices"

	"tflab/internal/address"
)

// A loadedPlan is one plan under review.
type loadedPlan struct {
	*planFile
	name    string // empty when there is only one
	objects []*plannedObject
	// vanished holds the addresses whose objects the plan's refresh did not find.
	vanished []string
}

// A plannedObject is what a plan does to one managed object.
type plannedObject struct {
	resourceChange
	plan    *loadedPlan
	address address.Address
	// isNew is set if the plan only creates it, and not in place of one that vanished.
	isNew bool

	// For a delete, receiver is the same object in another plan, and rename is where it seems to have gone in this one.
	receiver *plannedObject
	rename   *rename
}

func (p *loadedPlan) load(r io.Reader) (err error) {
	if p.planFile, err = readPlan(r, maxPlanSize); err != nil {
		return err
	}
	vanished := map[string]bool{}
	for _, drift := range p.ResourceDrift {
		if !drift.unmanaged() && drift.steps() == "delete" {
			p.vanished, vanished[drift.Address] = append(p.vanished, drift.Address), true
		}
	}
	for _, rc := range p.ResourceChanges {
		if !rc.unmanaged() {
			isNew := rc.steps() == "create" && !vanished[rc.Address]
			p.objects = append(p.objects, &plannedObject{resourceChange: rc, plan: p, address: address.Of(rc.Address), isNew: isNew})
		}
	}
	p.ResourceChanges, p.ResourceDrift = nil, nil
	return nil
}

// failed says which plan an error is about.
func (p *loadedPlan) failed(err error) error {
	if p.name == "" {
		return err
	}
	return fmt.Errorf("%s: %w", p.name, err)
}

func (o *plannedObject) place() Place { return Place{o.plan.name, printable(o.Address)} }

func (o *plannedObject) does(action string) bool { return slices.Contains(o.Change.Actions, action) }

func (o *plannedObject) imported() bool { return o.Change.Importing != nil }

func placesOf(objects []*plannedObject) []string {
	var places []string
	for _, o := range objects {
		places = append(places, o.Address+" in "+o.plan.name)
	}
	return places
}
