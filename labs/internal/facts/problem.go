package facts

import (
	"slices"

	"github.com/hashicorp/hcl/v2"

	"tflab/internal/problem"
	"tflab/runner/engine"
)

// Problem is an error or a warning. One that tflab found itself has a kind and a place, but no summary.
// Its file is relative to the workspace.
type Problem struct {
	Root Root
	engine.Diagnostic
	Cause Cause
	// Subject is the name that the cause, or one of tflab's own problems, is about.
	Subject string
}

// ProblemAt is an error that tflab found in the default root. The place may be zero.
func ProblemAt(at hcl.Range, kind problem.Kind, subject string) Problem {
	return Problem{
		Root: DefaultRoot, Subject: subject,
		Diagnostic: engine.Diagnostic{Error: true, Kind: kind, File: at.Filename, Line: at.Start.Line},
	}
}

// Claim marks problems as this root's.
func (r Root) Claim(problems []Problem) []Problem {
	for i := range problems {
		problems[i].Root = r
	}
	return problems
}

// Problems lists the run's errors, and then its warnings.
func (r *Run) Problems() []Problem {
	var errs, warnings []Problem
	causes := newCauseFinder(r)
	for _, d := range r.Diagnostics {
		p := Problem{Root: r.Before.Root, Diagnostic: d}
		p.Cause, p.Subject = causes.find(p)
		if _, isFile := r.Before.Workspace[p.Root.Path(d.File)]; isFile {
			p.File = p.Root.Path(d.File)
		}
		switch {
		case d.Kind == problem.InitPreamble && len(r.Diagnostics) > 1: // the cause follows it
		case d.Error:
			errs = append(errs, p)
		default:
			warnings = append(warnings, p)
		}
	}
	return append(errs, warnings...)
}

// FailedAs reports whether one of the run's errors is of a kind that accept takes.
func (r *Run) FailedAs(accept func(problem.Kind) bool) bool {
	return slices.ContainsFunc(r.Errors(), func(d engine.Diagnostic) bool { return accept(d.Kind) })
}

// UnreadFile looks like code, but Terraform passes over it without a word.
type UnreadFile struct {
	Name string
	Why  WhyUnread
}

// WhyUnread is the reason that Terraform doesn't read a file.
type WhyUnread int

// The reasons.
const (
	OnlyForOpenTofu WhyUnread = iota + 1
	AmongGeneratedFiles
	InUncalledFolder
	NotAutoLoaded
	Hidden
	WrongExtension
	OutsideRoots
)
