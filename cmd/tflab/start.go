package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"tflab/internal/suggest"
	"tflab/labs/tutor"
)

func newStartCmd(a *app) *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "start [ID]",
		Short:   "Make a lab's workspace, and print where it is",
		Long:    "Make a lab's workspace if it has none, and print its folder and its task.\nAn existing workspace is not changed.\n\nThe ID `sandbox` names a workspace with no task, for trying an idea.",
		Example: "  tflab start removed-hand-over\n  cd \"$(tflab start removed-hand-over --json | jq -r .dir)\"\n  tflab start sandbox --from removed-hand-over",
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	from := a.starterFlag(cmd)
	return a.onLab(cmd, func(ctx context.Context, t *tutor.Tutor, id string) error {
		if *from != "" {
			done, err := resetSandbox(ctx, t, "start", id, *from)
			if err != nil {
				return err
			}
			fmt.Fprintln(a.err, "Note:", done)
		}
		dir, err := t.Start(ctx, id)
		if err != nil {
			return err
		}
		defer a.reportToClass(ctx)
		if asJSON {
			return a.printJSON(struct {
				ID  string `json:"id"`
				Dir string `json:"dir"`
			}{id, dir})
		}
		lesson, err := t.Lesson(id)
		if err != nil {
			return err
		}
		fmt.Fprintf(a.out, "%s\n\n%s\n\nEdit the files in %s\n", lesson.Title, lesson.Task, dir)
		if lesson.Sandbox {
			fmt.Fprintf(a.out, "See the plan with `%s`, and apply it with `%s`.\n",
				suggest.Tflab("plan", id), suggest.Tflab("tf", id, "--", "apply"))
			return nil
		}
		fmt.Fprintf(a.out, "Run Terraform with `%s`, and check your work with `%s`.\n",
			suggest.Tflab("tf", id, "--", "plan"), suggest.Tflab("check", id))
		return nil
	})
}
