package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"tflab/cmd/tflab/internal/plain"
	"tflab/labs/tutor"
)

func newShowcaseCmd(a *app) *cobra.Command {
	return a.onLab(&cobra.Command{
		Use:   "showcase [ID]",
		Short: "After you pass a lab, watch your own code run",
		Long: `Run the code that passed a lab, in a copy: for example, deploy a release with
it, or apply it in another environment. Your workspace is not changed.

Exit 0 if it was played, 1 if the workspace doesn't pass, and 2 if the lab has
no showcase or tflab could not play it.`,
		Example: "  tflab showcase lifecycle-replace-gap",
	}, func(ctx context.Context, t *tutor.Tutor, id string) error {
		played, err := t.Showcase(ctx, id)
		if errors.Is(err, tutor.ErrNotPassing) {
			fmt.Fprintln(a.err, "tflab:", err)
			return exitStatus(exitNotYet)
		}
		if err != nil {
			return err
		}
		plain.Showcase(a.out, played)
		fmt.Fprintln(a.out, "That ran in a copy. Your workspace was not changed.")
		return nil
	})
}
