package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"tflab/internal/suggest"
	"tflab/labs/course"
	"tflab/labs/tutor"
	"tflab/tui"
)

func newPracticeCmd(a *app) *cobra.Command {
	var opts tutor.PracticeOptions
	var seed int64
	var asJSON, topics, test bool
	cmd := &cobra.Command{
		Use:   "practice",
		Short: "Do five minutes of drills on the topics that are due",
		Long: `Review a colleague's diff, or make a change with no lesson before it. The real
engine marks each drill. A topic that you miss is due again at once, and each
success puts it off for longer.

In a terminal this opens a session of four drills. Otherwise, or with --json, it
makes one drill, whose id works with lesson, answer, tf, check, hint, solution
and undo. The last 20 finished drills are kept, and every unfinished one.`,
		Example: "  tflab practice\n  tflab practice --topics\n  tflab practice --topic hand-over\n  tflab practice --test\n  tflab practice --seed 7 --json",
		Args:    takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if cmd.Flags().Changed("seed") {
				opts.Seed = &seed
			}
			if narrowed := opts.Seed != nil || opts.Topic != ""; topics && test || (topics || test) && narrowed {
				return errors.New("--topics and --test cover the whole course, so neither goes with the other, with --topic or with --seed")
			}
			a.staysOpen = a.hasScreen() && !asJSON && !topics
			t, err := a.tutor()
			if err != nil {
				return err
			}
			if cmd.Flags().Changed("topic") {
				if _, err := t.Course().Topic(opts.Topic); err != nil {
					return err
				}
			}
			switch {
			case topics:
				return a.printTopics(t, asJSON)
			case a.staysOpen:
				return a.runTUI(cmd.Context(), &tui.Practice{PracticeOptions: opts, Test: test})
			case test && asJSON:
				return errors.New("the placement test asks you questions, so it has no JSON. Leave out --json")
			case test:
				return a.placementTest(cmd.Context(), t)
			}
			return a.newDrill(cmd.Context(), t, opts, asJSON)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&opts.Topic, "topic", "", "drill only the topic with this `id`")
	flags.Int64Var(&seed, "seed", 0, "make the one drill that this `number` means to everyone")
	flags.BoolVar(&topics, "topics", false, "list the topics, and when each is due")
	flags.BoolVar(&test, "test", false, "take a placement test of ten questions, to learn which labs you can skip")
	flags.BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

func (a *app) printTopics(t *tutor.Tutor, asJSON bool) error {
	topics, err := t.Topics()
	if err != nil {
		return err
	}
	type topicJSON struct {
		ID    string `json:"id"`
		Title string `json:"title"`
		Due   bool   `json:"due"`
	}
	listed, widest := []topicJSON{}, 0
	for _, topic := range topics {
		listed, widest = append(listed, topicJSON{topic.ID, topic.Title, topic.Due}), max(widest, len(topic.ID))
	}
	if asJSON {
		return a.printJSON(map[string][]topicJSON{"topics": listed})
	}
	if len(topics) == 0 {
		fmt.Fprintln(a.out, "This course has no drills.")
	}
	for _, topic := range topics {
		fmt.Fprintf(a.out, "%-12s  %-*s  %s\n", topic.When, widest, topic.ID, topic.Title)
	}
	return nil
}

func (a *app) newDrill(ctx context.Context, t *tutor.Tutor, opts tutor.PracticeOptions, asJSON bool) error {
	entry, dir, err := t.NewDrill(ctx, opts)
	if err != nil {
		return err
	}
	if asJSON {
		return a.printJSON(struct {
			ID    string           `json:"id"`
			Topic string           `json:"topic"`
			Kind  course.DrillKind `json:"kind"`
			Dir   string           `json:"dir"`
		}{entry.ID, entry.Drill.Topic.ID, entry.Drill.Kind, dir})
	}
	if err := a.printLesson(ctx, t, entry.ID, false); err != nil {
		return err
	}
	fmt.Fprintf(a.out, "The drill's files are in %s\n", dir)
	return nil
}

// printAfterDrill says when a finished drill's topic comes back.
func (a *app) printAfterDrill(t *tutor.Tutor, drill *course.Drill) error {
	topics, err := t.Topics()
	for _, topic := range topics {
		if topic.ID == drill.Topic.ID {
			fmt.Fprintf(a.out, "\nThe topic was: %s. %s\n", topic.Title, topic.ComesBack())
		}
	}
	fmt.Fprintf(a.out, "Next: `%s`\n", suggest.Tflab("practice"))
	return err
}
