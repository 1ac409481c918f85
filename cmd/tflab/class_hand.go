package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"tflab/cmd/tflab/internal/plain"
	"tflab/internal/classroom"
	"tflab/internal/suggest"
	"tflab/labs/class"
)

func newClassHandCmd(a *app) *cobra.Command {
	var down, share, preview bool
	cmd := &cobra.Command{
		Use:   "hand [QUESTION]",
		Short: "Raise your hand, with a question and your work if you like",
		Long: fmt.Sprintf(`Raise your hand on the instructor's board. It stays up until one of you lowers it.
Running this again changes the question, and keeps your place in the queue.

--share also sends the current lab's check messages, its plan's actions, and the
changes to its code, up to %d KiB. It sends no state and no path of this machine.
The instructor may show that work to the room, without your name. It is dropped
when your hand comes down. --preview prints it, and sends nothing.`, classroom.MaxWork>>10),
		Example: `  tflab class hand
  tflab class hand "Why does my plan delete the report?" --share
  tflab class hand --down`,
	}
	cmd.Flags().BoolVar(&down, "down", false, "lower it")
	cmd.Flags().BoolVar(&share, "share", false, "show the instructor your checks, your plan and your diff")
	cmd.Flags().BoolVar(&preview, "preview", false, "print what --share would send, and send nothing")
	return a.asMember(cmd, func(ctx context.Context, m *class.Member, args []string) (err error) {
		if down && (share || preview || len(args) > 0) {
			return errors.New("--down lowers your hand, so it takes no question, --share or --preview")
		} else if down {
			return a.lowerHand(ctx, m)
		}
		if _, err := m.Status(); err != nil {
			return err
		}
		var work *classroom.Work
		if share || preview {
			if work, err = a.workToShare(ctx); err != nil {
				return err
			}
		}
		if preview {
			plain.Work(a.out, work)
			fmt.Fprintf(a.out, "\nNothing was sent. `%s` sends this.\n", suggest.Tflab("class", "hand", "--share"))
			return nil
		}
		return a.raiseHand(ctx, m, strings.Join(args, " "), work)
	})
}

func (a *app) workToShare(ctx context.Context) (*classroom.Work, error) {
	t, id, err := a.lab(nil)
	if err != nil {
		return nil, err
	}
	work, err := t.WorkToShare(ctx, id)
	if err != nil {
		return nil, fmt.Errorf("%w.\nNothing was sent. `%s` raises your hand without your work", err, suggest.Tflab("class", "hand"))
	}
	return work, nil
}

func (a *app) raiseHand(ctx context.Context, m *class.Member, question string, work *classroom.Work) error {
	if err := m.AskForHelp(ctx, question, work); err != nil {
		return err
	}
	// The work comes first, since a long diff would scroll away the note that the host can't be reached.
	if work != nil {
		plain.Work(a.out, work)
		fmt.Fprintln(a.out)
	}
	if err := a.syncClass(ctx, m); err != nil {
		return err
	}
	s, err := m.Status()
	if err != nil {
		return err
	}
	plain.Wrap(a.out, "", s.AboutHand())
	fmt.Fprintf(a.out, "`%s` shows any reply, and `%s` lowers it.\n", suggest.Tflab("class", "status"), suggest.Tflab("class", "hand", "--down"))
	a.printNews(m)
	return nil
}

func (a *app) lowerHand(ctx context.Context, m *class.Member) error {
	if err := m.SetHand(ctx, false); err != nil {
		return err
	}
	if err := a.syncClass(ctx, m); err != nil {
		return err
	}
	fmt.Fprintln(a.out, "Your hand is down.")
	a.printNews(m)
	return nil
}
