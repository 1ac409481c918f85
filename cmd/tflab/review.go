package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"tflab/labs/review"
)

func newReviewCmd(a *app) *cobra.Command {
	var (
		plan   string
		tree   review.TreeOptions
		asJSON bool
	)
	cmd := &cobra.Command{
		Use:   "review [DIR | --plan FILE]",
		Short: "Check your own code, or a plan, for the course's mistakes",
		Long: `Review reads files and runs nothing. Each finding names the lab that teaches it.

Given a folder (by default this one), it looks for the course's anti-patterns in
every module there. A comment, "# tflab:ignore RULE", disables a rule for one block.

Given a plan in JSON, it lists what the summary line hides: what is deleted, what is
forgotten, and what is replaced, in which order and why. A delete or a replacement
is a finding unless --allow names it. No attribute's value is ever printed.

It exits with 1 for any finding above level info, 2 if it could not review, else 0.`,
		Example: `  tflab review infra
  terraform show -json tfplan | tflab review --plan -
  tflab review --plan plan.json --allow module.cache --allow 'aws_instance.web["eu"]'`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			switch isPlan := cmd.Flags().Changed("plan"); {
			case isPlan && len(args) > 0:
				return errors.New("review takes a folder or --plan, not both; for several addresses, repeat --allow")
			case isPlan:
				return a.reviewPlan(cmd.Context(), plan, tree.Allow, asJSON)
			case len(tree.Allow) > 0 && tree.Since == "":
				return errors.New(`--allow goes with --plan or --since; in code, silence a rule with "# tflab:ignore RULE"`)
			case len(args) == 0:
				args = []string{"."}
			}
			report, err := tree.Review(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			return a.endReview(report, asJSON, func() { printTreeReview(a.out, args[0], report) })
		},
	}
	cmd.Flags().StringVar(&plan, "plan", "", "a `FILE` of \"terraform show -json\" output, or - for standard input")
	cmd.Flags().StringArrayVar(&tree.Allow, "allow", nil, "the `ADDRESS` of an instance, resource or module that may be deleted or replaced; repeat it for more")
	cmd.Flags().StringVar(&tree.Since, "since", "", "a git `REVISION` to compare the working tree with")
	cmd.Flags().StringArrayVar(&tree.Roots, "root", nil, "a `FOLDER` to judge as a root module; repeat it for more")
	cmd.Flags().StringArrayVar(&tree.Children, "child", nil, "a `FOLDER` to judge as a child module; repeat it for more")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

func (a *app) reviewPlan(ctx context.Context, file string, allow []string, asJSON bool) error {
	in := a.in
	switch info, err := os.Stat(file); {
	case file == "-" && isTerminal(in):
		return errors.New("nothing is piped in; run: terraform show -json tfplan | tflab review --plan -")
	case file == "-":
	case err == nil && info.IsDir():
		return fmt.Errorf("%s is a folder; to review its code, run: tflab review %s", file, file)
	default:
		f, err := os.Open(file)
		if err != nil {
			return fmt.Errorf("can't read the plan: %w", err)
		}
		defer f.Close()
		in = f
	}
	// A read from a pipe can't be cancelled, so an interrupt leaves it behind.
	var report *review.PlanReport
	done := make(chan error, 1)
	go func() {
		var err error
		report, err = review.Plan(in, allow)
		done <- err
	}()
	select {
	case <-ctx.Done():
		return ctx.Err()
	case err := <-done:
		if err != nil {
			return err
		}
	}
	return a.endReview(report, asJSON, func() { printPlanReview(a.out, report) })
}

func (a *app) endReview(report interface{ Passed() bool }, asJSON bool, printText func()) error {
	if !asJSON {
		printText()
	} else if err := a.printJSON(report); err != nil {
		return err
	}
	if !report.Passed() {
		return exitStatus(exitNotYet)
	}
	return nil
}
