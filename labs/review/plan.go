package review

import (
	"fmt"
	"io"
	"slices"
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
}

// PlanReport is the review of a plan.
type PlanReport struct {
	Report
	Changes []Change `json:"changes"`
	// Creates and Updates count the objects that are only created, or changed in place.
	Creates int `json:"creates"`
	Updates int `json:"updates"`
}

// Plan reviews the output of "terraform show -json PLAN". Each delete and replacement is a finding, unless
// an address in allow names it, its resource or a module around it. No attribute's value reaches the report.
func Plan(r io.Reader, allow []string) (*PlanReport, error) {
	allowed, err := parseAllowList(allow)
	if err != nil {
		return nil, err
	}
	plan, err := readPlan(r, maxPlanSize)
	if err != nil {
		return nil, err
	}
	report := &PlanReport{Report: newReport(), Changes: []Change{}}
	if plan.Errored {
		report.add(Finding{Rule: "plan-errored", Level: Error, Lab: "lifecycle-prevent-destroy",
			Message: "Planning failed part of the way, so this plan can't be applied and may leave changes out. Mend the error that the plan printed, and plan again."})
	} else if plan.Complete != nil && !*plan.Complete {
		report.note("The plan is incomplete: it was made with -target, or it defers changes. A later plan may do more.")
	}
	changes := slices.DeleteFunc(plan.ResourceChanges, func(rc resourceChange) bool { return rc.Mode == "data" || rc.Mode == "ephemeral" })
	renamed := likelyRenames(changes)
	for _, rc := range changes {
		if err := report.read(rc, allowed, renamed[rc.Type]); err != nil {
			return nil, err
		}
	}
	for _, a := range allowed {
		if !a.used {
			report.note("--allow %s matches no delete or replacement in this plan. Check its spelling, or drop it.", a.text)
		}
	}
	return report, nil
}

func (r *PlanReport) read(rc resourceChange, allowed allowList, renamedTo string) error {
	show := func(c Change) {
		c.Address, c.Deposed = printable(rc.Address), printable(rc.Deposed)
		c.From, c.Message = printable(c.From), printable(c.Message)
		r.Changes = append(r.Changes, c)
	}
	judge := func(c Change, lab string) {
		c.Allowed = allowed.covers(rc.Address)
		show(c)
		if !c.Allowed {
			r.add(Finding{Rule: "plan-" + string(c.Action), Level: Error, Address: rc.Address, Message: c.Message, Lab: lab})
		}
	}
	if rc.PreviousAddress != "" && rc.PreviousAddress != rc.Address {
		show(Change{Action: Move, From: rc.PreviousAddress, Message: "Moved from " + rc.PreviousAddress + "."})
	}
	if rc.Change.Importing != nil {
		show(Change{Action: Import, Message: "Imported: it exists already, and enters state."})
	}
	switch steps := rc.steps(); steps {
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
		message, lab := explainDelete(rc, renamedTo)
		judge(Change{Action: Delete, Message: message}, lab)
	case "delete-then-create", "create-then-delete":
		message, lab := explainReplace(rc)
		judge(Change{Action: Replace, Order: steps, Message: message}, lab)
	default:
		// To pass over it could let something destructive through.
		return fmt.Errorf("the plan has an action that tflab doesn't know, %q, for %q; try a newer tflab", steps, rc.Address)
	}
	return nil
}
