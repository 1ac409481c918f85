package present

import (
	"cmp"
	"fmt"
	"strings"

	"tflab/internal/classroom"
	"tflab/labs/outcome"
)

// Work words what a learner shows to an instructor. The plan has only addresses, actions and reasons, because its values come from state.
func Work(v *outcome.Verdict, diffs []outcome.Diff) (lines []classroom.Line) {
	add := func(kind classroom.LineKind, format string, args ...any) {
		lines = append(lines, classroom.Line{Kind: kind, Text: strings.ReplaceAll(fmt.Sprintf(format, args...), "\t", "  ")})
	}
	indented := func(text string) {
		if text != "" {
			add("", "  %s", strings.Join(strings.Fields(text), " "))
		}
	}

	// The first check is that the code plans at all, and the problems speak for it.
	ofTask := outcome.Verdict{Checks: v.Checks[1:]}
	if len(ofTask.Checks) > 0 {
		add(classroom.Heading, "Checks: %d of %d pass", len(ofTask.With(outcome.Pass)), len(ofTask.Checks))
	}
	for _, p := range v.Problems {
		add(classroom.Bad, "✗ Error: %s", p.Summary)
		if p.File != "" {
			indented(fmt.Sprintf("%s line %d: %s", p.File, p.Line, p.Code))
		}
		indented(cmp.Or(p.Meaning, p.Detail))
	}
	for _, c := range ofTask.With(outcome.Fail) {
		add(classroom.Bad, "✗ %s", c.Title)
		indented(c.Detail)
	}
	for _, note := range v.Notes {
		add("", "Note: %s", note)
	}

	plans := v.RootPlans
	if len(plans) == 0 {
		plans = []*outcome.Run{v.Plan}
	}
	for _, plan := range plans {
		if plan == nil || !plan.Planned {
			continue
		}
		heading := "Plan"
		if plan.Root != "" {
			heading += " of " + plan.Root
		}
		if len(plan.Changes) == 0 {
			heading += ": no changes"
		}
		add(classroom.Heading, "%s", heading)
		for _, c := range plan.Changes {
			text, kind := c.Action+" "+c.Address, classroom.LineKind("")
			if c.Destroys {
				text, kind = strings.ToUpper(c.Action)+" "+c.Address, classroom.Bad
			}
			if c.Why != "" {
				text += ", " + c.Why
			}
			add(kind, "%s %s", c.Symbol, text)
		}
	}

	if len(diffs) == 0 {
		add(classroom.CodeHeading, "Code: as the lab began")
	} else {
		add(classroom.CodeHeading, "Code: changes since the lab began")
	}
	for _, d := range diffs {
		add(classroom.File, "%s", diffTitle(d))
		for i, line := range d.Lines {
			switch sign, code := line[:1], line[1:]; {
			case strings.TrimSpace(code) == "": // a projector has few lines
			case sign == "+":
				add(classroom.Good, "+ %s", code)
			case sign == "-":
				add(classroom.Bad, "- %s", code)
			case sign == " ":
				add(classroom.Context, "  %s", code)
			default:
				if block := strings.SplitN(line, "@@", 3)[2]; block != "" || i > 0 {
					add(classroom.Context, " %s ⋯", block)
				}
			}
		}
	}
	return lines
}

func diffTitle(d outcome.Diff) string {
	switch {
	case d.From != "":
		return d.From + " is renamed " + d.Path
	case d.Created:
		return d.Path + " (new)"
	case d.Deleted:
		return d.Path + " (deleted)"
	}
	return d.Path
}
