package main

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"tflab/cmd/tflab/internal/plain"
	"tflab/internal/suggest"
	"tflab/labs/tutor"
)

func newHistoryCmd(a *app) *cobra.Command {
	var asJSON, withWhat bool
	cmd := &cobra.Command{
		Use:     "history [ID]",
		Short:   "List the snapshots of a lab's workspace",
		Long:    "List the snapshots of a lab's workspace, including those that undo and redo\ncan no longer reach. `tflab restore` goes to any of them.",
		Example: "  tflab history removed-hand-over",
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	cmd.Flags().BoolVar(&withWhat, "what", false, "with --json, add what each step did")
	return a.onLab(cmd, func(ctx context.Context, t *tutor.Tutor, id string) error {
		snapshots, err := t.History(ctx, id)
		if err != nil {
			return err
		}
		if asJSON {
			for i := range snapshots {
				if !withWhat {
					snapshots[i].What = ""
				}
			}
			return a.printJSON(map[string][]tutor.Snapshot{"snapshots": snapshots})
		}
		for _, s := range snapshots {
			fmt.Fprintf(a.out, "%4d  %s  before %s\n", s.Number, s.At.Local().Format(time.DateTime), s.Before)
			plain.Wrap(a.out, "      ", s.What)
		}
		if len(snapshots) == 0 {
			fmt.Fprintln(a.out, "There are no snapshots yet. One is taken before each apply, state command, undo and reset.")
		}
		return nil
	})
}

func newRestoreCmd(a *app) *cobra.Command {
	return &cobra.Command{
		Use:               "restore [ID] NUMBER",
		Short:             "Go to one of the snapshots that history lists",
		Long:              "Restore the code, state and disk from a snapshot. `tflab undo` reverts that.",
		Example:           "  tflab restore removed-hand-over 3",
		Args:              takes(1, 2),
		ValidArgsFunction: a.completeLab,
		RunE: func(cmd *cobra.Command, args []string) error {
			n, err := strconv.Atoi(args[len(args)-1])
			if err != nil {
				return fmt.Errorf("%q is not a snapshot's number. `%s` lists them",
					args[len(args)-1], suggest.Tflab("history"))
			}
			t, id, err := a.lab(args[:len(args)-1])
			if err == nil {
				err = t.Restore(cmd.Context(), id, n)
			}
			if err == nil {
				fmt.Fprintf(a.out, "Code, state and disk are as in snapshot %d.%s\n", n, wayBack(t, id, "undo", "reverts that"))
			}
			return err
		},
	}
}
