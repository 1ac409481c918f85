package present

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tflab/internal/problem"
	"tflab/labs/internal/facts"
	"tflab/labs/internal/safetext"
	"tflab/labs/outcome"
	"tflab/runner/engine"
)

// Problems puts problems in words, and says what each means. Each place is reported once.
func Problems(e *engine.Engine, problems []facts.Problem) []outcome.Problem {
	var out []outcome.Problem
	var explained []facts.Problem
	for _, p := range problems {
		worded, x := Problem(e, p), explain(e, p)
		samePlace := func(q facts.Problem) bool {
			sameLine := p.File != "" && q.File == p.File && q.Line == p.Line
			return sameLine && q.Error == p.Error && explain(e, q) == x && (!x.needsDetail || q.Detail == p.Detail)
		}
		if slices.Contains(out, worded) || slices.ContainsFunc(explained, samePlace) {
			continue
		}
		out = append(out, worded)
		if x != nil {
			explained = append(explained, p)
		}
	}
	return out
}

// Problem puts one problem in words.
func Problem(e *engine.Engine, p facts.Problem) outcome.Problem {
	x := cmp.Or(explain(e, p), &explanation{})
	var providers []string
	for _, provider := range e.Providers {
		providers = append(providers, provider.Name)
	}
	fill := strings.NewReplacer(
		"TERRAFORM", e.Name.Title(), "ENGINE", e.String(), "PROVIDERS", strings.Join(providers, " and "),
		"SUBJECT", fmt.Sprintf("%q", p.Subject), "NAME", "`"+safetext.Line(p.Subject)+"`",
		"COMMAND", "`"+CommandIn(e, p.Root, strings.Fields(x.command))+"`",
	)
	out := outcome.Problem{
		Warning: !p.Error, Kind: string(p.Kind), Summary: safetext.Line(cmp.Or(p.Summary, fill.Replace(x.summary))),
		Detail: safetext.Text(p.Detail), File: safetext.Line(p.File), Line: p.Line, Code: strings.TrimSpace(safetext.Text(p.Code)),
		Meaning: fill.Replace(x.meaning), NamesEngineCommand: x.command != "", NeedsDetail: x.needsDetail,
		NeedsInit: p.Kind.NeedsInit(), Routine: p.Kind == problem.Forgetting,
	}
	if out.Root = safetext.Line(p.Root.Name()); out.Root != "" && p.File == "" {
		out.Summary += " (in " + out.Root + ")"
	}
	if p.Kind == problem.Unreadable {
		out.Meaning, out.Detail = out.Detail, "" // its detail is tflab's own remedy
	}
	return out
}

// Line puts a problem in one line, as a check's detail or as an error.
func Line(p outcome.Problem) string {
	text := p.Summary + "."
	if p.File != "" {
		text = fmt.Sprintf("%s line %d: %s", p.File, p.Line, text)
	}
	if p.Detail != "" && (p.Meaning == "" || p.NeedsDetail) {
		text += " " + safetext.Line(p.Detail)
	}
	return strings.TrimSpace(text + " " + p.Meaning)
}

var unreadWords = map[facts.WhyUnread]string{
	facts.OnlyForOpenTofu:     "only OpenTofu reads .tofu files. Rename it to end in .tf",
	facts.AmongGeneratedFiles: "only the root module and the modules that it calls are read. Move it into one of them",
	facts.InUncalledFolder:    "no module block calls its folder",
	facts.NotAutoLoaded:       "variables are loaded only from terraform.tfvars and *.auto.tfvars. Rename it",
	facts.OutsideRoots:        "in this lab each root module has a folder of its own. Move it into one of them",
	facts.Hidden:              "its name starts with a dot. Rename it",
	facts.WrongExtension:      "its name doesn't end in .tf, so what it declares counts as deleted. Rename it",
}

// Unread says why Terraform passes over each file.
func Unread(files []facts.UnreadFile) []string {
	var notes []string
	for _, file := range files {
		notes = append(notes, safetext.Line(fmt.Sprintf("%s is not read: %s.", file.Name, unreadWords[file.Why])))
	}
	return notes
}
