package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"tflab/cmd/tflab/internal/plain"
	"tflab/internal/view"
)

func newAnswerCmd(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "answer [ID] QUESTION CHOICE",
		Short: "Answer a question from a lesson or a quiz",
		Long: `Answer a question from a lab's lesson, or from a track's quiz. A prediction is
compared with a real run. Exit 0 if the choice is right, and 1 if it is not.`,
		Example:           "  tflab lesson removed-hand-over     # shows each question's id\n  tflab answer removed-hand-over QUESTION b",
		Args:              takes(2, 3),
		ValidArgsFunction: a.completeLab,
		RunE: func(cmd *cobra.Command, args []string) error {
			named, question, choice := args[:len(args)-2], args[len(args)-2], args[len(args)-1]
			t, id, err := a.lab(named)
			if t == nil || err != nil && t.Course().Track(id) == nil {
				return err
			}
			mark, err := t.Answer(cmd.Context(), id, question, choice)
			if err != nil {
				return err
			}
			defer a.reportToClass(cmd.Context())
			if mark.Scene != nil && mark.Scene.Last() != nil {
				fmt.Fprintln(a.out, "$", mark.Scene.Last().Command)
				plain.Parts(a.out, view.Result(mark.Scene.Last(), view.Log))
				fmt.Fprintln(a.out)
			}
			if mark.Right {
				plain.Wrap(a.out, "", "Right. "+mark.WhyChosen)
				return nil
			}
			plain.Wrap(a.out, "", "Not quite. "+mark.WhyChosen)
			plain.Wrap(a.out, "", "The answer is "+mark.Correct+". "+mark.WhyCorrect)
			if mark.Next != "" {
				lesson, err := t.Lesson(id)
				if err != nil {
					return err
				}
				next, _ := lesson.Question(mark.Next)
				fmt.Fprint(a.out, "\nYour next try is a different question.\n\n")
				plain.Question(a.out, id, next)
			}
			return exitStatus(exitNotYet)
		},
	}
}
