package main

import (
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/mitchellh/go-wordwrap"

	"tflab/labs/review"
)

// The text is the same on a terminal and in a CI log: no colour, and a fixed width.
const reviewWidth = 80

var lineWithText = regexp.MustCompile(`.+`)

func printFinding(w io.Writer, heading string, f review.Finding) {
	fmt.Fprintf(w, "%s\n%s\n", heading, reviewParagraph(f.Message))
	if f.Fix != "" {
		fmt.Fprintf(w, "    Fix:\n%s\n", lineWithText.ReplaceAllString(strings.TrimSpace(f.Fix), "      $0"))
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

func reviewParagraph(text string) string {
	const indent = "    "
	return indent + strings.ReplaceAll(wordwrap.WrapString(text, reviewWidth-uint(len(indent))), "\n", "\n"+indent)
}
