package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"
)

// version is set by a release build.
var version string

func run(args []string, in io.Reader, out, errOut io.Writer) int {
	// A signal cancels the work and tflab waits, so that an engine can finish writing state.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	a := newApp(in, out, errOut, ctx.Done())
	root := newRootCmd(a)
	root.SetArgs(args)
	root.SetIn(in)
	root.SetOut(out)
	root.SetErr(errOut)
	err := root.ExecuteContext(ctx)
	a.close()
	if err != nil && ctx.Err() != nil && !errors.As(err, new(exitStatus)) {
		err = context.Canceled
	}
	return a.exitCode(err)
}

func newRootCmd(a *app) *cobra.Command {
	root := &cobra.Command{
		Use:   "tflab",
		Short: "Learn to change Terraform code safely",
		Long: `Learn to change Terraform code safely. The course covers the removed block, the
lifecycle block, module structure, and moving objects between addresses and
states. You run real Terraform, in workspaces where a mistake costs nothing.

With no command, tflab opens the course where you stopped. The commands below
do the same things in plain text. Without an ID, they act on the lab whose
workspace you are in, or else on the lab that you used last. The ID "sandbox"
names a workspace with no task.`,
		Example: `  tflab
  tflab lesson removed-hand-over
  tflab tf removed-hand-over -- plan
  tflab check removed-hand-over`,
		Version:       buildVersion(),
		SilenceUsage:  true,
		SilenceErrors: true,
		RunE:          func(cmd *cobra.Command, _ []string) error { return a.runTUI(cmd.Context(), nil) },
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w. See `%s --help`", err, cmd.CommandPath())
	})
	flags := root.PersistentFlags()
	flags.StringVar(&a.engine, "engine", os.Getenv("TFLAB_ENGINE"), "terraform or tofu, either with @VERSION, or a path (TFLAB_ENGINE)")
	flags.Func("course", "use only the course in this `folder`, or the added course with this id", func(dir string) error {
		a.useCourse(dir)
		return nil
	})
	flags.BoolVar(&a.trust, "trust", false, "agree to run an outside course's commands, without being asked")
	_ = root.MarkPersistentFlagDirname("course")
	root.Flags().BoolVar(&a.still, "no-motion", os.Getenv("TFLAB_NO_MOTION") != "", "show timelines in words, without animation (TFLAB_NO_MOTION)")

	cobra.EnableCommandSorting = false
	for _, group := range []struct {
		title    string
		commands []*cobra.Command
	}{
		{"Learn:", []*cobra.Command{
			newWelcomeCmd(a), newListCmd(a), newLessonCmd(a), newAnswerCmd(a), newStartCmd(a), newTFCmd(a), newShellCmd(a),
			newPlanCmd(a), newCheckCmd(a), newHintCmd(a), newSolutionCmd(a), newShowcaseCmd(a), newCloudCmd(a),
			newQuizCmd(a), newPracticeCmd(a), newReferenceCmd(a), newSummaryCmd(a),
		}},
		{"Go back:", []*cobra.Command{newUndoCmd(a), newRedoCmd(a), newResetCmd(a), newHistoryCmd(a), newRestoreCmd(a)}},
		{"Teach:", []*cobra.Command{newDemoCmd(a), newClassCmd(a), newCourseCmd(a)}},
		{"At work:", []*cobra.Command{newReviewCmd(a)}},
		{"Set up:", []*cobra.Command{newSetupCmd(a), newBundleCmd(a), newDoctorCmd(a), newCleanCmd(a)}},
	} {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title})
		for _, cmd := range group.commands {
			cmd.GroupID = group.title
			root.AddCommand(cmd)
		}
	}
	return root
}

func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "dev"
}

// untilTerminated is for the commands that hand the terminal to another program: Ctrl-C doesn't end it.
func untilTerminated(ctx context.Context) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(context.WithoutCancel(ctx), syscall.SIGTERM, syscall.SIGHUP)
}
