package grade

import (
	"archive/zip"
	"encoding/json"
	"io/fs"
	"maps"
	"path/filepath"
	"reflect"
	"slices"

	"tflab/labs/internal/facts"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/journal"
	"tflab/labs/internal/spec"
	"tflab/labs/internal/tfconfig"
	"tflab/runner/engine"
)

// An apply with no changes still rewrites state: it records new dependencies, create_before_destroy and output values.
// Grading the state as that apply would leave it, its settled form, keeps such an apply from changing a verdict.

// settledState reads the refreshed state out of the plan that was saved in dir. It gives nil if there is none.
// `show -json` has the same facts, but not as a state file, and would cost another engine run.
func settledState(dir string) []byte {
	saved, err := zip.OpenReader(filepath.Join(dir, ".terraform", engine.SavedPlan))
	if err != nil {
		return nil
	}
	defer saved.Close()
	state, _ := fs.ReadFile(saved, "tfstate")
	return state
}

// withState gives the files with another state for a root, unless that can't be read.
func withState(files filetree.Tree, root facts.Root, state []byte) filetree.Tree {
	if _, err := engine.ParseState(state); err != nil {
		return files
	}
	files = maps.Clone(files)
	files[root.Path(engine.StateFile)] = filetree.Text(string(state))
	return files
}

// planInputs is what later plans read from a state, besides the objects' attributes.
func planInputs(files filetree.Tree, root facts.Root) []stateResource {
	var state struct{ Resources []stateResource }
	_ = json.Unmarshal(files[root.Path(engine.StateFile)].Data, &state) // a state that can't be read has none
	return slices.DeleteFunc(state.Resources, func(r stateResource) bool { return r.Mode != "managed" })
}

type stateResource struct {
	Module, Mode, Type, Name, Provider string
	Instances                          []struct {
		Key                 json.RawMessage `json:"index_key"`
		Dependencies        []string
		CreateBeforeDestroy bool `json:"create_before_destroy"`
	}
}

// plansAlike reports whether two states of the same objects lead to the same plans.
func plansAlike(roots facts.Roots, a, b filetree.Tree) bool {
	return !slices.ContainsFunc(roots, func(root facts.Root) bool {
		first, second := planInputs(a, root), planInputs(b, root)
		return len(first)+len(second) > 0 && !reflect.DeepEqual(first, second)
	})
}

// addPlan takes in the plan. If there is a settled state, the checks read that, and the journal gains what its apply would record.
func (f *Findings) addPlan(lab *spec.Lab, name facts.Root, plan *facts.Run, settled []byte) {
	root := &f.Roots[slices.Index(lab.Roots, name)]
	root.Plan = plan
	if len(settled) == 0 || lab.Grading == spec.FirstGrading {
		return
	}
	f.Files = withState(f.Files, name, settled)
	now := facts.At(name, f.Files)
	// The saved state still has the outputs whose blocks were deleted.
	maps.DeleteFunc(now.State.Outputs, func(name string, value any) bool {
		declared := slices.ContainsFunc(root.Modules[0].Module.Outputs, func(o tfconfig.Named) bool { return o.Name == name })
		return value == nil || !declared
	})
	f.Journal = append(slices.Clone(f.Journal), journal.Record(journal.Command{Before: root.Now, After: now}))
	root.Now = now
}
