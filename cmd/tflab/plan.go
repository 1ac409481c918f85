package main

import (
	"cmp"
	"context"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"tflab/cmd/tflab/internal/plain"
	"tflab/internal/suggest"
	"tflab/labs/outcome"
	"tflab/labs/tutor"
)

func newPlanCmd(a *app) *cobra.Command {
	var asJSON bool
	var root string
	cmd := &cobra.Command{
		Use:   "plan [ID]",
		Short: "Say what a plan would do to each object, and why",
		Long: `Plan a lab's workspace, and say in plain words what would happen to each object,
why, and which block causes it. The workspace is not changed. For Terraform's
own text, run ` + "`tflab tf ID -- plan`" + `. In a lab with several root modules,
--root chooses one. The default is the one whose folder you are in, or else
the first.

Exit 0 if the code plans, 1 if it has errors, and 2 if tflab could not plan it.`,
		Example: "  tflab plan removed-hand-over\n  tflab plan --json\n  tflab plan migrate-two-states --root payments",
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	cmd.Flags().StringVar(&root, "root", "", "plan the root module in this `folder`")
	return a.onLab(cmd, func(ctx context.Context, t *tutor.Tutor, id string) error {
		dir, _ := os.Getwd()
		plan, err := t.PlanRoot(ctx, id, cmp.Or(root, t.RootAround(id, dir)))
		if err != nil {
			return err
		}
		a.printTutorNotices()
		if asJSON {
			err = a.printJSON(newPlanJSON(id, plan.Run))
		} else {
			plain.Plan(a.out, plan.Run)
			err = a.printOtherRoots(t, id, plan.Root)
		}
		if err == nil && !plan.OK {
			return exitStatus(exitNotYet)
		}
		return err
	})
}

// printOtherRoots keeps one root's plan from being taken for the whole lab's.
func (a *app) printOtherRoots(t *tutor.Tutor, id, planned string) error {
	lesson, err := t.Lesson(id)
	if err != nil {
		return err
	}
	for _, root := range lesson.RootNames {
		if root != planned {
			fmt.Fprintf(a.out, "\nThat is the plan of %s. For %s, run `%s`.\n", planned, root, suggest.Tflab("plan", id, "--root", root))
		}
	}
	return nil
}

type planJSON struct {
	ID       string        `json:"id"`
	Root     string        `json:"root,omitempty"`
	OK       bool          `json:"ok"`
	Summary  string        `json:"summary"`
	Changes  []changeJSON  `json:"changes"`
	Problems []problemJSON `json:"problems"`
}

type changeJSON struct {
	Address  string `json:"address"`
	Action   string `json:"action"`
	Destroys bool   `json:"destroys"`
	What     string `json:"what"`
	Why      string `json:"why,omitempty"`
	File     string `json:"file,omitempty"`
	Line     int    `json:"line,omitempty"`
	OnCloud  string `json:"on_cloud,omitempty"`
}

type problemJSON struct {
	Warning bool   `json:"warning"`
	Kind    string `json:"kind,omitempty"`
	Summary string `json:"summary"`
	Detail  string `json:"detail,omitempty"`
	Meaning string `json:"meaning,omitempty"`
	File    string `json:"file,omitempty"`
	Line    int    `json:"line,omitempty"`
}

func newPlanJSON(id string, run *outcome.Run) planJSON {
	out := planJSON{ID: id, Root: run.Root, OK: run.OK, Summary: run.Summary, Changes: []changeJSON{}, Problems: []problemJSON{}}
	for _, c := range run.Changes {
		out.Changes = append(out.Changes, changeJSON{c.Address, c.Action, c.Destroys, c.What, c.Why, c.Source.File, c.Source.Line, c.OnCloud})
	}
	for _, p := range run.Problems {
		out.Problems = append(out.Problems, problemJSON{p.Warning, p.Kind, p.Summary, p.Detail, p.Meaning, p.File, p.Line})
	}
	return out
}
