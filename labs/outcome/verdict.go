// Package outcome holds what tflab found, ready to show. None of its text can steer a terminal.
package outcome

import "slices"

// Status is how a check stands.
type Status string

// The statuses. Pending appears only while a grade is still running.
const (
	Pass    Status = "pass"
	Fail    Status = "fail"
	Skipped Status = "skipped"
	Pending Status = "pending"
)

// Check is the verdict on one of a lab's checks.
type Check struct {
	ID, Title string
	Status    Status
	Detail    string
	// Probes names the what-ifs behind the verdict.
	Probes []string
	// NamesEngineCommand is set when Detail tells the learner to run Terraform.
	NamesEngineCommand bool
	// GoBackTo is the snapshot from just before the step that made the check fail, or 0 if no one step did.
	GoBackTo int
}

// Verdict is one grade of a workspace.
type Verdict struct {
	Lab    string
	Passed bool
	Checks []Check
	// Plan is nil until it is known, and when Problems kept the engine from running.
	Plan *Run
	// RootPlans has the plan of each root, in a lab that names its roots. Plan is then the first.
	RootPlans []*Run
	// Problems is what stops the workspace from being planned.
	Problems []Problem
	// Ownership warns of each object that several states hold, or none.
	Ownership []string
	// Notes point out what may surprise, such as a file that the engine doesn't read.
	Notes     []string
	Inventory []Item
	Modules   []Module
	// Deferred is set when a check that applies was left for an explicit grade.
	Deferred bool
}

// With lists the checks that have a status.
func (v *Verdict) With(status Status) []Check {
	return slices.DeleteFunc(slices.Clone(v.Checks), func(c Check) bool { return c.Status != status })
}

// Problem is an error or a warning: the engine's own words, or tflab's, and what they mean here.
type Problem struct {
	Warning         bool
	Summary, Detail string
	File            string
	Line            int
	Code            string
	// Root is the root module's folder. It is empty for the workspace's own.
	Root string
	// Meaning is empty for a message that tflab doesn't know.
	Meaning string
	// NeedsInit marks an error that init mends. Routine marks a warning that only repeats the plan.
	NeedsInit, Routine bool
	// Kind is the same on every engine. docs/problems.md lists the kinds.
	Kind string
	// NamesEngineCommand is set when Meaning tells the learner to run Terraform.
	NamesEngineCommand bool
	// NeedsDetail is set when Meaning adds to Detail, and can't be shown in its place.
	NeedsDetail bool
}

// Item is one thing, and which of code, state and disk know of it.
type Item struct {
	// Address is empty for a file that nothing manages.
	Address string
	// Code is "declared", "removed", "key gone" or empty.
	Code    string
	InState bool
	File    string
	OnDisk  bool
	// InRemovedBlock is set when a removed block names it.
	InRemovedBlock bool
	// Root is the root module's folder. It is empty for the workspace's own.
	Root string
	// AlsoIn names the other roots whose state holds the same object, and Unowned marks one that has left every state.
	AlsoIn  string
	Unowned bool
}

// Module is one line of a module tree, which is listed depth first.
type Module struct {
	// Name is "module.x", or "root".
	Name, Source string
	Depth        int
	Resources    []string
	// Flag points out a provider block in a child, or a module that is not installed.
	Flag string
	// FromRegistry is set when Source shows a version, and not a folder.
	FromRegistry bool
}

// Mark is the verdict on an answer.
type Mark struct {
	Right bool
	// Chosen and Correct are choice ids. Each has its explanation.
	Chosen, Correct       string
	WhyChosen, WhyCorrect string
	// Scene is the run that a prediction was marked against.
	Scene *Playback
	// Next is the id of the question to try next. It is set after a wrong answer to one that has, or is, an alternate.
	Next string
}

// Hint is the Nth of Of hints for a check.
type Hint struct {
	Check Check
	// Texts are the hints so far, in Markdown, the newest last.
	Texts []string
	Of    int
	// NamesEngineCommand is set when the check's detail, or the newest hint, tells the learner to run Terraform.
	NamesEngineCommand bool
}
