package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"

	"github.com/spf13/cobra"

	"tflab/cmd/tflab/internal/plain"
	"tflab/internal/suggest"
	"tflab/labs/class"
	"tflab/labs/home"
)

const notInCourse = "is not in your copy of the course: use the same version as the instructor"

// reportToClass sends progress to the class, if the learner has joined one, and prints any news.
// It never fails the command.
func (a *app) reportToClass(ctx context.Context) {
	m, err := a.member()
	if err != nil {
		return
	}
	defer m.Close()
	switch err := m.SyncBriefly(ctx); {
	case err == nil:
		a.printNews(m)
	case errors.Is(err, class.ErrUnreachable), errors.Is(err, context.Canceled):
		catchUpLater(m)
	case !errors.Is(err, class.ErrNotJoined):
		plain.Wrap(a.err, "Note: ", fmt.Sprintf("Your class was not told, since %v. `%s` ends these notes.",
			err, suggest.Tflab("class", "leave")))
	}
}

// syncClass is for the class's own commands, whose user wants to know if the host is away.
func (a *app) syncClass(ctx context.Context, m *class.Member) error {
	err := m.Sync(ctx)
	if errors.Is(err, class.ErrUnreachable) {
		plain.Wrap(a.err, "Note: ", fmt.Sprintf("tflab %v. It will catch up when the host is back. "+
			"If the Wi-Fi keeps machines apart, `%s` writes a file to hand in.", err, suggest.Tflab("class", "save")))
		catchUpLater(m)
		return nil
	}
	return err
}

// catchUpLater leaves a process behind to deliver the report, as this may be the day's last command.
func catchUpLater(m *class.Member) {
	exe, exeErr := os.Executable()
	dir, dirErr := home.Find()
	if s, err := m.Status(); errors.Join(err, exeErr, dirErr) != nil || !s.Pending {
		return
	}
	cmd := exec.Command(exe, "class", "catch-up")
	cmd.Env = append(os.Environ(), "TFLAB_HOME="+string(dir))
	cmd.Dir, cmd.SysProcAttr = os.TempDir(), detached() // so that it holds no workspace open
	// If it can't start, the next command sends the report.
	if cmd.Start() == nil {
		go func() { _ = cmd.Wait() }()
	}
}

func newClassCatchUpCmd() *cobra.Command {
	return &cobra.Command{
		Use:    "catch-up",
		Short:  "Resend the last report until the host has it",
		Hidden: true,
		Args:   takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			dir, err := home.Find()
			if err != nil {
				return err
			}
			return class.CatchUp(cmd.Context(), dir)
		},
	}
}

func (a *app) printNews(m *class.Member) {
	news, err := m.News()
	if s, statusErr := m.Status(); err == nil && statusErr == nil {
		if s.Vote != "" {
			news.Poll = class.Poll{}
		}
		a.printNotices(a.err, news, "")
	}
}

// printNotices suggests only commands made of this machine's own ids, never of the host's text.
func (a *app) printNotices(w io.Writer, room class.Room, vote string) {
	if room.Note.Text != "" {
		fmt.Fprintln(w)
		plain.Wrap(w, "", "From the instructor: "+room.Note.Text)
	}
	if lab, err := a.opened.Course().Lab(room.Pointer.Text); err == nil {
		fmt.Fprintf(w, "\nThe instructor points everyone to: %s\n  %s\n", lab.Title, suggest.Tflab("lesson", lab.ID))
	} else if room.Pointer.Text != "" {
		fmt.Fprintf(w, "\nThe instructor points to %q, which %s.\n", room.Pointer.Text, notInCourse)
	}
	if room.Poll.Stamp == 0 {
		return
	}
	fmt.Fprintln(w)
	q, known := room.Poll.Find(a.opened)
	if !known {
		fmt.Fprintf(w, "The room's question %s.\n", notInCourse)
		return
	}
	plain.Wrap(w, "", "A question for the room: "+q.Prompt)
	for _, choice := range q.Choices {
		plain.Wrap(w, "  "+choice.ID+") ", choice.Text)
	}
	if q.Scene != "" {
		fmt.Fprintln(w, "It is about the code on the instructor's screen.")
	}
	if vote != "" {
		fmt.Fprintf(w, "You answered %s. ", vote)
	}
	fmt.Fprintln(w, "Answer with:", suggest.Tflab("class", "answer", "CHOICE"))
}

// todaysLabs are those that the instructor chose, as last heard, if the learner is in a class.
func (a *app) todaysLabs() []string {
	m, err := a.member()
	if err != nil {
		return nil
	}
	defer m.Close()
	status, _ := m.Status() // without a class there are none
	return slices.DeleteFunc(status.Room.Labs, func(id string) bool {
		_, err := a.opened.Course().Lab(id)
		return err != nil
	})
}
