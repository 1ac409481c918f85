package main

import (
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"tflab/content"
	"tflab/internal/suggest"
	"tflab/labs/added"
)

func newCoursePackCmd(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "pack DIR FILE",
		Short: "Pack a course into one file, to give to others",
		Long: `Pack a course into one file, which others add with 'tflab course add FILE'.

The pack holds only the course's own files: no drafts, .git, .terraform or
editors' backups. The same files always give the same pack. Every file must
parse, and no id may clash with the built-in course. Packing runs no lab, so
run 'tflab course verify' first.`,
		Example: "  tflab course pack my-course my-course.course",
		Args:    takes(2, 2),
		RunE: func(_ *cobra.Command, args []string) error {
			pack, err := a.readCourse(args[0])
			if err != nil {
				return err
			}
			if err := (added.Courses{BuiltIn: content.Course()}).CheckAlone(pack); err != nil {
				return err
			}
			if err := pack.Save(args[1]); err != nil {
				return err
			}
			fmt.Fprintf(a.out, "Wrote %s (%s), with the course %s.\nOn each machine, run `%s`.\n", args[1], diskSize(int64(len(pack.Bytes()))),
				describeCourse(pack.Info), suggest.Command("tflab", "course", "add", filepath.Base(args[1])))
			return nil
		},
	}
}
