// Command tflab is an interactive tutorial and lab runner for Terraform.
package main

import (
	"os"

	"tflab/cmd/tflab/internal/earlyterm"
)

func main() {
	earlyterm.Restore()
	os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
