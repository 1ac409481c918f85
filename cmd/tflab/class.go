package main

import "github.com/spf13/cobra"

func newClassCmd(_ *app) *cobra.Command { return &cobra.Command{Use: "class"} }
