package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"tflab/cmd/tflab/internal/plain"
	"tflab/internal/suggest"
	"tflab/labs/tutor"
)

func newHintCmd(a *app) *cobra.Command {
	var check string
	cmd := &cobra.Command{
		Use:     "hint [ID]",
		Short:   "Give the next hint for the check that fails",
		Long:    "Give the next hint for the first check that fails. The first hint is a small\nclue, the second explains the concept, and the third nearly gives the answer.",
		Example: "  tflab hint\n  tflab hint removed-hand-over --check staging-safe",
	}
	cmd.Flags().StringVar(&check, "check", "", "the `id` of the failing check to help with")
	return a.onLab(cmd, func(ctx context.Context, t *tutor.Tutor, id string) error {
		hint, err := t.Hint(ctx, id, check)
		if err != nil {
			return err
		}
		if hint == nil {
			fmt.Fprintf(a.out, "Every check passes, so you need no hint. `%s` records the pass.\n",
				suggest.Tflab("check", id))
			return nil
		}
		defer a.reportToClass(ctx)
		fmt.Fprintln(a.out, "Failing:", hint.Check.Title)
		plain.Wrap(a.out, "", hint.Check.Detail)
		plain.GoBack(a.out, "", id, hint.Check)
		if n := len(hint.Texts); n > 0 {
			fmt.Fprintf(a.out, "\nHint %d of %d: %s\n", n, hint.Of, hint.Texts[n-1])
		}
		if hint.NamesEngineCommand {
			a.printHowToRun(a.out, id)
		}
		if len(hint.Texts) == hint.Of {
			fmt.Fprintf(a.out, "\nThere are no more hints for this check. `%s` shows a solution.\n",
				suggest.Tflab("solution", id))
		}
		return nil
	})
}
