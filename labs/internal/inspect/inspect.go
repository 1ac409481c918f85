// Package inspect finds what the engine would miss, report badly, or answer by calling out.
package inspect

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"tflab/labs/internal/filetree"
	"tflab/labs/internal/modtree"
	"tflab/labs/internal/safetext"
	"tflab/labs/internal/tfconfig"
	"tflab/labs/outcome"
	"tflab/runner/engine"
)

func problem(at hcl.Range, summary, meaning string) outcome.Problem {
	return outcome.Problem{File: safetext.Line(at.Filename), Line: at.Start.Line, Summary: safetext.Line(summary), Meaning: safetext.Line(meaning)}
}

func top(file string) hcl.Range {
	return hcl.Range{Filename: file, Start: hcl.Pos{Line: 1}}
}

// Code finds what must be mended before the engine is run on these files.
func Code(e *engine.Engine, files filetree.Tree, tree modtree.Tree) []outcome.Problem {
	var problems []outcome.Problem
	for _, name := range read(files, tree) {
		if p, found := encoding(name, files[name].Data); found {
			problems = append(problems, p)
		}
	}
	if len(problems) > 0 {
		return problems // nothing else can be read reliably
	}
	for _, node := range tree {
		if node.Module != nil {
			problems = append(problems, reach(e, node)...)
		}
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
	for _, node := range tree {
		if node.Module != nil {
			dirs[node.Module.Dir] = true
		}
	}
	return dirs
}

// read lists the files that the engine reads as HCL.
func read(files filetree.Tree, tree modtree.Tree) []string {
	dirs := folders(tree)
	return files.Filter(func(name string) bool {
		base := strings.TrimSuffix(path.Base(name), ".json")
		vars := path.Dir(name) == "." && (base == "terraform.tfvars" || strings.HasSuffix(base, ".auto.tfvars"))
		return !files[name].IsLink() && (vars || dirs[path.Dir(name)] && tfconfig.IsConfig(path.Base(name)))
	}).Paths()
}

// reach finds what would take the engine outside the workspace.
func reach(e *engine.Engine, node modtree.Node) []outcome.Problem {
	var problems []outcome.Problem
	m := node.Module
	for _, b := range m.Backends {
		problems = append(problems, backend(b.Range))
	}
	carried := []string{"terraform"}
	for _, p := range e.Providers {
		carried = append(carried, p.Name)
	}
	foreign := func(at hcl.Range, name string) {
		problems = append(problems, problem(at, fmt.Sprintf("The course doesn't carry a provider called %q", name),
			"Labs run offline, on "+strings.Join(carried[1:], " and ")+", and on terraform_data. Check the spelling, or delete the block."))
	}
	known := slices.Clone(carried)
	for _, r := range m.RequiredProviders {
		source := strings.ToLower(r.Source)
		if source == "" {
			source = "hashicorp/" + r.Name
		}
		if known = append(known, r.Name); !slices.Contains(carried, path.Base(source)) || !slices.Contains([]string{"hashicorp", "builtin"}, path.Base(path.Dir(source))) {
			foreign(r.Range, source)
		}
	}
	for _, r := range slices.Concat(m.Resources, m.DataSources) {
		if name, _, _ := strings.Cut(r.Type, "_"); !slices.Contains(known, name) {
			foreign(r.Range, name)
		} else if r.Type == "terraform_remote_state" {
			problems = append(problems, problem(r.Range, "A lab can't read another state", "It could call out, and labs run offline. Delete the block."))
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

func backend(at hcl.Range) outcome.Problem {
	return problem(at, "A lab can't have a backend or cloud block",
		"It would move the state out of this folder, where tflab grades it and undo restores it, and a remote one would call out. Delete the block.")
}

func source(at hcl.Range, dir, source string) []outcome.Problem {
	switch {
	case modtree.IsLocal(source) && !filetree.Local(path.Join(dir, source)):
		return []outcome.Problem{problem(at, fmt.Sprintf("The source %q is outside the workspace", source),
			"A source is relative to the file that holds the call. Keep the module inside this folder.")}
	case !modtree.IsLocal(source) && !strings.HasPrefix(strings.ToLower(source), engine.ModuleHost+"/"):
		return []outcome.Problem{problem(at, fmt.Sprintf("The source %q would be downloaded", source),
			"Labs run offline. A folder's source starts with ./ or ../, and a lab's published modules are at "+engine.ModuleHost+".")}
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
			if line := lineAt(data, m[2]); (err != nil || n > MaxCount) && repeats(tree, name, line) {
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
