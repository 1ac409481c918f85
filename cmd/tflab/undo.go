package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"tflab/internal/suggest"
	"tflab/labs/tutor"
)

func newUndoCmd(a *app) *cobra.Command {
	return a.onLab(&cobra.Command{
		Use:   "undo [ID]",
		Short: "Revert the last apply, state command or reset",
		Long: "Put code, state and disk back as they were before the last apply, state command\n" +
			"or reset. Run it again to go further back. Your later edits are kept, and\n`tflab redo` restores them. Exit 1 if there is nothing to undo.",
		Example: "  tflab undo removed-hand-over",
	}, func(ctx context.Context, t *tutor.Tutor, id string) error {
		what, err := t.Undo(ctx, id)
		if err == nil {
			fmt.Fprintf(a.out, "Code, state and disk are back to just before the %s.%s\n",
				what, wayBack(t, id, "redo", "goes forward again"))
			fmt.Fprintln(a.out, "Real infrastructure has no undo.")
		}
		return a.noStep(err)
	})
}

func newRedoCmd(a *app) *cobra.Command {
	return a.onLab(&cobra.Command{
		Use:     "redo [ID]",
		Short:   "Go forward again after an undo",
		Long:    "Put code, state and disk back as they were before the last undo.\nExit 1 if there is nothing to redo.",
		Example: "  tflab redo removed-hand-over",
	}, func(ctx context.Context, t *tutor.Tutor, id string) error {
		what, err := t.Redo(ctx, id)
		if err == nil {
			fmt.Fprintf(a.out, "Code, state and disk are as they were before you undid the %s.\n", what)
		}
		return a.noStep(err)
	})
}

// wayBack is a sentence on the command that takes the last move back, if one can.
func wayBack(t *tutor.Tutor, id, command, does string) string {
	if !t.CanTakeBack(id) {
		return ""
	}
	return fmt.Sprintf(" `%s` %s.", suggest.Tflab(command), does)
}

// noStep tells the end of the history from a failure.
func (a *app) noStep(err error) error {
	if errors.Is(err, tutor.ErrNoUndo) || errors.Is(err, tutor.ErrNoRedo) {
		fmt.Fprintln(a.err, "tflab:", err)
		return exitStatus(exitNotYet)
	}
	return err
}
