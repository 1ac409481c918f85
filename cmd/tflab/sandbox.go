package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"tflab/internal/suggest"
	"tflab/labs/course"
	"tflab/labs/tutor"
)

// starterFlag adds --from to a command.
func (a *app) starterFlag(cmd *cobra.Command) *string {
	from := cmd.Flags().String("from", "", "start the sandbox again from this `lab`'s starting files (undo reverts this)")
	_ = cmd.RegisterFlagCompletionFunc("from", func(cmd *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		return a.completeLab(cmd, nil, typed)
	})
	return from
}

// resetSandbox carries out a command's --from, and gives a sentence that says what was done.
func resetSandbox(ctx context.Context, t *tutor.Tutor, command, id, from string) (string, error) {
	if id != course.SandboxID {
		return "", fmt.Errorf("--from is only for the sandbox, and %s is a lab. To use the sandbox instead, run `%s`",
			id, suggest.Tflab(command, course.SandboxID, "--from", from))
	}
	if err := t.ResetSandbox(ctx, from); err != nil {
		return "", err
	}
	done := "The sandbox now holds the starter of " + from + "."
	if t.IsSandbox(from) {
		done = "The sandbox now holds its own starter."
	}
	if t.CanTakeBack(id) {
		done += fmt.Sprintf(" `%s` brings back what it held before.", suggest.Tflab("undo", id))
	}
	return done, nil
}
