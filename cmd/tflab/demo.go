package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"tflab/cmd/tflab/internal/rehearsal"
	"tflab/internal/suggest"
	"tflab/labs/demo"
	"tflab/labs/tutor"
	"tflab/tui"
)

type demoFlags struct {
	auto, notes, outline bool
	record, in           string
}

func newDemoCmd(a *app) *cobra.Command {
	var flags demoFlags
	cmd := &cobra.Command{
		Use:   "demo [ID... | TALK.hcl]",
		Short: "Present labs, tracks or a talk to an audience",
		Long: `Play labs or tracks on real Terraform, in a temporary workspace. Each key
press plays one step. Your own progress and workspaces are not changed.
A demo reopens where it was left, and 0 starts it over.

Space, → or a clicker goes to the next step. ← goes back, and also restores the
code, state and disk. g jumps to a step, e opens an editor, : runs a command,
! opens a shell, and ? lists all keys.

While a class is hosted on this machine, a puts the step's question to the room
and then shows the tally, l sends the room to the lab, and --notes lists the
raised hands.

A talk file chooses and orders the steps, and adds slides and notes of your own.
--outline prints one to start from, with the name of every step.

--auto is the rehearsal. It needs no terminal, and exits 1 if a step doesn't do
what its script expects.`,
		Example: `  tflab demo removed-hand-over
  tflab demo removed-hand-over lifecycle-tour modules
  tflab demo removed-hand-over lifecycle-tour --outline > talk.hcl
  tflab demo talk.hcl
  tflab demo --notes                # in a second terminal
  tflab demo lifecycle --auto --record lifecycle.cast`,
		ValidArgsFunction: a.completeDemo,
		RunE: func(cmd *cobra.Command, args []string) error {
			if flags.in != "" {
				return a.execInDemo(cmd.Context(), flags.in, args[:max(0, cmd.ArgsLenAtDash())], args[max(0, cmd.ArgsLenAtDash()):])
			}
			if flags.notes && (flags.auto || flags.record != "") {
				return errors.New("--notes follows a demo in another terminal, and takes neither --auto nor --record")
			}
			if flags.outline && (flags.auto || flags.notes || flags.record != "" || slices.ContainsFunc(args, isTalkFile)) {
				return errors.New("--outline prints a talk file for some labs or tracks, and takes no talk file, --auto, --notes or --record")
			}
			if filepath.Ext(flags.record) == ".hcl" {
				return fmt.Errorf("--record would overwrite %s. Give it a file for the recording, such as talk.cast", flags.record)
			}
			if flags.notes {
				return a.followNotes(cmd.Context())
			}
			return a.demo(cmd.Context(), args, flags)
		},
	}
	cmd.Flags().BoolVar(&flags.auto, "auto", false, "play every step unattended, in plain text")
	cmd.Flags().BoolVar(&flags.outline, "outline", false, "print a talk file that names every step, and play nothing")
	cmd.Flags().StringVar(&flags.record, "record", "", "write an asciicast v2 recording to this `file`")
	cmd.Flags().BoolVar(&flags.notes, "notes", false, "show the speaker notes and a clock for the demo in another terminal")
	cmd.Flags().BoolVar(&a.still, "no-motion", os.Getenv("TFLAB_NO_MOTION") != "", "show timelines in words, without animation (TFLAB_NO_MOTION)")
	cmd.Flags().StringVar(&flags.in, "in", "", "run Terraform for a demo's shell, in this workspace")
	_ = cmd.Flags().MarkHidden("in")
	return cmd
}

func (a *app) demo(ctx context.Context, args []string, flags demoFlags) (err error) {
	if len(args) == 0 {
		_, current, err := a.lab(nil)
		if err != nil {
			return err
		}
		args = []string{current}
	}
	d, err := a.openDemo(ctx, args)
	if err != nil {
		return err
	}
	if flags.outline {
		for _, reason := range d.PassedOver {
			fmt.Fprintln(a.rawOut, "#", reason)
		}
		_, err := io.WriteString(a.rawOut, demo.TalkFile(d.Title, d.Steps()))
		return err
	}
	if !flags.auto && (!isTerminal(a.in) || !isTerminal(a.rawOut)) {
		return fmt.Errorf("a demo needs a terminal. `%s` plays it without one", suggest.Tflab(slices.Concat([]string{"demo"}, args, []string{"--auto"})...))
	}
	var record io.Writer
	if flags.record != "" {
		file, openErr := os.Create(flags.record)
		if openErr != nil {
			return fmt.Errorf("can't record: %w. Give --record a file in a folder that you can write to", openErr)
		}
		defer func() { err = errors.Join(err, file.Close()) }()
		record = file
	}
	if flags.auto {
		return a.rehearse(ctx, d, record)
	}
	self, err := a.self()
	if err != nil {
		return err
	}
	// Ctrl-C in a break-out's shell must not end the demo.
	ctx, stop := untilTerminated(ctx)
	defer stop()
	return tui.RunDemo(ctx, tui.DemoOptions{
		In: a.in, Out: a.rawOut.(*os.File), Demo: d, Self: self, Record: record, Still: a.still,
	})
}

// isTalkFile tells a path from an id, which has none of these characters.
func isTalkFile(arg string) bool { return strings.ContainsAny(arg, `./\`) }

func (a *app) openDemo(ctx context.Context, args []string) (*tutor.Demo, error) {
	t, err := a.tutor()
	switch {
	case err != nil:
		return nil, err
	case !slices.ContainsFunc(args, isTalkFile):
		return t.Demos(ctx, args)
	case len(args) > 1:
		return nil, errors.New(`give one talk file, or else the ids of labs and tracks. To add a lab to a talk, write demo "ID" {} in its file`)
	}
	return t.Talk(ctx, args[0])
}

func (a *app) rehearse(ctx context.Context, d *tutor.Demo, record io.Writer) error {
	var film func(int, *demo.Slide)
	end := func() error { return nil }
	if record != nil {
		film, end = tui.FilmDemo(record, d)
	}
	faults, err := rehearsal.Play(ctx, a.out, d, film)
	if err := errors.Join(err, end()); err != nil {
		return err
	}
	a.printFaults(faults)
	if len(faults) > 0 {
		fmt.Fprintln(a.out, "The rehearsal failed.")
		return exitStatus(exitNotYet)
	}
	fmt.Fprintf(a.out, "All %d steps went as their scripts expect.\n", len(d.Steps()))
	return nil
}

func (a *app) completeDemo(cmd *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	// If no id matches what is typed, the shell offers files, for a talk.
	ids, _ := a.completeLab(cmd, nil, typed)
	if len(ids) > 0 {
		for _, track := range a.opened.Course().Tracks {
			ids = append(ids, cobra.CompletionWithDesc(track.ID, track.Title))
		}
	}
	return ids, cobra.ShellCompDirectiveDefault
}
