package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"
	"github.com/mitchellh/go-wordwrap"

	"tflab/cmd/tflab/internal/reviewformat"
	"tflab/labs/review"
)

func printPlanReview(w io.Writer, r *review.PlanReport, plans int) {
	for _, f := range reviewformat.EachFixOnce(r.Findings) {
		printFinding(w, fmt.Sprintf("%s: %s [%s]", inPlan(f.Plan, cmp.Or(f.Address, "plan")), f.Level, f.Rule), f)
	}
	for _, c := range r.Changes {
		if c.Allowed {
			fmt.Fprintf(w, "%s: allowed\n%s\n\n", inPlan(c.Plan, c.Address), reviewParagraph(c.Message))
		}
	}
	for _, list := range planLists(r) {
		fmt.Fprintf(w, "%s:\n    %s\n\n", list.Title, strings.Join(list.Items, "\n    "))
	}
	printReviewNotes(w, r.Notes)
	summary := planSummary(r, plans)
	fmt.Fprintln(w, summary[0]) // on one line, for those who search a log for it
	for _, sentence := range summary[1:] {
		fmt.Fprintln(w, wordwrap.WrapString(sentence, reviewWidth))
	}
	fmt.Fprintln(w, r.Verdict())
}

func planDocument(r *review.PlanReport, plans int) reviewformat.Document {
	lists := planLists(r)
	if allowed := changeLines(r, func(c review.Change) bool { return c.Allowed }); len(allowed) > 0 {
		lists = slices.Insert(lists, 0, reviewformat.List{Title: "Deleted or replaced, and allowed", Items: allowed})
	}
	return reviewformat.Document{Report: r.Report, Lists: lists, Summary: planSummary(r, plans)}
}

// inPlan says which plan an address is in, if there are several.
func inPlan(plan, address string) string {
	if plan == "" {
		return address
	}
	return plan + ": " + address
}

func changeLines(r *review.PlanReport, wanted func(review.Change) bool) (lines []string) {
	for _, c := range r.Changes {
		if !wanted(c) {
			continue
		}
		line := c.Address
		if c.From != "" {
			line = c.From + " -> " + line
		}
		if c.Deposed != "" {
			line += " (deposed object " + c.Deposed + ")"
		}
		lines = append(lines, inPlan(c.Plan, line))
	}
	return lines
}

// planLists gives what is no finding. The two halves of a hand-over are listed together, and not again on their own.
func planLists(r *review.PlanReport) []reviewformat.List {
	var vanished, handedOver []string
	for _, place := range r.Vanished {
		vanished = append(vanished, inPlan(place.Plan, place.Address))
	}
	matched := map[review.Place]bool{}
	for _, h := range r.HandOvers {
		line := inPlan(h.From.Plan, h.From.Address) + " -> " + inPlan(h.To.Plan, h.To.Address)
		if h.Applied {
			line += " (already in its state)"
		}
		handedOver, matched[h.From], matched[h.To] = append(handedOver, line), true, true
	}
	lines := func(action review.Action) []string {
		return changeLines(r, func(c review.Change) bool {
			return c.Action == action && (action == review.Move || !matched[review.Place{Plan: c.Plan, Address: c.Address}])
		})
	}
	return slices.DeleteFunc([]reviewformat.List{
		{Title: "Deleted outside Terraform (in state, but no longer found)", Items: vanished},
		{Title: "Handed over (forgotten by one plan, and imported by another)", Items: handedOver},
		{Title: "Forgotten (dropped from state, and not destroyed)", Items: lines(review.Forget)},
		{Title: "Moved", Items: lines(review.Move)},
		{Title: "Imported", Items: lines(review.Import)},
	}, func(list reviewformat.List) bool { return len(list.Items) == 0 })
}

// planSummary gives the totals, and then any advice.
func planSummary(r *review.PlanReport, plans int) []string {
	counts, refused := map[review.Action]int{"create": r.Creates, "update": r.Updates}, false
	for _, c := range r.Changes {
		counts[c.Action]++
		refused = refused || !c.Allowed && (c.Action == review.Delete || c.Action == review.Replace)
	}
	var totals []string
	for _, action := range []review.Action{review.Delete, review.Replace, review.Forget, review.Move, review.Import, "create", "update"} {
		if counts[action] > 0 {
			totals = append(totals, fmt.Sprintf("%d to %s", counts[action], action))
		}
	}
	subject := "Plan"
	if plans > 1 {
		subject = fmt.Sprintf("%d plans", plans)
	}
	summary := []string{fmt.Sprintf("%s: %s.", subject, cmp.Or(strings.Join(totals, ", "), "no change to any resource"))}
	if n := len(r.Vanished); n > 0 {
		summary = append(summary, fmt.Sprintf("%s deleted outside Terraform. An apply creates a new one wherever the code still declares it, so find out why first.",
			english.Plural(n, "object was", "objects were")))
	}
	if plans == 1 && counts[review.Forget] > 0 {
		summary = append(summary, "To check that another state imports what is forgotten, add its plan with a second --plan.")
	}
	if refused {
		summary = append(summary, "If you intend a delete or a replacement, name it with --allow 'ADDRESS'.")
	}
	if slices.ContainsFunc(r.Findings, func(f review.Finding) bool { return f.Rule == "plan-created-again" }) {
		summary = append(summary, "If you intend to create a second object, name it with --allow 'ADDRESS'.")
	}
	return summary
}
