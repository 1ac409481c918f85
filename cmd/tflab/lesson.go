package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"tflab/cmd/tflab/internal/plain"
	"tflab/internal/suggest"
	"tflab/internal/view"
	"tflab/labs/course"
	"tflab/labs/tutor"
)

func newLessonCmd(a *app) *cobra.Command {
	var taskOnly bool
	cmd := &cobra.Command{
		Use:   "lesson [ID]",
		Short: "Print a lab's lesson and its task",
		Long: `Print a lab's lesson and its task, as Markdown. Its examples are run for real,
in a scratch workspace, and timelines are told in words.`,
		Example: "  tflab lesson removed-hand-over | less\n  tflab lesson --task",
	}
	cmd.Flags().BoolVar(&taskOnly, "task", false, "print only the task")
	return a.onLab(cmd, func(ctx context.Context, t *tutor.Tutor, id string) error {
		return a.printLesson(ctx, t, id, taskOnly)
	})
}

func (a *app) printLesson(ctx context.Context, t *tutor.Tutor, id string, taskOnly bool) error {
	lesson, err := t.Lesson(id)
	if err != nil {
		return err
	}
	fmt.Fprintf(a.out, "# %s\n\n%s\n\n", lesson.Title, lesson.Summary)
	if !taskOnly {
		if err := a.printSteps(ctx, t, lesson); err != nil {
			return err
		}
	}
	if lesson.Sandbox {
		fmt.Fprintf(a.out, "%s Begin with `%s`.\n", lesson.Task, suggest.Tflab("start", id))
		return nil
	}
	fmt.Fprintf(a.out, "## Your task\n\n%s\n\n", lesson.Task)
	if err := a.printTaskQuestions(t, lesson); err != nil {
		return err
	}
	if lesson.Drill != nil && lesson.QuestionsOnly {
		fmt.Fprintf(a.out, "The last answer shows the real plan, and `%s` then finishes the drill.\n", suggest.Tflab("check", id))
		return nil
	}
	fmt.Fprintf(a.out, "Begin with `%s`, and grade with `%s`.\n", suggest.Tflab("start", id), suggest.Tflab("check", id))
	if lesson.Cloud != nil {
		fmt.Fprintf(a.out, "`%s` shows the same situation on a real cloud.\n", suggest.Tflab("cloud", id))
	}
	return nil
}

func (a *app) printTaskQuestions(t *tutor.Tutor, lesson *course.Lesson) error {
	for _, q := range lesson.TaskQuestions() {
		record, err := t.Progress()
		if err != nil {
			return err
		}
		current, _ := tutor.CurrentQuestion(lesson, q, record.Of(lesson.ID).Answers)
		plain.Question(a.out, lesson.ID, current)
	}
	return nil
}

// printSteps prints the text even where the engine is missing, or too old for the lab.
func (a *app) printSteps(ctx context.Context, t *tutor.Tutor, lesson *course.Lesson) error {
	var cannotRun error
	for _, step := range lesson.Steps {
		fmt.Fprintf(a.out, "## %s\n\n", step.Title)
		if step.Before != "" {
			fmt.Fprintf(a.out, "%s\n\n", step.Before)
		}
		if cannotRun == nil {
			cannotRun = a.printWidget(ctx, t, lesson, step)
			if cannotRun != nil {
				fmt.Fprintln(a.err, "Note: the lesson's examples can't be run:", cannotRun)
			}
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if step.Widget == course.Ask {
			q, _ := lesson.Question(step.Args[0])
			plain.Question(a.out, lesson.ID, q)
			if step.After != "" {
				fmt.Fprint(a.out, "(Answer first: what follows gives it away.)\n\n")
			}
		}
		if step.After != "" {
			fmt.Fprintf(a.out, "%s\n\n", step.After)
		}
	}
	return nil
}

func (a *app) printWidget(ctx context.Context, t *tutor.Tutor, lesson *course.Lesson, step course.Step) error {
	for i, arg := range step.Args {
		play := t.Scene
		switch step.Widget {
		case course.Tree:
			modules, err := t.Tree(ctx, lesson.ID, arg)
			if err != nil {
				return err
			}
			if i > 0 {
				fmt.Fprintln(a.out, "After:")
			} else if len(step.Args) > 1 {
				fmt.Fprintln(a.out, "Before:")
			}
			plain.Tree(a.out, modules)
			continue
		case course.Ask:
			q, _ := lesson.Question(arg)
			play, arg = t.Sketch, q.Scene
			if arg == "" {
				continue
			}
		}
		playback, err := play(ctx, lesson.ID, arg)
		if err != nil {
			return err
		}
		if last := playback.Last(); step.Widget == course.Timeline && last != nil && last.Timeline != nil {
			plain.Timeline(a.out, last.Timeline)
		} else {
			plain.Parts(a.out, view.Script(playback, view.Log))
		}
	}
	return nil
}
