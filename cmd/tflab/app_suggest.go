package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"tflab/internal/suggest"
)

// inLabShell reports whether tflab was started from a lab's shell, where it is given its course without being asked.
func inLabShell() bool { return os.Getenv("TFLAB_LAB") != "" }

// useCourse chooses an outside course, and makes each suggested command name it.
// The path there is absolute, because the command may be run from a workspace.
func (a *app) useCourse(dir string) {
	a.course = dir
	if dir != "" && !inLabShell() {
		full, _ := filepath.Abs(dir)
		suggest.UseCourse(cmp.Or(full, dir))
	}
}

// printHowToRun follows advice to run Terraform. The user's own Terraform lacks the lab's providers and modules.
func (a *app) printHowToRun(w io.Writer, id string) {
	if !inLabShell() {
		command, _ := a.opened.Engine()
		fmt.Fprintf(w, "\nFor `%s`, type `%s`.\n", command, suggest.Tflab("tf", id, "--"))
	}
}
