package main

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"
)

// editor only makes notes: labs can be edited from any other window.
func (r doctorReport) editor() {
	for _, variable := range []string{"VISUAL", "EDITOR"} {
		command := strings.TrimSpace(os.Getenv(variable))
		if command == "" {
			continue
		}
		_, err := exec.LookPath(command)
		if words, _ := shellquote.Split(command); err != nil && len(words) > 0 {
			_, err = exec.LookPath(words[0])
		}
		if err != nil {
			r.line("note", "editor", fmt.Sprintf("%s is %q, which is not installed. Set it to an editor that is.", variable, command))
			return
		}
		r.line("ok", "editor", fmt.Sprintf("%s, from %s", command, variable))
		return
	}
	r.line("note", "editor", "VISUAL and EDITOR are unset. Set one to choose your editor.")
}

// environment gives names alone: the values may be secrets, and people paste this report.
func (r doctorReport) environment() {
	var names []string
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "TF_") || strings.HasPrefix(name, "TOFU_") {
			names = append(names, name)
		}
	}
	if len(names) == 0 {
		r.line("ok", "settings", "no TF_ variables are set")
		return
	}
	slices.Sort(names)
	r.line("note", "settings", "labs ignore these variables of yours:\n"+strings.Join(names, "\n"))
}
