// Package inspect finds what the engine would miss, report badly, or answer by calling out.
package inspect

import (
	"bytes"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"tflab/internal/problem"
	"tflab/labs/internal/facts"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/modtree"
	"tflab/labs/internal/tfconfig"
	"tflab/runner/engine"
)

// Code finds what must be mended before the engine is run on the root of this tree.
func Code(e *engine.Engine, files filetree.Tree, tree modtree.Tree) []facts.Problem {
	var problems []facts.Problem
	for _, name := range read(files, tree) {
		for _, d := range tfconfig.Unreadable(name, files[name].Data) {
			p := facts.ProblemAt(*d.Subject, problem.Unreadable, "")
			p.Summary, p.Detail = d.Summary, d.Detail
			problems = append(problems, p)
		}
	}
	if len(problems) > 0 {
		return problems // nothing else can be read reliably
	}
	for _, node := range tree.Loaded() {
		problems = append(problems, reach(e, node.Module)...)
		problems = append(problems, otherStates(tree[0].Module.Dir, node.Module)...)
	}
	for _, name := range read(files, tree) {
		if len(problems) == 0 && unsure(tree, name) {
			problems = skim(name, files[name].Data)
		}
	}
	return slices.Compact(problems)
}

func folders(tree modtree.Tree) map[string]bool {
	dirs := map[string]bool{}
	for _, node := range tree.Loaded() {
		dirs[node.Module.Dir] = true
	}
	return dirs
}

// read lists the files that the engine reads as HCL.
func read(files filetree.Tree, tree modtree.Tree) []string {
	dirs := folders(tree)
	return files.Filter(func(name string) bool {
		base := strings.TrimSuffix(path.Base(name), ".json")
		vars := path.Dir(name) == tree[0].Module.Dir && (base == "terraform.tfvars" || strings.HasSuffix(base, ".auto.tfvars"))
		return !files[name].IsLink() && (vars || dirs[path.Dir(name)] && tfconfig.IsConfig(path.Base(name)))
	}).Paths()
}

// reach finds what would take the engine outside the workspace.
func reach(e *engine.Engine, m *tfconfig.Module) []facts.Problem {
	var problems []facts.Problem
	for _, b := range m.Backends {
		problems = append(problems, facts.ProblemAt(b.Range, problem.Backend, ""))
	}
	carried := []string{"terraform"}
	for _, p := range e.Providers {
		carried = append(carried, p.Name)
	}
	foreign := func(at hcl.Range, name string) {
		problems = append(problems, facts.ProblemAt(at, problem.ForeignProvider, name))
	}
	known := slices.Clone(carried)
	for _, r := range m.RequiredProviders {
		source := strings.ToLower(r.Source)
		if source == "" {
			source = "hashicorp/" + r.Name
		}
		known = append(known, r.Name)
		namespace := path.Base(path.Dir(source))
		if !slices.Contains(carried, path.Base(source)) || namespace != "hashicorp" && namespace != "builtin" {
			foreign(r.Range, source)
		}
	}
	for _, r := range slices.Concat(m.Resources, m.DataSources) {
		if name, _, _ := strings.Cut(r.Type, "_"); !slices.Contains(known, name) {
			foreign(r.Range, name)
		}
	}
	for _, p := range m.Providers {
		if name, _, _ := strings.Cut(p.Name, "."); !slices.Contains(known, name) {
			foreign(p.Range, name)
		}
	}
	for _, call := range m.Calls {
		if call.Source != "" {
			problems = append(problems, source(call.Range, m.Dir, call.Source)...)
		}
	}
	return problems
}

// otherStates finds each terraform_remote_state that could call out, or that a copy of the workspace would not follow.
func otherStates(root string, m *tfconfig.Module) (problems []facts.Problem) {
	for _, state := range m.RemoteStates {
		// With a name in front, an absolute path would look like one inside the workspace.
		outside := !filetree.Local(path.Join(root, state.Path)) || !filetree.Local(state.Path) && !strings.HasPrefix(path.Clean(state.Path), "..")
		if state.Backend != "local" || outside {
			problems = append(problems, facts.ProblemAt(state.Range, problem.RemoteState, ""))
		}
	}
	return problems
}

func source(at hcl.Range, dir, source string) []facts.Problem {
	switch {
	case modtree.IsLocal(source) && !filetree.Local(path.Join(dir, source)):
		return []facts.Problem{facts.ProblemAt(at, problem.SourceOutside, source)}
	case !modtree.IsLocal(source) && !strings.HasPrefix(strings.ToLower(source), engine.ModuleHost+"/"):
		return []facts.Problem{facts.ProblemAt(at, problem.SourceRemote, source)}
	}
	return nil
}

// MaxCount is the largest literal count that is graded. A computed one meets the deadline instead.
const MaxCount = 500

var literalCount = regexp.MustCompile(`(?m)^[^#/\n]*?\bcount"?\s*[=:]\s*(\d+)\s*(?:[,}#\r]|//|$)`)

// Size refuses a count that the engine would take minutes and gigabytes to plan.
func Size(files filetree.Tree, tree modtree.Tree) error {
	for _, name := range read(files, tree) {
		data := files[name].Data
		for _, m := range literalCount.FindAllSubmatchIndex(data, -1) {
			n, err := strconv.Atoi(string(data[m[2]:m[3]]))
			if line := 1 + bytes.Count(data[:m[2]], []byte("\n")); (err != nil || n > MaxCount) && repeats(tree, name, line) {
				return fmt.Errorf("%s line %d: a count of more than %d is %w. No lab needs more than a few: lower it", name, line, MaxCount, filetree.ErrLimit)
			}
		}
	}
	return nil
}

// repeats reports whether a line is in a block that has a count.
func repeats(tree modtree.Tree, file string, line int) bool {
	holds := func(r hcl.Range) bool { return r.Filename == file && r.Start.Line <= line && line <= r.End.Line }
	return slices.ContainsFunc(tree, func(n modtree.Node) bool {
		return n.Call.Repeated && holds(n.Call.Range) ||
			n.Module != nil && slices.ContainsFunc(n.Module.Resources, func(r tfconfig.Resource) bool { return r.Count && holds(r.Range) })
	})
}
