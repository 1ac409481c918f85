package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"tflab/labs/course"
)

func newReferenceCmd(a *app) *cobra.Command {
	return &cobra.Command{
		Use:     "reference [TRACK | WORDS...]",
		Short:   "Print or search the tracks' one-screen references",
		Long:    "Print a track's reference, or all of them, or the lines that have every word\ngiven. Exit 1 if nothing does.",
		Example: "  tflab reference lifecycle\n  tflab reference cannot be destroyed",
		RunE: func(_ *cobra.Command, args []string) error {
			t, err := a.tutor()
			if err != nil {
				return err
			}
			tracks, query := t.Course().Tracks, strings.Join(args, " ")
			if track := t.Course().Track(query); track != nil {
				tracks, query = []*course.Track{track}, ""
			}
			text := course.Reference(tracks, query)
			if text == "" {
				fmt.Fprintln(a.err, "tflab: nothing in the references matches. Try fewer words.")
				return exitStatus(exitNotYet)
			}
			fmt.Fprintln(a.out, text)
			return nil
		},
	}
}
