package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"tflab/cmd/tflab/internal/plain"
	"tflab/labs/class"
	"tflab/labs/home"
	"tflab/labs/tutor"
)

func newClassExportCmd(a *app) *cobra.Command {
	var (
		asJSON, bom bool
		past        string
	)
	cmd := &cobra.Command{
		Use:   "export",
		Short: "Print the class's results as CSV",
		Long: `Print a row for each learner and lab, with status, attempts, hints, time, and
whether the solution was read before the pass. That cell is empty if an older
tflab did not report it. The host may be running or not. Results are
self-reported: they are no exam.`,
		Example: "  tflab class export > results.csv\n  tflab class export --json",
		Args:    takes(0, 0),
		RunE: func(*cobra.Command, []string) error {
			if asJSON && bom {
				return errors.New("--bom is for CSV: leave it out, or --json")
			}
			results, err := a.classResults(past)
			if err != nil {
				return err
			}
			if t, err := a.tutorOf(results); err == nil {
				results.Describe(t)
			} else {
				plain.Wrap(a.err, "Note: ", fmt.Sprintf("The labs' titles are left out, because %v.", err))
			}
			if asJSON {
				return a.printJSON(results)
			}
			if bom {
				fmt.Fprint(a.rawOut, "\ufeff")
			}
			return results.WriteCSV(a.rawOut)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON, which adds answers, their marks and the commonest mistakes")
	cmd.Flags().BoolVar(&bom, "bom", false, "mark the CSV as UTF-8, which Excel needs for names beyond ASCII")
	cmd.Flags().StringVar(&past, "past", "", "print the class of this `date`, which --new has replaced")
	return cmd
}

// classResults reads the hosted class, or a past one, and says so if records are damaged.
func (a *app) classResults(past string) (class.Results, error) {
	dir, err := home.Find()
	if err != nil {
		return class.Results{}, err
	}
	results, err := class.ReadResults(dir, past)
	if results.Damaged > 0 {
		fmt.Fprintf(a.err, "Note: damaged records were left out (%d). They return when those learners next report, or you import their files.\n", results.Damaged)
	}
	return results, err
}

// tutorOf opens the course that a class was on.
func (a *app) tutorOf(results class.Results) (*tutor.Tutor, error) {
	t, err := a.tutor()
	if err == nil && t.Course().ID != results.Course {
		err = fmt.Errorf("the class was on the course %q, and not on %q. Give that course's folder with --course DIR, "+
			"or leave --course out for the built-in one", results.Course, t.Course().ID)
	}
	return t, err
}
