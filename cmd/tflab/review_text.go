package main

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/dustin/go-humanize/english"
	"github.com/mitchellh/go-wordwrap"

	"tflab/labs/review"
)

// The text is the same on a terminal and in a CI log: no colour, and a fixed width.
const reviewWidth = 80

func printPlanReview(w io.Writer, r *review.PlanReport) {
	for _, f := range r.Findings {
		printFinding(w, fmt.Sprintf("%s: %s [%s]", cmp.Or(f.Address, "plan"), f.Level, f.Rule), f)
	}
	byAction, refused := map[review.Action][]review.Change{}, false
	for _, c := range r.Changes {
		byAction[c.Action] = append(byAction[c.Action], c)
		if c.Allowed {
			fmt.Fprintf(w, "%s: allowed\n%s\n\n", c.Address, reviewParagraph(c.Message))
		} else if c.Action == review.Delete || c.Action == review.Replace {
			refused = true
		}
	}
	printChangeList(w, "Forgotten (dropped from state, and not destroyed):", byAction[review.Forget])
	printChangeList(w, "Moved:", byAction[review.Move])
	printChangeList(w, "Imported:", byAction[review.Import])
	printReviewNotes(w, r.Notes)

	var totals []string
	total := func(n int, verb string) {
		if n > 0 {
			totals = append(totals, fmt.Sprintf("%d to %s", n, verb))
		}
	}
	for _, action := range []review.Action{review.Delete, review.Replace, review.Forget, review.Move, review.Import} {
		total(len(byAction[action]), string(action))
	}
	total(r.Creates, "create")
	total(r.Updates, "update")
	fmt.Fprintf(w, "Plan: %s.\n", cmp.Or(strings.Join(totals, ", "), "no change to any resource"))
	if refused {
		fmt.Fprintln(w, "If you intend a delete or a replacement, name it with --allow 'ADDRESS'.")
	}
	printReviewVerdict(w, &r.Report)
}

func printChangeList(w io.Writer, title string, changes []review.Change) {
	if len(changes) == 0 {
		return
	}
	fmt.Fprintln(w, title)
	for _, c := range changes {
		line := c.Address
		if c.From != "" {
			line = c.From + " -> " + line
		}
		if c.Deposed != "" {
			line += " (deposed object " + c.Deposed + ")"
		}
		fmt.Fprintln(w, "    "+line)
	}
	fmt.Fprintln(w)
}

func printFinding(w io.Writer, heading string, f review.Finding) {
	fmt.Fprintf(w, "%s\n%s\n", heading, reviewParagraph(f.Message))
	if f.Fix != "" {
		fmt.Fprintf(w, "\n    %s\n\n", strings.ReplaceAll(strings.TrimSpace(f.Fix), "\n", "\n    "))
	}
	if f.Lab != "" {
		fmt.Fprintln(w, "    Lab: tflab lesson", f.Lab)
	}
	fmt.Fprintln(w)
}

func printReviewNotes(w io.Writer, notes []string) {
	for _, note := range notes {
		fmt.Fprintf(w, "%s\n\n", strings.TrimSpace(reviewParagraph("Note: "+note)))
	}
}

func printReviewVerdict(w io.Writer, r *review.Report) {
	verdict := "failed"
	if r.Passed() {
		verdict = "passed"
	}
	var counts []string
	for _, level := range []review.Level{review.Error, review.Warning} {
		if n := r.Count(level); n > 0 {
			counts = append(counts, english.Plural(n, string(level), ""))
		}
	}
	if n := r.Count(review.Info); n > 0 {
		counts = append(counts, fmt.Sprintf("%d info", n))
	}
	fmt.Fprintf(w, "Review %s: %s.\n", verdict, cmp.Or(strings.Join(counts, ", "), "no findings"))
}

func reviewParagraph(text string) string {
	const indent = "    "
	return indent + strings.ReplaceAll(wordwrap.WrapString(text, reviewWidth-uint(len(indent))), "\n", "\n"+indent)
}
