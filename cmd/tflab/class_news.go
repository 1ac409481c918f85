package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"tflab/cmd/tflab/internal/plain"
	"tflab/internal/classroom"
	"tflab/internal/suggest"
	"tflab/labs/class"
	"tflab/labs/home"
)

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
		a.printNews(m) // on a slow link, it is the background process that hears it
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
		s.Room = news
		a.printNotices(a.err, s)
	}
}

// printNotices suggests only commands made of this machine's own ids, never of the host's text.
func (a *app) printNotices(w io.Writer, s class.Status) {
	room := s.Room
	if room.Reply.Text != "" {
		fmt.Fprintln(w)
		plain.Wrap(w, "", "From the instructor, only to you: "+room.Reply.Text)
	}
	if room.Note.Text != "" {
		fmt.Fprintln(w)
		plain.Wrap(w, "", "From the instructor: "+room.Note.Text)
	}
	if lab, err := a.opened.Course().Lab(room.Pointer.Text); err == nil {
		fmt.Fprintf(w, "\nThe instructor points everyone to: %s\n  %s\n", lab.Title, suggest.Tflab("lesson", lab.ID))
	} else if room.Pointer.Text != "" {
		printLacking(w, fmt.Sprintf("The instructor points to %q, which", room.Pointer.Text))
	}
	if room.Countdown.Showing(time.Now()) {
		fmt.Fprintf(w, "\n%s\n", room.Countdown.Sentence(time.Now()))
	}
	if room.Drill.Stamp != 0 && !s.Drilled {
		a.printRoomsDrill(w, room.Drill)
	}
	if room.Poll.Stamp != 0 {
		a.printRoomsQuestion(w, room, s.Vote)
	}
}

func printLacking(w io.Writer, what string) {
	fmt.Fprintln(w)
	plain.Wrap(w, "", what+" "+classroom.NotInCourse+".")
}

func (a *app) printRoomsDrill(w io.Writer, drill classroom.Drill) {
	if drill.Topic == "" {
		fmt.Fprintf(w, "\nEveryone takes the placement test:\n  %s\n", suggest.Tflab("practice", "--test"))
	} else if topic, err := a.opened.Course().Topic(drill.Topic); err == nil {
		fmt.Fprintf(w, "\nThere is a drill for everyone:\n  %s\n", suggest.Tflab("practice", "--topic", topic.ID, "--seed", strconv.FormatInt(drill.Seed, 10)))
	} else {
		printLacking(w, "The room's drill")
	}
}

func (a *app) printRoomsQuestion(w io.Writer, room class.Room, vote string) {
	q, known := room.Question(a.opened)
	if !known {
		printLacking(w, "The room's question")
		return
	}
	fmt.Fprintln(w)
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
