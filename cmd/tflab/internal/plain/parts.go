package plain

import (
	"fmt"
	"io"
	"strings"

	"tflab/internal/view"
	"tflab/labs/demo"
	"tflab/labs/outcome"
)

// Parts writes the parts of a script or a slide.
func Parts(w io.Writer, parts []view.Part) {
	for _, part := range parts {
		switch p := part.(type) {
		case view.Gap:
			fmt.Fprintln(w)
		case view.Words:
			Wrap(w, "", string(p))
		case view.Edit:
			diff(w, p.Diff)
		case view.Command:
			fmt.Fprintln(w, "$", p)
		case view.Plan:
			changes(w, p.Run.Changes)
		case view.Effect:
			Wrap(w, "  ", string(p))
		case view.Summary:
			fmt.Fprintln(w, " ", p.Text)
		case view.Output:
			fmt.Fprintln(w, p.Text)
		case view.ExitCode:
			fmt.Fprintln(w, "  exit code", p)
		case view.Problem:
			problem(w, "  ", outcome.Problem(p))
		case view.Question:
			question(w, p)
		case view.Timelines:
			for _, t := range p {
				Timeline(w, t)
			}
		case view.World:
			world(w, p)
		case view.Checks:
			Verdict(w, p.Verdict)
		case view.Fault:
			fmt.Fprintln(w, "FAULT: this step did not do what its script expects.")
		}
	}
}

func diff(w io.Writer, d outcome.Diff) {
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

func changes(w io.Writer, changes []outcome.Change) {
	for _, c := range changes {
		fmt.Fprintf(w, "  %s %s\n", c.Action, c.Address)
		facts := append([]string{"code: " + c.Code, "state: " + c.State, "disk: " + c.Disk}, c.Notes...)
		Wrap(w, "    ", strings.Join(facts, "; "))
	}
}

func question(w io.Writer, q view.Question) {
	if q.Answer == "" {
		Wrap(w, "Question: ", q.Prompt)
	}
	for _, c := range q.Choices {
		switch q.Answer {
		case "":
			Wrap(w, "  "+c.ID+") ", c.Text)
		case c.ID:
			Wrap(w, "Answer: "+c.ID+") ", c.Text+"\n"+q.Why)
		}
	}
}

func world(w io.Writer, world view.World) {
	for _, row := range world.Rows {
		if row.Group() != "" {
			fmt.Fprint(w, "in ", row.Group(), ", ")
		}
		fmt.Fprintf(w, "code: %s | state: %s | disk: %s\n", cell(row.Code), cell(row.State), cell(row.Disk))
	}
	warnings(w, world.Ownership)
	if len(world.Modules) > 0 {
		Tree(w, world.Modules)
	}
}

func cell(c demo.Cell) string {
	switch {
	case c.Text == "":
		return "none"
	case c.Note == "":
		return c.Text
	}
	return c.Text + " (" + c.Note + ")"
}
