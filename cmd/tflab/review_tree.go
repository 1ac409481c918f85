package main

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mitchellh/go-wordwrap"

	"tflab/labs/review"
)

func printTreeReview(w io.Writer, dir string, r *review.TreeReport) {
	for _, f := range r.Findings {
		// From the current folder, so that an editor or a CI system can open it.
		place := filepath.Join(dir, filepath.FromSlash(f.File))
		if f.Line > 0 {
			place += fmt.Sprintf(":%d", f.Line)
		}
		printFinding(w, strings.TrimSpace(fmt.Sprintf("%s: %s [%s] %s", place, f.Level, f.Rule, f.Address)), f)
	}
	printReviewNotes(w, r.Notes)
	for _, sentences := range r.Summary() {
		fmt.Fprintln(w, wordwrap.WrapString(sentences, reviewWidth))
	}
	if slices.ContainsFunc(r.Findings, review.Finding.Silenceable) {
		fmt.Fprintln(w, `If the code is intentional, write "# tflab:ignore RULE" above the block.`)
	}
	fmt.Fprintln(w, r.Verdict())
}
