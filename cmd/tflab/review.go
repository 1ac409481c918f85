package main

import (
	"errors"
	"io"

	"github.com/spf13/cobra"

	"tflab/cmd/tflab/internal/reviewformat"
	"tflab/labs/review"
)

const reviewHelp = `Review checks your own code or plans for the mistakes that the course teaches.
It needs no Terraform, credentials or network, and changes no file. Each
finding names the lab that teaches it, and has the block to paste where the
intent is plain.

A folder (by default this one)
  Every module in it is checked, and the end of the report says what was not
  seen. A comment, "# tflab:ignore RULE", turns a rule off for one block. Some
  rules differ for root and child modules; --root and --child correct what the
  review assumed.

A folder and --since
  It also runs git, to compare the code with a revision. That finds a resource
  or module call that was renamed or deleted with no moved or removed block,
  and a change of count or for_each that would destroy objects. --allow names
  what you mean to destroy.

A plan
  Each delete and replacement is an error unless --allow names it. The report
  also lists what is forgotten, moved or imported, and what was deleted outside
  Terraform. No attribute's value is ever printed.

Several plans
  When objects move to another state, give the plans of both root modules. Each
  forgotten object is matched to its import. One that is created again is an
  error.

Formats
  text      for a terminal or a log
  json      for your own scripts
  github    annotations in GitHub Actions, followed by the text
  markdown  a pull-request comment or a job summary
  sarif     a SARIF 2.1.0 file, for code scanning

In every format, it exits with 1 if there is a warning or an error, with 2 if
it could not review, and otherwise with 0.`

func newReviewCmd(a *app) *cobra.Command {
	var (
		plans  []string
		tree   review.TreeOptions
		format = formatText
		asJSON bool
	)
	cmd := &cobra.Command{
		Use:   "review [DIR | --plan FILE...]",
		Short: "Check your own code, or a plan, for the course's mistakes",
		Long:  reviewHelp,
		Example: `  tflab review infra
  tflab review infra --since origin/main --format github
  terraform show -json tfplan | tflab review --plan -
  tflab review --plan plan.json --allow module.cache --allow 'aws_instance.web["eu"]'
  tflab review --plan giver.json --plan receiver.json --format markdown`,
		Args: takes(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			out := a.newReviewOutput(format)
			if asJSON {
				out.format = formatJSON
			}
			switch given := cmd.Flags().Changed; {
			case given("format") && format != out.format:
				return errors.New("--json is short for --format json; give only one format")
			case given("plan") && len(args) > 0:
				return errors.New("review takes a folder or --plan, not both; for several plans or addresses, repeat --plan or --allow")
			case given("plan") && (given("since") || given("root") || given("child")):
				return errors.New("--since, --root and --child go with a folder, not with --plan; run the two reviews one after the other")
			case given("plan"):
				return a.reviewPlans(cmd.Context(), plans, tree.Allow, out)
			case given("since") && tree.Since == "":
				return errors.New("--since is empty, as when a variable is not set; give a git revision, such as origin/main")
			case len(tree.Allow) > 0 && tree.Since == "":
				return errors.New(`--allow goes with --plan or --since; in code, silence a rule with "# tflab:ignore RULE"`)
			case len(args) == 0:
				args = []string{"."}
			}
			report, err := tree.Review(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			inCheckout := reviewformat.CheckoutPaths(args[0])
			path := func(f review.Finding) string { return inCheckout(f.File) }
			document := reviewformat.Document{Report: report.Report, Summary: report.Summary(), Path: path}
			return out.write(report, document, func(w io.Writer) { printTreeReview(w, args[0], report) })
		},
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&plans, "plan", nil, "a `FILE` of \"terraform show -json\" output, or - for standard input; repeat it for more")
	flags.StringArrayVar(&tree.Allow, "allow", nil, "the `ADDRESS` of an instance, resource or module that may be destroyed; repeat it for more")
	flags.StringVar(&tree.Since, "since", "", "a git `REVISION` to compare the working tree with")
	flags.StringArrayVar(&tree.Roots, "root", nil, "a `FOLDER` to judge as a root module; repeat it for more")
	flags.StringArrayVar(&tree.Children, "child", nil, "a `FOLDER` to judge as a child module; repeat it for more")
	flags.Var(&format, "format", "text, json, github, markdown or sarif")
	flags.BoolVar(&asJSON, "json", false, "the same as --format json")
	_ = cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(reviewFormats, cobra.ShellCompDirectiveNoFileComp))
	return cmd
}
