package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"tflab/cmd/tflab/internal/plain"
	"tflab/labs/course"
	"tflab/labs/outcome"
)

func newCourseCmd(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "course",
		Short: "Write, verify, pack and add courses of your own",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(newCourseNewCmd(a), newCourseVerifyCmd(a), newCoursePackCmd(a), newCourseAddCmd(a), newCourseListCmd(a), newCourseRemoveCmd(a))
	return cmd
}

type verifyFlags struct {
	labs, drills    []string
	seeds           int
	asJSON, verbose bool
}

func newCourseVerifyCmd(a *app) *cobra.Command {
	var flags verifyFlags
	cmd := &cobra.Command{
		Use:   "verify [DIR]",
		Short: "Play every lab through the real engine",
		Long: `Play a course through the real engine: each starter must fail, each solution
pass, each mistake fail the check that it names, and each claim hold. Each drill
is played in the same way, with a seed for each of its cases.

Without DIR it is the built-in course. Naming DIR agrees to run its commands.
Exit 0 if all holds, 1 if the course has a fault, and 2 if it could not be played.`,
		Example: "  tflab course verify\n  tflab course verify my-course --lab basics-hello -v\n  tflab course verify --engine tofu --json",
		Args:    takes(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 {
				a.useCourse(args[0])
				a.trust = true
			}
			a.withoutAdded = true
			return a.verify(cmd.Context(), flags)
		},
	}
	cmd.Flags().StringSliceVar(&flags.labs, "lab", nil, "verify only the lab with this `ID`; may be repeated")
	cmd.Flags().StringSliceVar(&flags.drills, "drill", nil, "verify only the drill template in this `folder`; may be repeated")
	cmd.Flags().IntVar(&flags.seeds, "seeds", 2, "play at least this `many` seeds of each drill")
	cmd.Flags().BoolVar(&flags.asJSON, "json", false, "print JSON")
	cmd.Flags().BoolVarP(&flags.verbose, "verbose", "v", false, "list each case, with what a learner would be told")
	return cmd
}

type verifyReport struct {
	Passed bool                   `json:"passed"`
	Engine string                 `json:"engine"`
	Labs   []outcome.Verification `json:"labs"`
	Drills []outcome.Verification `json:"drills,omitempty"`
	// Faults are those that belong to no lab.
	Faults []course.Fault `json:"faults"`
}

func (a *app) verify(ctx context.Context, flags verifyFlags) error {
	report := verifyReport{Labs: []outcome.Verification{}, Faults: []course.Fault{}}
	faults, err := a.playCourse(ctx, flags, &report)
	if err != nil && !errors.As(err, &faults) {
		return err
	}
	report.Faults = append(report.Faults, faults...)
	counts := map[outcome.Status]int{}
	for _, lab := range report.Labs {
		counts[lab.Status]++
	}
	faultyDrills := len(slices.DeleteFunc(slices.Clone(report.Drills), func(v outcome.Verification) bool { return v.Status != outcome.Fail }))
	report.Passed = len(faults)+counts[outcome.Fail]+faultyDrills == 0
	if flags.asJSON {
		if err := a.printJSON(report); err != nil {
			return err
		}
	} else {
		a.printFaults(faults)
		if len(report.Drills) > 0 {
			fmt.Fprintf(a.out, "On %s: %s played, %d with faults.\n", report.Engine, english.Plural(len(report.Drills), "drill", ""), faultyDrills)
		}
		if len(report.Labs) > 0 {
			fmt.Fprintf(a.out, "On %s: %s verified, %d with faults, %d skipped.\n", report.Engine,
				english.Plural(counts[outcome.Pass], "lab", ""), counts[outcome.Fail], counts[outcome.Skipped])
		}
	}
	if !report.Passed {
		return exitStatus(exitNotYet)
	}
	return nil
}

func (a *app) playCourse(ctx context.Context, flags verifyFlags, report *verifyReport) (course.Faults, error) {
	t, err := a.tutor()
	if err != nil {
		return nil, err
	}
	labs := t.Course().Labs()
	for _, id := range flags.labs {
		if _, err := t.Course().Lab(id); err != nil {
			return nil, fmt.Errorf("%w. A new lab must be in its track.hcl's `labs`", err)
		}
		labs = slices.DeleteFunc(labs, func(lab *course.Lab) bool { return !slices.Contains(flags.labs, lab.ID) })
	}
	into := func(list *[]outcome.Verification) func(outcome.Verification) {
		return func(v outcome.Verification) {
			_, report.Engine = t.Engine()
			if *list = append(*list, v); !flags.asJSON {
				a.printVerification(v, flags.verbose)
			}
		}
	}
	var faults course.Faults
	if len(flags.labs) > 0 || len(flags.drills) == 0 {
		faults, err = t.Verify(ctx, labs, into(&report.Labs))
	}
	if err == nil && (len(flags.drills) > 0 || len(flags.labs) == 0) {
		err = t.VerifyDrills(ctx, flags.drills, flags.seeds, into(&report.Drills))
	}
	if more, ok := errors.AsType[course.Faults](err); ok {
		return append(faults, more...), nil
	}
	return faults, err
}

func (a *app) printVerification(v outcome.Verification, verbose bool) {
	if v.Status == outcome.Skipped {
		fmt.Fprintln(a.out, "skipped", v.Detail)
		return
	}
	fmt.Fprintf(a.out, "%-7s %s (%s)\n", okOrFail(v.Status == outcome.Pass), v.ID, english.Plural(len(v.Cases), "case", ""))
	for _, c := range v.Cases {
		if verbose {
			plain.Wrap(a.out, fmt.Sprintf("  %-5s ", okOrFail(c.OK)), strings.TrimSuffix(c.Name+": "+c.Detail, ": "))
		}
	}
	a.printFaults(v.Faults)
}

func okOrFail(ok bool) string {
	if ok {
		return "ok"
	}
	return "FAIL"
}

// printFaults starts each fault with a path that an editor can open.
func (a *app) printFaults(faults course.Faults) {
	for _, f := range faults {
		f.File = filepath.Join(a.course, f.File)
		fmt.Fprintln(a.out, strings.ReplaceAll(f.Error(), "\n", "\n    "))
	}
}
