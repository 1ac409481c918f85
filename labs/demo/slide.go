// Package demo plays labs for a room, a step at a time, in scratch workspaces that can go back.
package demo

import (
	"tflab/labs/course"
	"tflab/labs/outcome"
)

// Step is what is known of a step before it is played.
type Step struct {
	// Lab is nil for a slide of a talk's own.
	Lab *course.Lab
	// Next is the lab that a slide of a talk's own sends the room to. It may be nil.
	Next *course.Lab
	// Name is what a talk file calls the step, such as "mistake.deleted/apply".
	Name string
	// Act names the script that the step belongs to, such as "Mistake: Delete the block". It may be empty.
	Act   string
	Title string
	// Command is set if the step runs one.
	Command string
	// Opens is set on a lab's first step, and on a slide of a talk's own.
	Opens bool
}

// Slide is a step as it went. It holds no path of this machine. Its parts are shown in this order.
type Slide struct {
	Step
	// Contrast is how a solution's edit differs from the mistake before it. It is set only if the two have much in common.
	Contrast []outcome.Diff
	// Beats are words, edits and commands.
	Beats    []outcome.Beat
	Question *course.Question
	// Answer is a choice of Question, and Why explains it.
	Answer, Why string
	Timelines   []*outcome.Timeline
	World       []Row
	// Modules is set beside World, where the tree is news.
	Modules []outcome.Module
	// Ownership warns of each object of World that several states hold, or none.
	Ownership []string
	Verdict   *outcome.Verdict
	Backdrop  Backdrop
	// Notes are for the speaker alone.
	Notes []string
	// Fault says how the step departed from its script.
	Fault *course.Fault
}

// Row is one thing, as code, state and disk each have it.
type Row struct {
	// Root is the root module's folder. It is empty for the workspace's own.
	Root string
	// Module is the call that holds it, such as "module.a", or empty for the root. The cells' addresses are within that.
	Module            string
	Code, State, Disk Cell
}

// Group names the root and the module call that hold the row. It is empty if there is neither.
func (r Row) Group() string {
	if r.Root != "" && r.Module != "" {
		return r.Root + ": " + r.Module
	}
	return r.Root + r.Module
}

// Cell is an address or a file. It is empty where there is none, and was none before.
type Cell struct {
	Text   string
	Change Change
	// Note says in a few words what became of it.
	Note string
	// Minor marks a note that says little more than Change does.
	Minor bool
}

// Change is what has just happened to a Cell.
type Change int

// The changes.
const (
	Same Change = iota
	Added
	Changed
	Gone
	// Forgotten is an object that was dropped from state, and not destroyed.
	Forgotten
)

// Changed reports whether anything in the row is news.
func (r Row) Changed() bool {
	return r.Code.Change != Same || r.State.Change != Same || r.Disk.Change != Same
}

// Heading is the title of the step's lab, or else its own.
func (s Step) Heading() string {
	if s.Lab == nil {
		return s.Title
	}
	return s.Lab.Title
}

func (s Step) String() string {
	if s.Act == "" {
		return s.Title
	}
	return s.Act + " › " + s.Title
}
