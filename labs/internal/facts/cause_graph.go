package facts

import (
	"slices"
	"strings"

	"tflab/internal/address"
	"tflab/internal/problem"
	"tflab/labs/internal/modtree"
	"tflab/labs/internal/tfconfig"
	"tflab/runner/engine"
)

func (f *causeFinder) absentProvider(p Problem) (Cause, string) {
	wanted, ok := problem.ProviderNamedIn(p.Detail)
	if !ok {
		return "", ""
	}
	inState := slices.ContainsFunc(f.run.Before.State.Objects, func(o engine.Object) bool {
		return o.Provider == wanted.Address
	})
	node, read := f.moduleAt(wanted.Module)
	if !read {
		if inState && f.readAll() {
			return CallDeleted, wanted.Module
		}
		return "", ""
	}
	name := localName(node.Module, wanted.Type)
	if wanted.Alias != "" {
		name += "." + wanted.Alias
	}
	switch {
	case slices.ContainsFunc(node.Module.Providers, func(b tfconfig.Named) bool { return b.Name == name }):
		return "", ""
	case node.Depth == 0 && inState:
		return RootAliasDeleted, name
	case node.Depth == 0:
		return RootAliasUndeclared, name
	case inState && (wanted.Alias == "" || !usesProvider(node.Module, name)):
		return ChildProviderDeleted, wanted.Module
	case !slices.Contains(node.Call.Providers, name):
		return NotInProvidersMap, name
	}
	return "", ""
}

// usesProvider reports whether a block of a module names a provider configuration in its provider argument.
func usesProvider(m *tfconfig.Module, name string) bool {
	return slices.ContainsFunc(slices.Concat(m.Resources, m.DataSources), func(r tfconfig.Resource) bool { return r.Provider == name })
}

// localName is what a module calls a provider.
func localName(m *tfconfig.Module, providerType string) string {
	for _, r := range m.RequiredProviders {
		if strings.HasSuffix(r.Source, "/"+providerType) {
			return r.Name
		}
	}
	return providerType
}

func (f *causeFinder) cycle(p Problem) (Cause, string) {
	steps := problem.CycleSteps(p.Summary, p.Detail)
	destroys := slices.DeleteFunc(slices.Clone(steps), func(s problem.CycleStep) bool { return !s.Destroys })
	switch len(destroys) {
	case 0:
		return f.cycleInCode(steps)
	case len(steps):
		// Only dependencies order one destroy after another, so create_before_destroy plays no part.
		return DestroyOrderLoop, ""
	}
	for _, step := range destroys {
		was, _ := f.run.Before.State.Find(step.Name)
		if was.CreateBeforeDestroy || f.resourceAt(address.Of(step.Name)).CreateBeforeDestroy {
			return CreateFirstLoop, step.Name
		}
	}
	return "", ""
}

func (f *causeFinder) cycleInCode(steps []problem.CycleStep) (Cause, string) {
	// Every dependency between two steps of a cycle is part of it.
	for _, node := range f.tree().Loaded() {
		for _, d := range node.Module.DependsOn {
			if inCycle(steps, node, d.Block) && inCycle(steps, node, d.On) {
				return DependsOnLoop, node.Qualify(d.Block)
			}
		}
	}
	if len(steps) > 0 && f.readAll() {
		return ReferenceLoop, ""
	}
	return "", ""
}

// inCycle reports whether a block of a module, or something inside that block, is one of the steps.
func inCycle(steps []problem.CycleStep, node modtree.Node, block string) bool {
	name := node.Qualify(block)
	return slices.ContainsFunc(steps, func(s problem.CycleStep) bool {
		return s.Name == name || strings.HasPrefix(s.Name, name+".")
	})
}
