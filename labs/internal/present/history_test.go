package present

import (
	"testing"

	"tflab/labs/internal/evidence"
	"tflab/labs/internal/facts"
	"tflab/labs/internal/journal"
	"tflab/labs/internal/workspace"
)

// Earlier releases kept no journal, and didn't note where an undo went.
func TestAStepWithoutARecordClaimsNoDetail(t *testing.T) {
	for before, want := range map[string]string{
		"apply":             "apply: there is no record of what it changed",
		workspace.Undoing:   "undo: reverted a step",
		workspace.Redoing:   "redo: reverted an undo",
		workspace.Restoring: "restore: went to an earlier snapshot",
		workspace.Resetting: "reset to the start",
		workspace.Unknown:   "a change of which there is no record",
	} {
		if got := Step(workspace.Step{Snapshot: workspace.Snapshot{Before: before}}); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAStepJoinsWhatLeftAnAddressToWhatCame(t *testing.T) {
	for left, want := range map[journal.Fate]string{
		journal.Destroyed: "apply: replaced a.b", journal.Vanished: "apply: created a.b again", journal.Forgotten: "apply: created a.b again",
	} {
		entry := &journal.Entry{Objects: []journal.ObjectEffect{{Address: "a.b", Fate: left}, {Address: "a.b", Fate: journal.Created}}}
		if got := Step(workspace.Step{Snapshot: workspace.Snapshot{Before: "apply"}, Entry: entry}); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAStepListsItsLossesFirst(t *testing.T) {
	entry := &journal.Entry{Command: "apply", Objects: []journal.ObjectEffect{
		{Address: "a.new", Fate: journal.Created}, {Address: "a.missing", Fate: journal.Vanished}, {Address: "a.\x1b[2Jlost", Fate: journal.Destroyed},
	}}
	const want = "apply: destroyed a.lost, found a.missing already gone, and created a.new"
	if got := Step(workspace.Step{Snapshot: workspace.Snapshot{Before: "apply"}, Entry: entry}); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnEmptyValueCanBeSeen(t *testing.T) {
	got := disturbance(evidence.Disturbance{How: evidence.OutputChanged, Name: "bucket", Root: facts.DefaultRoot, Before: "invoices", After: ""})
	if want := `the output "bucket" changed from invoices to ""`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
