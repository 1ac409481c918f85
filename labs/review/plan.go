package review

import (
	"cmp"
	"fmt"
	"io"
)

// Action is what a plan does to an object.
type Action string

// The actions that a review shows.
const (
	Delete  Action = "delete"
	Replace Action = "replace"
	Forget  Action = "forget"
	Move    Action = "move"
	Import  Action = "import"
)

// Change is one thing that a plan's summary line hides. An object that is moved and replaced has two.
type Change struct {
	Action  Action `json:"action"`
	Address string `json:"address"`
	// Order is "delete-then-create" or "create-then-delete", for a replacement.
	Order string `json:"order,omitempty"`
	// From is the address before a move.
	From string `json:"from,omitempty"`
	// Deposed is the key of an old object that a failed replacement left behind.
	Deposed string `json:"deposed,omitempty"`
	// Allowed is set on a delete or a replacement that is no finding, because it was named.
	Allowed bool   `json:"allowed"`
	Message string `json:"message"`
	// Plan names the plan that makes the change, when several are reviewed together.
	Plan string `json:"plan,omitempty"`
}

// Place is an object's address in a plan. Plan is empty when there is only one.
type Place struct {
	Plan    string `json:"plan,omitempty"`
	Address string `json:"address"`
}

// HandOver is an object that one plan forgets, and another takes.
type HandOver struct {
	From Place `json:"from"`
	To   Place `json:"to"`
	// Applied is set if the receiver's state has the object already, so that its plan need not import it.
	Applied bool `json:"applied"`
}

// PlanReport is the review of a plan, or of several together.
type PlanReport struct {
	Report
	Changes []Change `json:"changes"`
	// Creates and Updates count the objects that are only created, or changed in place.
	Creates int `json:"creates"`
	Updates int `json:"updates"`
	// Vanished holds the objects that were in state, and have been deleted outside Terraform.
	Vanished  []Place    `json:"vanished,omitempty"`
	HandOvers []HandOver `json:"hand_overs,omitempty"`
}

// PlanInput is the output of "terraform show -json PLAN", and the name by which a report calls it.
type PlanInput struct {
	Name string
	JSON io.Reader
}

// Plan reviews the output of "terraform show -json PLAN". Each delete and replacement is a finding, unless
// an address in allow names it, its resource or a module around it. No attribute's value reaches the report.
func Plan(r io.Reader, allow []string) (*PlanReport, error) {
	return Plans([]PlanInput{{JSON: r}}, allow)
}

// Plans reviews each plan as Plan does. Given several, it also checks the objects that pass between their states.
func Plans(inputs []PlanInput, allow []string) (*PlanReport, error) {
	allowed, err := parseAllowList(allow)
	if err != nil {
		return nil, err
	}
	several := len(inputs) > 1
	var plans []*loadedPlan
	for _, input := range inputs {
		plan := &loadedPlan{}
		if several {
			plan.name = printable(input.Name)
		}
		if err := plan.load(input.JSON); err != nil {
			return nil, plan.failed(err)
		}
		plans = append(plans, plan)
	}
	report := &PlanReport{Report: newReport(), Changes: []Change{}}
	scope := "this plan"
	if several {
		scope = "these plans"
		report.checkHandOvers(plans, allowed)
	}
	for _, plan := range plans {
		if err := report.readPlan(plan, allowed); err != nil {
			return nil, plan.failed(err)
		}
	}
	for _, a := range allowed {
		if !a.used {
			report.note("--allow %s matches no delete or replacement in %s. Check its spelling, or drop it.", a.text, scope)
		}
	}
	return report, nil
}

func (r *PlanReport) readPlan(plan *loadedPlan, allowed allowList) error {
	if plan.Errored {
		r.add(Finding{Rule: "plan-errored", Level: Error, Lab: "lifecycle-prevent-destroy", Plan: plan.name,
			Message: "Planning failed part of the way, so this plan can't be applied and may leave changes out. Mend the error that the plan printed, and plan again."})
	} else if plan.Complete != nil && !*plan.Complete {
		r.note("%s is incomplete: it was made with -target, or it defers changes. A later plan may do more.", cmp.Or(plan.name, "The plan"))
	}
	for _, lost := range plan.vanished {
		r.Vanished = append(r.Vanished, Place{plan.name, printable(lost)})
	}
	findRenames(plan)
	for _, o := range plan.objects {
		if err := r.readObject(o, allowed); err != nil {
			return err
		}
	}
	return nil
}

func (r *PlanReport) readObject(o *plannedObject, allowed allowList) error {
	show := func(c Change) {
		c.Plan, c.Address, c.Deposed = o.plan.name, printable(o.Address), printable(o.Deposed)
		c.From, c.Message = printable(c.From), printable(c.Message)
		r.Changes = append(r.Changes, c)
	}
	judge := func(c Change, f Finding) {
		c.Allowed, c.Message = allowed.covers(o.Address), f.Message
		show(c)
		if !c.Allowed {
			f.Rule, f.Level, f.Plan, f.Address = "plan-"+string(c.Action), Error, o.plan.name, o.Address
			r.add(f)
		}
	}
	if o.PreviousAddress != "" && o.PreviousAddress != o.Address {
		show(Change{Action: Move, From: o.PreviousAddress, Message: "Moved from " + o.PreviousAddress + "."})
	}
	if o.imported() {
		show(Change{Action: Import, Message: "Imported: it exists already, and enters state."})
	}
	switch steps := o.steps(); steps {
	case "no-op", "read":
	case "create":
		r.Creates++
	case "update":
		r.Updates++
	case "forget":
		show(Change{Action: Forget, Message: "Forgotten: it leaves state, and goes on existing."})
	case "forget-then-create", "create-then-forget":
		r.Creates++
		show(Change{Action: Forget, Message: "Forgotten: it leaves state and goes on existing, and a new object takes its address."})
	case "delete":
		judge(Change{Action: Delete}, explainDelete(o))
	case "delete-then-create", "create-then-delete":
		message, lab := explainReplace(o.resourceChange)
		judge(Change{Action: Replace, Order: steps}, Finding{Message: message, Lab: lab})
	default:
		// To pass over it could let something destructive through.
		return fmt.Errorf("the plan has an action that tflab doesn't know, %q, for %q; try a newer tflab", steps, o.Address)
	}
	return nil
}
