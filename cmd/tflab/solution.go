package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"tflab/cmd/tflab/internal/plain"
	"tflab/internal/suggest"
	"tflab/internal/view"
	"tflab/labs/tutor"
)

func newSolutionCmd(a *app) *cobra.Command {
	return a.onLab(&cobra.Command{
		Use:     "solution [ID]",
		Short:   "Show a solution, as a diff and commands",
		Long:    "Show a solution, as edits to the lab's starting files and the commands to run.\nYour workspace is not changed.",
		Example: "  tflab solution removed-hand-over",
	}, func(ctx context.Context, t *tutor.Tutor, id string) error {
		defer a.reportToClass(ctx)
		solution, err := t.Solution(ctx, id)
		if err != nil {
			return err
		}
		fmt.Fprintf(a.out, "One right answer: %s. It begins from the lab's starting files, which `%s` restores.\n\n",
			solution.Title, suggest.Tflab("reset", id))
		plain.Parts(a.out, view.Script(solution, view.Log))
		return nil
	})
}
