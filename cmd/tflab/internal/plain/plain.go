// Package plain writes outcomes as text, with every status in words: for scripts, logs and screen readers.
package plain

import (
	"fmt"
	"io"
	"strings"

	"github.com/mitchellh/go-wordwrap"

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

// Verdict writes each check, with the engine's own message under a failed plan.
func Verdict(w io.Writer, v *outcome.Verdict) {
	for i, c := range v.Checks {
		fmt.Fprintf(w, "%-7s %s\n", map[outcome.Status]string{outcome.Pass: "pass", outcome.Fail: "FAIL", outcome.Skipped: "skipped"}[c.Status], c.Title)
		switch {
		case i == 0:
			for _, p := range v.Problems {
				Problem(w, "        ", p)
			}
			for _, note := range v.Notes {
				Wrap(w, "        Note: ", note)
			}
		case c.Detail != "":
			Wrap(w, "        ", c.Detail)
		}
	}
}

// Problem writes the engine's message, then what it means.
func Problem(w io.Writer, indent string, p outcome.Problem) {
	Wrap(w, indent+map[bool]string{false: "Error: ", true: "Warning: "}[p.Warning], p.Summary)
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

// Playback writes a script's words, edits, commands and results.
func Playback(w io.Writer, p *outcome.Playback) {
	for _, beat := range p.Beats {
		if beat.Say != "" {
			Wrap(w, "", beat.Say)
		}
		for _, d := range beat.Diffs {
			Diff(w, d)
		}
		if beat.Command != "" {
			fmt.Fprintln(w, "$", beat.Command)
		}
		if beat.Run != nil {
			Run(w, beat.Run)
		}
		fmt.Fprintln(w)
	}
}

// Diff writes one file's change as a unified diff.
func Diff(w io.Writer, d outcome.Diff) {
	from, to := "a/"+d.Path, "b/"+d.Path
	switch {
	case d.From != "":
		fmt.Fprintf(w, "rename %s to %s\n", d.From, d.Path)
		return
	case d.Created:
		from = "/dev/null"
	case d.Deleted:
		to = "/dev/null"
	}
	fmt.Fprintf(w, "--- %s\n+++ %s\n%s\n", from, to, strings.Join(d.Lines, "\n"))
}

// Run writes a plan a change at a time, or another command's own output.
func Run(w io.Writer, r *outcome.Run) {
	if !r.OK && !r.Failed() {
		defer fmt.Fprintln(w, "  exit code", r.ExitCode)
	}
	if !r.Planned && !r.Failed() {
		fmt.Fprintln(w, strings.TrimSpace(r.Output))
		return
	}
	for _, c := range r.Changes {
		fmt.Fprintf(w, "  %s %s\n", c.Action, c.Address)
		Wrap(w, "    ", strings.Join(append([]string{"code: " + c.Code, "state: " + c.State, "disk: " + c.Disk}, c.Notes...), "; "))
	}
	for _, effect := range r.Effects {
		Wrap(w, "  ", effect)
	}
	if r.Summary != "" {
		fmt.Fprintln(w, " ", r.Summary)
	}
	for _, p := range r.Problems {
		if !p.Routine {
			Problem(w, "  ", p)
		}
	}
}

// Timeline writes an apply's events in order.
func Timeline(w io.Writer, t *outcome.Timeline) {
	fmt.Fprintf(w, "%s:\n  %s\n\n", t.Title, strings.Join(t.Narrate(), "\n  "))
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
	Wrap(w, "Question: ", q.Prompt)
	for _, c := range q.Choices {
		Wrap(w, "  "+c.ID+") ", c.Text)
	}
	fmt.Fprintf(w, "Answer with: tflab answer %s %s CHOICE\n\n", id, q.ID)
}
