package review

// moduleUse says which child modules nothing in the tree calls.
type moduleUse struct {
	unused map[*folder]bool
	// byPath is set if a root module calls a local module, which suggests that the modules are for this tree alone.
	byPath bool
}

// moduleUse finds none unused in a library, or where a call may have been missed.
func (t *tree) moduleUse() moduleUse {
	use, hasRoot, byURL := moduleUse{unused: map[*folder]bool{}}, false, map[*folder]bool{}
	for _, f := range t.folders {
		if f.Partial && !f.exempt() || f.published && f.dir == t.top {
			return moduleUse{}
		}
		hasRoot = hasRoot || f.role == root
		for i, call := range f.Calls {
			if call.Source == "" && !f.exempt() {
				return moduleUse{}
			}
			byURL[t.ownFolderIn(parseSource(call.Source))] = true
			use.byPath = use.byPath || f.role == root && f.callees[i] != nil
		}
	}
	children := 0
	for _, f := range t.folders {
		if f.role == module {
			children++
			if t.reasons[f] == ByPath && !byURL[f] {
				use.unused[f] = true
			}
		}
	}
	// A few modules get left behind. Where many are uncalled, they are there for other repositories.
	isLibrary := !hasRoot || len(use.unused) > max(3, children/4)
	if isLibrary || len(t.unknownUnits) > 0 {
		return moduleUse{}
	}
	return use
}
