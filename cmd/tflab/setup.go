package main

import (
	"fmt"

	"github.com/spf13/cobra"
)

func newSetupCmd(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "setup",
		Short: "Install the engine and the providers ahead of time",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			e, err := a.ensureEngine(cmd.Context())
			if err != nil {
				return err
			}
			fmt.Fprintf(a.out, "%s is ready.\n", e)
			return nil
		},
	}
}
