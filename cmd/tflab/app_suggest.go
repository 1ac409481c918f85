package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"

	"tflab/internal/suggest"
)

// inLabShell reports whether tflab was started from a lab's shell, where it is given its course without being asked.
func inLabShell() bool { return os.Getenv("TFLAB_LAB") != "" }

// useCourse chooses an outside course, and makes each suggested command name it.
func (a *app) useCourse(dir string) {
	a.course = dir
	if dir != "" && !inLabShell() {
		suggest.UseCourse(a.courseFromAnywhere())
	}
}

// courseFromAnywhere is a value for --course that means the same in any folder, such as a workspace.
func (a *app) courseFromAnywhere() string {
	if full, err := filepath.Abs(a.course); err == nil && !a.isAddedID(a.course) {
		return full
	}
	return a.course
}

// printHowToRun follows advice to run Terraform. The user's own Terraform lacks the lab's providers and modules.
func (a *app) printHowToRun(w io.Writer, id string) {
	if !inLabShell() {
		command, _ := a.opened.Engine()
		fmt.Fprintf(w, "\nFor `%s`, type `%s`.\n", command, suggest.Tflab("tf", id, "--"))
	}
}
