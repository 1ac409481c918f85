// Package plain writes outcomes as text, with every status in words: for scripts, logs and screen readers.
package plain

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/mitchellh/go-wordwrap"

	"tflab/internal/suggest"
	"tflab/internal/view"
	"tflab/labs/course"
	"tflab/labs/outcome"
)

const width = 79

// Wrap writes a paragraph, with first before its first line and as many spaces before the others.
func Wrap(w io.Writer, first, text string) {
	indent := strings.Repeat(" ", len([]rune(first)))
	wrapped := wordwrap.WrapString(text, uint(width-len(indent)))
	fmt.Fprintln(w, first+strings.ReplaceAll(wrapped, "\n", "\n"+indent))
}

var statusWords = map[outcome.Status]string{outcome.Pass: "pass", outcome.Fail: "FAIL", outcome.Skipped: "skipped"}

// Verdict writes each check, with the engine's own message under a failed plan.
func Verdict(w io.Writer, v *outcome.Verdict) {
	for i, c := range v.Checks {
		fmt.Fprintf(w, "%-7s %s\n", statusWords[c.Status], c.Title)
		switch {
		case i == 0:
			for _, p := range v.Problems {
				problem(w, "        ", p)
			}
			for _, note := range v.Notes {
				Wrap(w, "        Note: ", note)
			}
		case c.Detail != "":
			Wrap(w, "        ", c.Detail)
		}
		GoBack(w, "        ", v.Lab, c)
	}
	warnings(w, v.Ownership)
}

func warnings(w io.Writer, all []string) {
	for _, warning := range all {
		Wrap(w, "Warning: ", warning)
	}
}

// GoBack writes the command that takes back the step which made a check fail, if one step did.
func GoBack(w io.Writer, indent, lab string, c outcome.Check) {
	if c.Status == outcome.Fail && c.GoBackTo != 0 {
		restore := suggest.Tflab("restore", lab, strconv.Itoa(c.GoBackTo))
		fmt.Fprintf(w, "%s`%s` goes back to just before that step.\n", indent, restore)
	}
}

// problem writes Terraform's message, then what it means.
func problem(w io.Writer, indent string, p outcome.Problem) {
	severity := "Error: "
	if p.Warning {
		severity = "Warning: "
	}
	Wrap(w, indent+severity, p.Summary)
	if p.File != "" {
		fmt.Fprintln(w, strings.TrimSuffix(fmt.Sprintf("%s  %s line %d: %s", indent, p.File, p.Line, p.Code), ": "))
	}
	if p.Detail != "" {
		Wrap(w, indent+"  ", strings.Join(strings.Fields(p.Detail), " "))
	}
	if p.Meaning != "" {
		Wrap(w, indent+"  What it means: ", p.Meaning)
	}
}

// Timeline writes the code that an apply ran, and then its events in order.
func Timeline(w io.Writer, t *outcome.Timeline) {
	fmt.Fprintf(w, "%s:\n", t.Title)
	for _, block := range t.Code {
		fmt.Fprintf(w, "\n```terraform\n%s\n```\n\n", strings.Join(block.Lines, "\n"))
	}
	fmt.Fprintf(w, "  %s\n\n", strings.Join(t.Narrate(), "\n  "))
}

// Tree writes a module tree.
func Tree(w io.Writer, modules []outcome.Module) {
	for _, line := range outcome.DrawTree(modules) {
		text := line.Branches + line.Name
		if m := line.Module; m != nil && m.Source != "" {
			text += "  (" + strings.TrimSuffix(m.Source+", "+m.Flag, ", ") + ")"
		}
		fmt.Fprintln(w, text)
	}
	fmt.Fprintln(w)
}

// Question writes a question, and the command that answers it. id is its lab's or its track's.
func Question(w io.Writer, id string, q course.Question) {
	question(w, view.Question{Question: &q})
	fmt.Fprintf(w, "Answer with: %s\n\n", suggest.Tflab("answer", id, q.ID, "CHOICE"))
}
