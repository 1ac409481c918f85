package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"tflab/cmd/tflab/internal/plain"
	"tflab/internal/suggest"
	"tflab/labs/class"
	"tflab/labs/home"
)

func newClassStatusCmd(a *app) *cobra.Command {
	return a.asMember(&cobra.Command{
		Use:   "status",
		Short: "Show your class: the day's labs and the instructor's messages",
		Long: `Report your progress now, and show the day's labs and all that the instructor has
sent, including a reply to your hand. On the instructor's machine, show the
join code.`,
		Example: "  tflab class status",
		Args:    takes(0, 0),
	}, func(ctx context.Context, m *class.Member, _ []string) error {
		hosted, hostErr := a.printHosted()
		if _, err := m.Status(); errors.Is(err, class.ErrNotJoined) && (hosted || hostErr != nil) {
			return hostErr
		}
		if err := a.syncClass(ctx, m); err != nil {
			return err
		}
		s, err := m.Status()
		if err != nil {
			return err
		}
		fmt.Fprintf(a.out, "You are in the class at %s as %s", s.Address, s.Name)
		if s.Seat > 0 {
			fmt.Fprintf(a.out, ", number %d", s.Seat)
		}
		if s.Pending {
			fmt.Fprintln(a.out, ".\nThe host does not have your latest progress yet.")
		} else {
			fmt.Fprintln(a.out, ".\nThe host has your latest progress.")
		}
		if s.Hand {
			plain.Wrap(a.out, "", s.AboutHand())
		}
		return a.printRoom(m, s)
	})
}

func (a *app) printHosted() (hosted bool, err error) {
	dir, err := home.Find()
	if err != nil {
		return false, err
	}
	results, err := class.ReadResults(dir, "")
	if errors.Is(err, class.ErrNoClass) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	state := "stopped; `" + suggest.Tflab("class", "host") + "` resumes it"
	if class.Hosting(dir) {
		state = "running"
	}
	fmt.Fprintf(a.out, "The class hosted here is %s.\nJoin code: %s\nLearners: %d\n", state, results.Code, results.Learners)
	return true, nil
}

// printRoom prints all that the instructor has put up, which is then no longer news.
func (a *app) printRoom(m *class.Member, s class.Status) error {
	record, err := a.opened.Progress()
	if err != nil {
		return err
	}
	if len(s.Room.Labs) > 0 {
		fmt.Fprintln(a.out, "\nToday's labs")
	}
	lacking := false
	for _, id := range s.Room.Labs {
		if lab, err := a.opened.Course().Lab(id); err == nil {
			fmt.Fprintf(a.out, "  %-7s  %s: %s\n", record.Status(id), id, lab.Title)
		} else {
			fmt.Fprintf(a.out, "  missing  %s\n", id)
			lacking = true
		}
	}
	if lacking {
		printLacking(a.out, "A missing lab")
	}
	a.printNotices(a.out, s)
	_, err = m.News()
	return err
}
