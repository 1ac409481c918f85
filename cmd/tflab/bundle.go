package main

import "github.com/spf13/cobra"

func newBundleCmd(_ *app) *cobra.Command { return &cobra.Command{Use: "bundle"} }
