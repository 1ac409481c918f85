package present

import (
	"cmp"
	"slices"

	"tflab/labs/internal/evidence"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/modtree"
	"tflab/labs/internal/safetext"
	"tflab/labs/outcome"
)

// Inventory lines up code, state and disk.
func Inventory(world evidence.World) []outcome.Item {
	code := newCode(world)
	var items []outcome.Item
	blocks, files := map[string]bool{}, map[string]bool{}
	for _, o := range world.State.Objects {
		item := outcome.Item{Address: safetext.Line(o.Address), Code: code.says(o.Address), InState: true, File: cleanPath(o.Attributes.Filename())}
		if o.Deposed {
			item.Address += " (deposed)"
		}
		_, item.OnDisk = world.Files[item.File]
		blocks[instanceKeys.ReplaceAllString(o.Address, "")], files[item.File] = true, true
		items = append(items, item)
	}
	for _, address := range slices.Concat(code.declared, code.removed) {
		inState := blocks[address] || slices.ContainsFunc(items, func(i outcome.Item) bool { return modtree.Covers(address, i.Address) })
		if !inState {
			items = append(items, outcome.Item{Address: safetext.Line(address), Code: code.says(address)})
		}
	}
	for _, name := range world.Files.Paths() {
		if filetree.Under(name, "out") && !files[name] {
			items = append(items, outcome.Item{File: safetext.Line(name), OnDisk: true})
		}
	}
	return items
}

// Modules draws up the module tree of some files.
func Modules(tree modtree.Tree) []outcome.Module {
	var modules []outcome.Module
	for _, node := range tree {
		m := outcome.Module{Name: "root", Depth: node.Depth}
		if node.Depth > 0 {
			m.Name, m.Source = safetext.Line("module."+node.Call.Name), node.Call.Source
		}
		if node.Call.Repeated {
			m.Name += "[*]"
		}
		if !modtree.IsLocal(m.Source) && node.Depth > 0 {
			m.Source = `"` + cmp.Or(node.Call.Version, "any version") + `"`
			if node.Installed != "" && node.Installed != node.Call.Version {
				m.Source += ", has " + node.Installed
			}
		}
		m.Source = safetext.Line(m.Source)
		if node.Module == nil || node.Depth > 0 && len(node.Module.Files) == 0 {
			m.Flag = "not installed"
		} else {
			for _, r := range node.Module.Resources {
				name := r.Address()
				if r.Count || r.ForEach {
					name += "[*]"
				}
				m.Resources = append(m.Resources, safetext.Line(name))
			}
			if node.Depth > 0 && len(node.Module.Providers) > 0 {
				m.Flag = "provider block"
			}
		}
		modules = append(modules, m)
	}
	return modules
}
