package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"tflab/labs/tutor"
)

func newResetCmd(a *app) *cobra.Command {
	var latest bool
	cmd := &cobra.Command{
		Use:     "reset [ID]",
		Short:   "Go back to the start of a lab",
		Long:    "Restore the code, state and disk that the lab started with. `tflab undo` brings\nyour work back.",
		Example: "  tflab reset removed-hand-over\n  tflab reset --latest removed-hand-over\n  tflab reset sandbox --from lifecycle-tour",
	}
	cmd.Flags().BoolVar(&latest, "latest", false, "start the lab again, in the version that this tflab includes")
	from := a.starterFlag(cmd)
	return a.onLab(cmd, func(ctx context.Context, t *tutor.Tutor, id string) error {
		if *from != "" {
			done, err := resetSandbox(ctx, t, "reset", id, *from)
			if err == nil {
				fmt.Fprintln(a.out, done)
			}
			return err
		}
		err := t.Reset(ctx, id, latest)
		if err == nil {
			fmt.Fprintf(a.out, "%s is back at its start.%s\n", id, wayBack(t, id, "undo", "brings your work back"))
		}
		return err
	})
}
