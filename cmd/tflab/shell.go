package main

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"syscall"

	"github.com/spf13/cobra"

	"tflab/labs/tutor"
)

func newShellCmd(a *app) *cobra.Command {
	return a.onLab(&cobra.Command{
		Use:   "shell [ID]",
		Short: "Open a shell in a lab's workspace",
		Long: "Open your shell in a lab's workspace. There, plain `terraform` and `tofu` go\n" +
			"through `tflab tf`: they use the lab's Terraform, and undo works for them.",
		Example: "  tflab shell removed-hand-over",
	}, func(ctx context.Context, t *tutor.Tutor, id string) error {
		self, err := a.self()
		if err != nil {
			return err
		}
		shell, err := t.Shell(ctx, id, self)
		if err != nil {
			return err
		}
		a.printTutorNotices()
		if isTerminal(a.in) {
			fmt.Fprintln(a.err, "You are in the lab's workspace. `terraform` and `tflab check` work here. Type `exit` to return.")
		}
		shell.Stdin, shell.Stdout, shell.Stderr = a.in, a.rawOut, a.rawErr
		if err := shell.Start(); err != nil {
			return fmt.Errorf("can't start a shell: %w. Set SHELL to one that is installed", err)
		}
		// Ctrl-C belongs to the shell.
		leaving, stop := untilTerminated(ctx)
		defer stop()
		defer context.AfterFunc(leaving, func() { _ = shell.Process.Signal(syscall.SIGHUP) })()
		var exit *exec.ExitError
		if err = shell.Wait(); errors.As(err, &exit) {
			return exitStatus(max(exit.ExitCode(), 1))
		}
		return err
	})
}
