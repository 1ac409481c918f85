package script

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"tflab/labs/internal/evidence"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/spec"
	"tflab/runner/engine"
)

// StarterCode gives the files that a person wrote, as the lab's set-up leaves them. It runs no engine,
// and is not ok if they depend on what a run gives.
func StarterCode(lab *spec.Lab, e *engine.Engine) (_ filetree.Tree, ok bool) {
	setup := *lab.Setup
	setup.Steps = slices.DeleteFunc(slices.Clone(setup.Steps), func(step spec.Step) bool {
		return step.Kind == spec.Write && !lab.Roots.IsSource(step.Label)
	})
	played, ok := foresee(lab, &setup, e, filetree.Tree{})
	if !ok || len(played) == 0 {
		return filetree.Tree{}, ok
	}
	return played[len(played)-1].After, true
}

// Foresee is Sketch for a scene whose lab has not been set up. It is not ok if only a run can tell what the edits and commands are.
func Foresee(lab *spec.Lab, scene *spec.Script, e *engine.Engine) (_ []Played, ok bool) {
	start := filetree.Tree{}
	if scene.From != spec.FromEmpty {
		if start, ok = StarterCode(lab, e); !ok {
			return nil, false
		}
	}
	return foresee(lab, scene, e, start)
}

func foresee(lab *spec.Lab, script *spec.Script, e *engine.Engine, start filetree.Tree) ([]Played, bool) {
	if slices.ContainsFunc(script.Steps, func(step spec.Step) bool { return needsRun(lab, step) }) {
		return nil, false
	}
	played, err := Sketch(lab, script, e, start, nil)
	if err != nil || slices.ContainsFunc(played, func(step Played) bool { return editsGeneratedFile(lab, step) }) {
		return nil, false
	}
	return played, true
}

// needsRun reports whether a step reads what a run gives, or has the engine write code.
func needsRun(lab *spec.Lab, step spec.Step) bool {
	writesCode := func(word string) bool {
		return word == "fmt" || strings.HasPrefix(word, "-generate-config-out") || strings.HasPrefix(word, "-from-module")
	}
	inputs := []hcl.Expression{step.When, step.Content, step.Old, step.New, step.To, step.Choice, step.Text, step.Args}
	return slices.ContainsFunc(step.Words, writesCode) ||
		slices.ContainsFunc(inputs, func(expr hcl.Expression) bool { return !evidence.ReadsOnlyEngine(expr, lab.Locals) })
}

// editsGeneratedFile also holds for a deletion that finds nothing, since a run may have made that file.
func editsGeneratedFile(lab *spec.Lab, step Played) bool {
	changed := step.Before.Changed(step.After)
	return step.Kind == spec.Delete && len(changed) == 0 || slices.ContainsFunc(changed, func(name string) bool { return !lab.Roots.IsSource(name) })
}
