package main

import (
	"context"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
)

func run(args []string, in io.Reader, out, errOut io.Writer) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	a := &app{in: in, out: out, err: errOut}
	root := &cobra.Command{Use: "tflab", SilenceUsage: true, SilenceErrors: true}
	root.PersistentFlags().StringVar(&a.engine, "engine", os.Getenv("TFLAB_ENGINE"), "terraform, tofu or a path")
	root.AddCommand(newReviewCmd(a), newSetupCmd(a), newBundleCmd(a), newClassCmd(a))
	root.SetArgs(args)
	root.SetOut(out)
	root.SetErr(errOut)
	return exitCode(root.ExecuteContext(ctx), errOut)
}
