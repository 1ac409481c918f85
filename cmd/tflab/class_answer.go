package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"tflab/internal/classroom"
	"tflab/internal/suggest"
	"tflab/labs/class"
)

func newClassAnswerCmd(a *app) *cobra.Command {
	return a.asMember(&cobra.Command{
		Use:     "answer CHOICE",
		Short:   "Answer the question that the instructor has put to the room",
		Long:    "Answer the room's question, which `tflab class status` shows. You can change your\nanswer until the instructor ends it.",
		Example: "  tflab class answer b",
		Args:    takes(1, 1),
	}, func(ctx context.Context, m *class.Member, args []string) error {
		// The learner may have read the question off the projector, before this machine heard of it.
		if err := m.SyncBriefly(ctx); err != nil && !errors.Is(err, class.ErrUnreachable) {
			return err
		}
		s, err := m.Status()
		if err != nil {
			return err
		}
		poll := s.Room.Poll
		if poll.Stamp == 0 {
			return fmt.Errorf("there is no question before the room. A lesson's own questions take `%s`",
				suggest.Tflab("answer"))
		}
		q, known := s.Room.Question(a.opened)
		if !known {
			return errors.New("the room's question " + classroom.NotInCourse)
		}
		var ids []string
		for _, choice := range q.Choices {
			if strings.EqualFold(choice.ID, strings.TrimSpace(args[0])) {
				if err := m.Vote(poll, choice.ID); err != nil {
					return err
				}
				fmt.Fprintf(a.out, "%s\nYou answered %s) %s\n", q.Prompt, choice.ID, choice.Text)
				return a.syncClass(ctx, m)
			}
			ids = append(ids, choice.ID)
		}
		return fmt.Errorf("%q is not one of the choices (%s): `%s` shows the question",
			args[0], strings.Join(ids, ", "), suggest.Tflab("class", "status"))
	})
}
