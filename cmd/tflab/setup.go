package main

import "github.com/spf13/cobra"

func newSetupCmd(_ *app) *cobra.Command { return &cobra.Command{Use: "setup"} }
