package main

import (
	"fmt"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"tflab/cmd/tflab/internal/plain"
	"tflab/labs/class"
)

func newClassReportCmd(a *app) *cobra.Command {
	var (
		opts class.ReportOptions
		past string
	)
	cmd := &cobra.Command{
		Use:   "report FILE",
		Short: "Write the class's results as a page to hand over",
		Long: `Write one HTML page that needs no network and prints well. It has each lab's
pass rate and time, the commonest mistakes and missed questions, the room's
votes, each learner's results, and the scores of those who took the placement
test twice. It says that results are self-reported.

The host may be running or not. An earlier report is replaced, and no other
file is. With - as FILE, the page is printed.`,
		Example: "  tflab class report report.html\n  tflab class report report.html --anonymous --title \"Platform team, March\"",
		Args:    takes(1, 1),
		RunE: func(_ *cobra.Command, args []string) error {
			results, err := a.classResults(past)
			if err != nil {
				return err
			}
			t, err := a.tutorOf(results)
			if err != nil {
				return err
			}
			if args[0] == "-" {
				return results.WriteReport(a.rawOut, t, opts)
			}
			if err := results.SaveReport(args[0], t, opts); err != nil {
				return err
			}
			fmt.Fprintf(a.out, "Wrote %s, with the results of %s.\nOpen it in a browser to read it, or to print it as a PDF.\n",
				args[0], english.Plural(results.Learners, "learner", ""))
			if opts.Anonymous {
				plain.Wrap(a.out, "", "It has no learner's name, but read it before you hand it over. "+
					"Your own polls are quoted as you typed them, and in a small class people may be recognised by their results.")
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&opts.Anonymous, "anonymous", false, "leave out names, and number learners by their results")
	cmd.Flags().StringVar(&opts.Title, "title", "", "head the page with this `text`, and not the course's title")
	cmd.Flags().StringVar(&past, "past", "", "report on the class of this `date`, which --new has replaced")
	return cmd
}
