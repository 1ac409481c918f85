package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"tflab/internal/suggest"
	"tflab/labs/class"
)

func newClassJoinCmd(a *app) *cobra.Command {
	var opts class.JoinOptions
	cmd := &cobra.Command{
		Use:   "join CODE --name NAME",
		Short: "Join a class with the code on the instructor's screen",
		Long: `Join a class. From then on, both the TUI and plain commands report your progress.
Letter case, dashes and look-alikes such as O and 0 don't matter in the code.

` + class.Shared,
		Example: `  tflab class join CODE --name "Your Name"
  tflab class join CODE --name "Your Name" --host 192.168.1.20
  tflab class join CODE --name "Your Name" --offline`,
		Args: takes(1, 28), // a code may be typed with spaces
	}
	cmd.Flags().StringVar(&opts.Name, "name", "", "the `name` that the instructor will see")
	cmd.Flags().StringVar(&opts.Host, "host", "", "reach the host at this `address`, not the one in the code")
	cmd.Flags().BoolVar(&opts.Offline, "offline", false, "join without reaching the host, to hand in a result file later")
	return a.asMember(cmd, func(ctx context.Context, m *class.Member, args []string) error {
		opts.Code = strings.Join(args, " ")
		err := m.Join(ctx, opts)
		if errors.Is(err, class.ErrUnreachable) {
			return fmt.Errorf("%w.\nCheck that the host is running, and that you are on its network. If the Wi-Fi keeps\n"+
				"machines apart, join with --offline, and later hand in a file from `%s`",
				err, suggest.Tflab("class", "save"))
		} else if len(args) > 1 && errors.Is(err, class.ErrBadCode) {
			return fmt.Errorf("%w. A name with a space in it needs quotes: --name \"Your Name\"", err)
		} else if err != nil {
			return err
		}
		s, err := m.Status()
		if err != nil {
			return err
		}
		if opts.Offline {
			fmt.Fprintf(a.out, "Joined as %s, without reaching the host. `%s` writes a file to hand in.\n",
				s.Name, suggest.Tflab("class", "save"))
		} else {
			fmt.Fprintf(a.out, "Joined as %s, number %d on the board.\n", s.Name, s.Seat)
		}
		fmt.Fprintf(a.out, "\n%s\n`%s` ends the sharing.\n", class.Shared, suggest.Tflab("class", "leave"))
		if err := a.printRoom(m, s); err != nil {
			return err
		}
		fmt.Fprintf(a.out, "\nRun `%s` to begin. `%s` raises your hand.\n", suggest.Tflab(), suggest.Tflab("class", "hand"))
		return nil
	})
}
