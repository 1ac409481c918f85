package main

import "github.com/spf13/cobra"

func newCourseNewCmd(_ *app) *cobra.Command { return &cobra.Command{Use: "new"} }
