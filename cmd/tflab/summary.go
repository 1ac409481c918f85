package main

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"tflab/cmd/tflab/internal/plain"
	"tflab/internal/suggest"
	"tflab/labs/tutor"
)

func newSummaryCmd(a *app) *cobra.Command {
	var asMarkdown bool
	cmd := &cobra.Command{
		Use:   "summary [ID | TRACK]",
		Short: "Show your handbook: what to remember, your code and your mistakes",
		Long: `Your handbook has a page for each lab: what to remember, your own passing code,
and what you got wrong. It also has each track's runbook.

With no argument, print a short overview. With the ID of a lab or a track, print
its pages. --markdown prints the whole handbook, as a file to keep.`,
		Example:           "  tflab summary\n  tflab summary removed-hand-over\n  tflab summary --markdown > handbook.md",
		Args:              takes(0, 1),
		ValidArgsFunction: a.completeLab,
		RunE: func(cmd *cobra.Command, args []string) error {
			t, err := a.tutor()
			if err != nil {
				return err
			}
			var id string
			if len(args) > 0 {
				id = args[0]
			} else if !asMarkdown {
				return a.printOverview(t)
			}
			slow := time.AfterFunc(2*time.Second, func() {
				if isTerminal(a.rawErr) {
					fmt.Fprintln(a.err, "Running Terraform to fill in what an earlier tflab did not record…")
				}
			})
			text, err := t.Handbook(cmd.Context(), id)
			slow.Stop()
			if asMarkdown {
				fmt.Fprint(a.rawOut, text)
			} else {
				plain.Markdown(a.out, text)
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&asMarkdown, "markdown", false, "print the whole handbook, or the pages named, as Markdown to keep")
	return cmd
}

func (a *app) printOverview(t *tutor.Tutor) error {
	text, err := t.HandbookOverview()
	if err != nil {
		return err
	}
	plain.Markdown(a.out, text)
	fmt.Fprintf(a.out, "\nYour passing code and your mistakes in one lab: `%s`\nThe whole handbook, with the runbooks: `%s > handbook.md`\n",
		suggest.Tflab("summary", "ID"), suggest.Tflab("summary", "--markdown"))
	return nil
}
