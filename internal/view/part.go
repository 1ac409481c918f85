// Package view decides which parts of a played script or a slide are shown, and in which order.
// The TUI and the plain commands each draw the parts in their own way.
package view

import (
	"tflab/labs/course"
	"tflab/labs/demo"
	"tflab/labs/outcome"
)

// Part is one thing to draw.
type Part interface{ part() }

// The parts of a script.
type (
	// Gap is a blank line.
	Gap struct{}
	// Words is Markdown.
	Words string
	// Edit is the change to one file. Brief leaves out the unchanged lines that don't show where it is.
	Edit struct {
		outcome.Diff
		Brief bool
	}
	// Command is a command as a person would type it.
	Command string
	// Plan is a run's changes, with or without their notes.
	Plan struct {
		Heading string
		Run     *outcome.Run
		Notes   bool
	}
	// Effect is something that an apply did besides its changes.
	Effect string
	// Summary is Terraform's closing line. A minor one stands for the whole result of an earlier command.
	Summary struct {
		Text  string
		Minor bool
	}
	// Output is Terraform's own text. Minor is set for an earlier command's, and Applied for that of an apply.
	Output struct {
		Text           string
		Minor, Applied bool
	}
	// ExitCode is shown for a command that exited with more than 0, and gave no error.
	ExitCode int
	// Problem is an error or a warning. Every field that is set is shown.
	Problem outcome.Problem
)

// The further parts of a slide.
type (
	// Title is the title of the lab that a slide opens.
	Title string
	// Question is open while Answer is empty. Then Answer is the right choice, and Why explains it.
	Question struct {
		*course.Question
		Answer, Why string
	}
	// Code is the code behind timelines that are shown side by side. CodeOf makes it.
	Code []Listing
	// Timelines are applies to show side by side.
	Timelines []*outcome.Timeline
	// World is code, state and disk, with the module tree if that has changed.
	World struct {
		Rows    []demo.Row
		Modules []outcome.Module
		// Ownership is as in outcome.Verdict.
		Ownership []string
	}
	// Checks is a verdict.
	Checks struct{ *outcome.Verdict }
	// Fault says how a step departed from its script.
	Fault struct{ *course.Fault }
)

func (Gap) part()       {}
func (Words) part()     {}
func (Edit) part()      {}
func (Command) part()   {}
func (Plan) part()      {}
func (Effect) part()    {}
func (Summary) part()   {}
func (Output) part()    {}
func (ExitCode) part()  {}
func (Problem) part()   {}
func (Title) part()     {}
func (Question) part()  {}
func (Code) part()      {}
func (Timelines) part() {}
func (World) part()     {}
func (Checks) part()    {}
func (Fault) part()     {}
