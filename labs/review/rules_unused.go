package review

// moduleUse says which child modules nothing in the tree calls.
type moduleUse struct {
	unused map[*folder]bool
	// byPath is set if a root module calls a local module, which suggests that the modules are for this tree alone.
	byPath bool
}

// moduleUse finds none unused in a library, which has no root module, or where a call may have been missed.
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
	for _, f := range t.folders {
		use.unused[f] = hasRoot && !t.unknownUnits && f.role == module && t.reasons[f] == ByPath && !byURL[f]
	}
	return use
}
