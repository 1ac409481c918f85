package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"tflab/internal/suggest"
	"tflab/labs/class"
	"tflab/labs/home"
	"tflab/tui"
)

func newClassBoardCmd(a *app) *cobra.Command {
	var projector bool
	var talk string
	cmd := &cobra.Command{
		Use:   "board",
		Short: "Open a second, private board on the host's machine",
		Long: `Open a second board for the class that this machine is hosting, for your own screen.
It always shows names, questions and shared work. What you do on it shows on the
projected board. Closing it leaves the class running.`,
		Example: "  tflab class board\n  tflab class board --projector   # for a host that runs with --headless",
		Args:    takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			dir, err := home.Find()
			if err != nil {
				return err
			}
			h, err := class.Attach(dir)
			if err != nil {
				return err
			}
			defer h.Close()
			t, err := a.tutor()
			if err != nil {
				return err
			}
			if course := h.Board().Course; course != t.Course().ID {
				return fmt.Errorf("the class is on the course %q, not %q: give the board the same --course as the host", course, t.Course().ID)
			}
			if !isTerminal(a.in) || !isTerminal(a.rawOut) {
				return errors.New("the board needs a terminal")
			}
			opts := tui.BoardOptions{Host: h, Attached: true, Private: !projector}
			if opts.Talk, err = a.checkTalk(cmd.Context(), talk); err != nil {
				return err
			}
			return a.runBoard(cmd.Context(), opts)
		},
	}
	cmd.Flags().BoolVar(&projector, "projector", false, "make this board the one that the room sees")
	cmd.Flags().StringVar(&talk, "talk", "", talkUsage)
	return cmd
}

const talkUsage = "the talk `file` that d opens, where it was left"

// checkTalk finds a talk file's mistakes before the room is watching, and gives its full path.
func (a *app) checkTalk(ctx context.Context, file string) (string, error) {
	if file == "" {
		return "", nil
	}
	if _, err := a.opened.Talk(ctx, file); err != nil {
		return "", err
	}
	return filepath.Abs(file)
}

func (a *app) hostBoard(ctx context.Context, opts tui.BoardOptions) error {
	if err := a.runBoard(ctx, opts); err != nil {
		return err
	}
	fmt.Fprintf(a.out, "The class is stopped. `%s` resumes it with the same code.\n`%s` writes a report.\n`%s` prints the results.\n",
		suggest.Tflab("class", "host"), suggest.Tflab("class", "report", "report.html"), suggest.Tflab("class", "export"))
	return nil
}

func (a *app) runBoard(ctx context.Context, opts tui.BoardOptions) (err error) {
	opts.In, opts.Out, opts.Tutor, opts.Outside = a.in, a.rawOut, a.opened, a.course != ""
	if opts.Self, err = a.self(); err != nil {
		return err
	}
	// Ctrl-C in the demo must not end the class.
	ctx, stop := untilTerminated(ctx)
	defer stop()
	return tui.RunBoard(ctx, opts)
}
