package present

import (
	"slices"
	"strings"

	"tflab/labs/internal/evidence"
	"tflab/labs/internal/safetext"
	"tflab/labs/outcome"
	"tflab/runner/engine"
)

// Problems explains diagnostics. Errors come first, and each place is reported once.
func Problems(e *engine.Engine, diagnostics []engine.Diagnostic) []outcome.Problem {
	var errs, warnings []outcome.Problem
	for _, d := range diagnostics {
		p := outcome.Problem{
			Warning: !d.Error, Summary: safetext.Line(d.Summary), Detail: safetext.Text(d.Detail),
			File: safetext.Line(d.File), Line: d.Line, Code: strings.TrimSpace(safetext.Text(d.Code)),
		}
		x := explain(d)
		p.Meaning = strings.NewReplacer("ENGINE", e.String(), "TF ", string(e.Name)+" ").Replace(x)
		p.NeedsInit, p.Routine = strings.HasSuffix(x, runInit), x == routineForget
		list := map[bool]*[]outcome.Problem{true: &errs, false: &warnings}[d.Error]
		repeat := slices.ContainsFunc(*list, func(q outcome.Problem) bool {
			return q == p || p.File != "" && q.File == p.File && q.Line == p.Line && q.Meaning != "" && q.Meaning == p.Meaning
		})
		if !repeat && !isPreamble(d, diagnostics) {
			*list = append(*list, p)
		}
	}
	return append(errs, warnings...)
}

// isPreamble spots the general error with which init opens, before the cause.
func isPreamble(d engine.Diagnostic, all []engine.Diagnostic) bool {
	return len(all) > 1 && strings.Contains(d.Summary, "encountered problems during initiali")
}

// explanation applies when a diagnostic has one of the summaries, and its code or context has the clue.
type explanation struct {
	summaries string // separated by "|"
	clue      string // all of its parts, separated by " & "
	meaning   string
}

func explain(d engine.Diagnostic) string {
	place := d.Context + " " + strings.Join(strings.Fields(d.Code), " ") + " " + d.Detail
	for _, x := range explanations {
		matches := slices.ContainsFunc(strings.Split(x.summaries, "|"), func(s string) bool { return strings.HasPrefix(d.Summary, s) })
		misses := slices.ContainsFunc(strings.Split(x.clue, " & "), func(part string) bool { return !evidence.Mentions(place, part) })
		if matches && !misses {
			return x.meaning
		}
	}
	return ""
}
