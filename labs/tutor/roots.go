package tutor

import (
	"fmt"
	"slices"
	"strings"

	"tflab/labs/internal/command"
	"tflab/labs/internal/evidence"
	"tflab/labs/internal/facts"
	"tflab/labs/internal/present"
	"tflab/labs/internal/script"
	"tflab/labs/internal/spec"
)

// rootNamed finds one of a lab's roots. No name means the first.
func rootNamed(lab *spec.Lab, name string) (facts.Root, error) {
	switch name = strings.TrimSuffix(name, "/"); {
	case name == "":
		return lab.Roots[0], nil
	case slices.Contains(lab.RootNames, name):
		return facts.Root(name), nil
	case len(lab.RootNames) == 0:
		return "", fmt.Errorf("%s has only one root module, so omit the root %q", lab.ID, name)
	}
	return "", fmt.Errorf("%s has no root module %q. Choose one of these: %s", lab.ID, name, strings.Join(lab.RootNames, ", "))
}

// RootAround names the root of a lab's workspace that a folder lies in. It is empty if there is none.
func (t *Tutor) RootAround(id, dir string) string {
	w := t.workspace(id)
	inside, err := command.Command{}.Root(w.Dir, dir)
	if err != nil {
		return ""
	}
	root, _ := w.Roots().Holding(string(inside))
	return root.Name()
}

// ownershipWarnings tells of each object that several of the workspace's states hold now, or none.
func (open *openLab) ownershipWarnings(stage script.Stage) []string {
	if len(stage.Lab.Roots) < 2 {
		return nil
	}
	files, err := open.Read()
	if err != nil {
		return nil // the next check reports it
	}
	e := evidence.Of(stage.Runner.Engine, stage.Lab.Roots, files, stage.Baseline)
	e.Journal = open.Journal()
	return present.Ownership(e.Misowned())
}
