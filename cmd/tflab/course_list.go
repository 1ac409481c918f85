package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"tflab/cmd/tflab/internal/plain"
	"tflab/labs/added"
)

func newCourseListCmd(a *app) *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "List the built-in course and those that you added",
		Example: "  tflab course list\n  tflab course list --json",
		Args:    takes(0, 0),
		RunE:    func(*cobra.Command, []string) error { return a.listCourses(asJSON) },
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

func (a *app) listCourses(asJSON bool) error {
	courses, err := a.addedCourses()
	if err != nil {
		return err
	}
	all, err := courses.List()
	if err != nil {
		return err
	}
	if asJSON {
		return a.printJSON(map[string][]added.Info{"courses": all})
	}
	for _, c := range all {
		switch {
		case c.BuiltIn:
			plain.Wrap(a.out, "built-in  ", describeCourse(c))
		case c.Problem == "":
			plain.Wrap(a.out, "added     ", describeCourse(c))
		default:
			fmt.Fprintln(a.out, "left out ", c.ID)
			plain.Wrap(a.out, "          ", c.Problem+". Add it again, or remove it. Your work in it is kept.")
			continue
		}
		plain.Wrap(a.out, "          Tracks: ", strings.Join(c.Tracks, ", "))
	}
	if len(all) == 1 {
		fmt.Fprintln(a.out, "You have added no course. `tflab course add FILE` adds one.")
	}
	return nil
}

func newCourseRemoveCmd(a *app) *cobra.Command {
	return &cobra.Command{
		Use:               "remove ID",
		Short:             "Remove an added course, and keep your work in it",
		Example:           "  tflab course remove my-course",
		Args:              takes(1, 1),
		ValidArgsFunction: a.completeAdded,
		RunE: func(_ *cobra.Command, args []string) error {
			courses, err := a.addedCourses()
			if err == nil {
				err = courses.Remove(args[0])
			}
			if err != nil {
				return err
			}
			fmt.Fprintf(a.out, "Removed the course %s.\n", args[0])
			if dir, begun := courses.Work(args[0]); begun {
				fmt.Fprintf(a.out, "Your progress and workspaces come back if you add it again. They are kept in:\n  %s\n", dir)
			}
			return nil
		},
	}
}

func (a *app) completeAdded(_ *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
	if courses, err := a.addedCourses(); err == nil && len(args) == 0 {
		return courses.IDs(), cobra.ShellCompDirectiveNoFileComp
	}
	return nil, cobra.ShellCompDirectiveNoFileComp
}
