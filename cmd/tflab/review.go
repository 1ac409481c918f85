package main

import "github.com/spf13/cobra"

func newReviewCmd(_ *app) *cobra.Command { return &cobra.Command{Use: "review"} }
