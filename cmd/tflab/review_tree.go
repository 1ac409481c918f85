package main

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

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
	fmt.Fprintf(w, "Read %s in %s", english.Plural(r.Files, "file", ""), english.Plural(r.Folders, "folder", ""))
	if r.Exempt > 0 {
		fmt.Fprintf(w, " (%d exempt, as examples or tests)", r.Exempt)
	}
	fmt.Fprintln(w, ".")
	if r.Silenced > 0 {
		fmt.Fprintf(w, "Comments silenced %s.\n", english.Plural(r.Silenced, "finding", ""))
	}
	if slices.ContainsFunc(r.Findings, func(f review.Finding) bool { return f.Lab != "" }) {
		fmt.Fprintln(w, `If the code is intentional, write "# tflab:ignore RULE" above the block.`)
	}
	printReviewVerdict(w, &r.Report)
}
