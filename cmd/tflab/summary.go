package main

import (
	"fmt"

	"github.com/spf13/cobra"
)

func newSummaryCmd(a *app) *cobra.Command {
	return &cobra.Command{
		Use:     "summary",
		Short:   "Show what you have learned, and what is worth another go",
		Example: "  tflab summary",
		Args:    takes(0, 0),
		RunE: func(*cobra.Command, []string) error {
			t, err := a.tutor()
			if err != nil {
				return err
			}
			record, err := t.Progress()
			if err == nil {
				fmt.Fprint(a.out, record.Summary(t.Course()))
			}
			return err
		},
	}
}
