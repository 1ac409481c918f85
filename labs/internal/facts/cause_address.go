package facts

import (
	"slices"
	"strconv"
	"strings"

	"tflab/internal/address"
	"tflab/labs/internal/modtree"
	"tflab/labs/internal/tfconfig"
	"tflab/runner/engine"
)

// inState reports whether state holds an object at an address, or inside it.
func (f *causeFinder) inState(a address.Address) bool {
	return slices.ContainsFunc(f.run.Before.State.Objects, func(o engine.Object) bool {
		return a.Covers(address.Of(o.Address))
	})
}

// declared reports whether a resource or module block stands for an address.
func (f *causeFinder) declared(a address.Address) bool {
	if a.IsModule() {
		return slices.ContainsFunc(f.tree(), func(n modtree.Node) bool { return n.Path == a.Block().String() })
	}
	return f.tree().Declared().Covers(a)
}

// resolve reads an address that is written in the module that holds a problem.
func (f *causeFinder) resolve(p Problem, written string) (address.Address, bool) {
	node, found := f.moduleOf(p)
	a, err := address.Parse(node.Qualify(written))
	return a, found && written != "" && err == nil
}

// lastKey is the key of the resource or module instance that an address names.
func lastKey(a address.Address) address.Key {
	if a.IsModule() && len(a.Calls) > 0 {
		return a.Calls[len(a.Calls)-1].Key
	}
	return a.Key
}

func (f *causeFinder) stillDeclared(p Problem) (Cause, string) {
	at := f.place(p)
	from, hasFrom := f.resolve(p, at.From)
	to, hasTo := f.resolve(p, at.To)
	switch {
	case !hasFrom || !hasTo:
		return "", ""
	case f.inState(to) && !f.inState(from) && !f.declared(to) && f.readAll():
		return EndsSwapped, at.To
	case lastKey(from) != "":
		return KeyStillMade, at.From
	case lastKey(to) != "" && from.Block().String() == to.Block().String():
		return KeysNotMade, at.From
	}
	return "", ""
}

func (f *causeFinder) importTarget(p Problem) (Cause, string) {
	to, ok := f.resolve(p, f.place(p).To)
	if p.File == "" {
		to, ok = resourceNamedIn(p.Detail)
	}
	switch {
	case !ok || !f.readAll():
		return "", ""
	case f.declared(to):
		return NoSuchInstance, to.String()
	}
	return NoSuchBlock, to.Block().String()
}

// undeclared finds what became of the resource or the module call that a reference names.
func (f *causeFinder) undeclared(p Problem) (Cause, string) {
	var missing []string
	for _, names := range f.place(p).References {
		if len(names) < 2 || names[0] != "module" && !isResourceType(names[0]) {
			continue
		}
		written := names[0] + "." + names[1]
		if a, ok := f.resolve(p, written); ok && !f.declared(a) && !slices.Contains(missing, written) {
			missing = append(missing, written)
		}
	}
	// With two on one line, nothing tells which of them the diagnostic is about.
	if len(missing) != 1 {
		return "", ""
	}
	node, _ := f.moduleOf(p)
	a, _ := f.resolve(p, missing[0])
	for _, moved := range node.Module.Moved {
		if moved.From == missing[0] && moved.To != "" {
			return BlockMoved, moved.To
		}
	}
	switch {
	case f.tree().Removed().Covers(a):
		return BlockRemoved, missing[0]
	case f.inState(a):
		return BlockDeleted, missing[0]
	}
	return "", ""
}

func isResourceType(name string) bool {
	return !slices.Contains(otherRoots, name) && name != "count" && name != "each"
}

// missingOutput finds a reference to an output that the called module doesn't declare, or that another state doesn't hold.
func (f *causeFinder) missingOutput(p Problem) (Cause, string) {
	at := f.place(p)
	for _, names := range at.References {
		if len(names) > 4 && names[1] == "terraform_remote_state" && names[3] == "outputs" && strings.Contains(p.Detail, strconv.Quote(names[4])) {
			return NoSuchRemoteOutput, names[4]
		}
		if len(names) < 3 || names[0] != "module" || at.Argument == "ignore_changes" {
			continue
		}
		call, _ := f.resolve(p, "module."+names[1])
		child, ok := f.moduleAt(call.String())
		named := func(output tfconfig.Named) bool { return output.Name == names[2] }
		if ok && child.Depth > 0 && !child.Call.Repeated && !slices.ContainsFunc(child.Module.Outputs, named) {
			return NoSuchOutput, names[2]
		}
	}
	return "", ""
}

// resourceAt finds the block of a resource instance.
func (f *causeFinder) resourceAt(a address.Address) tfconfig.Resource {
	if node, ok := f.moduleAt(a.Block().Module().String()); ok {
		for _, r := range node.Module.Resources {
			if r.Type == a.Type && r.Name == a.Name {
				return r
			}
		}
	}
	return tfconfig.Resource{}
}

// invalidResult knows one cause: Terraform 1.16 can't forget an old object once it has created the new one.
func (f *causeFinder) invalidResult(p Problem) (Cause, string) {
	a, _ := resourceNamedIn(p.Detail)
	if r := f.resourceAt(a); r.Forgets && r.CreateBeforeDestroy {
		return ForgetsAfterCreated, a.String()
	}
	return "", ""
}

// resourceNamedIn finds the first resource in the detail of a diagnostic that has no place.
func resourceNamedIn(detail string) (address.Address, bool) {
	for word := range strings.FieldsSeq(detail) {
		if a, err := address.Parse(strings.TrimSuffix(word, ".")); err == nil && !a.IsModule() {
			return a, true
		}
	}
	return address.Address{}, false
}
