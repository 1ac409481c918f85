package main

import (
	"os"
	"slices"
	"strings"

	"tflab/labs/tutor"
)

// editor only makes notes: labs can be edited from any other window.
func (r doctorReport) editor() {
	if argv, err := tutor.Editor(); err != nil {
		r.line("note", "editor", err.Error())
	} else {
		r.line("ok", "editor", strings.Join(argv, " "))
	}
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
