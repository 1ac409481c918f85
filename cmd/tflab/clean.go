package main

import "github.com/spf13/cobra"

func newCleanCmd(_ *app) *cobra.Command { return &cobra.Command{Use: "clean"} }
