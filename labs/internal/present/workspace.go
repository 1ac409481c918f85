package present

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/dustin/go-humanize/english"

	"tflab/labs/internal/evidence"
	"tflab/labs/internal/facts"
	"tflab/labs/internal/modtree"
	"tflab/labs/internal/safetext"
	"tflab/labs/outcome"
)

// inventory lines up code, state and disk. Only a plan knows which instances a block still makes.
func inventory(now facts.Moment, plan *facts.Run, misowned []evidence.Misowned) []outcome.Item {
	keyGone := map[string]bool{}
	if plan != nil {
		for _, c := range plan.Changed() {
			keyGone[c.Address.String()] = c.Code == facts.KeyGone
		}
	}
	var items []outcome.Item
	for _, p := range now.Presences() {
		if p.Code == facts.Declared && !p.Deposed && keyGone[p.Address.String()] {
			p.Code = facts.KeyGone
		}
		items = append(items, outcome.Item{
			Address: ObjectName(p), Code: codeWords[p.Code], InRemovedBlock: p.Code == facts.InRemovedBlock,
			InState: p.InState, File: safetext.Line(p.File), OnDisk: p.OnDisk, Root: now.Root.Name(),
		})
	}
	for _, m := range misowned {
		if m.Root != now.Root {
			continue
		}
		name := safetext.Line(m.Address)
		i := slices.IndexFunc(items, func(item outcome.Item) bool { return item.Address == name && item.InState == (len(m.Owners) > 0) })
		if i < 0 {
			i, items = len(items), append(items, outcome.Item{Address: name, Root: now.Root.Name()})
		}
		if items[i].Unowned = len(m.Owners) == 0; !items[i].Unowned {
			items[i].AlsoIn = rootSeries(m.Owners[1:])
		}
	}
	return items
}

// Ownership has one sentence for the objects that the same states share, and one for those that no state holds.
func Ownership(misowned []evidence.Misowned) (warnings []string) {
	addresses := map[string][]string{}
	for _, m := range misowned {
		if len(m.Owners) == 0 || m.Root == slices.Min(m.Owners) {
			owners := rootSeries(m.Owners)
			addresses[owners] = append(addresses[owners], safetext.Line(m.Address))
		}
	}
	for _, owners := range slices.Sorted(maps.Keys(addresses)) {
		objects, them := shortSeries(addresses[owners], "other objects"), english.PluralWord(len(addresses[owners]), "it", "them")
		if owners == "" {
			warnings = append(warnings, fmt.Sprintf("No state holds %s now, so nobody manages %s.", objects, them))
		} else {
			warnings = append(warnings, fmt.Sprintf("The states of %s both hold %s, so an apply in either one can change or destroy %s.", owners, objects, them))
		}
	}
	return warnings
}

func rootSeries(roots facts.Roots) string {
	var names []string
	for _, root := range roots {
		names = append(names, root.Name())
	}
	return english.WordSeries(names, "and")
}

// ObjectName tells a deposed object from the current one at the same address.
func ObjectName(p facts.Presence) string {
	if p.Deposed {
		return safetext.Line(p.Address.String()) + " (deposed)"
	}
	return safetext.Line(p.Address.String())
}

// Modules draws up the module tree of some files.
func Modules(tree modtree.Tree) []outcome.Module {
	var modules []outcome.Module
	for _, node := range tree {
		m := outcome.Module{Name: "root", Depth: node.Depth}
		if node.Depth > 0 {
			m.Name, m.Source = safetext.Line("module."+node.Call.Name), node.Call.Source
		} else if node.Module != nil && node.Module.Dir != "." {
			m.Name = safetext.Line(node.Module.Dir)
		}
		if node.Call.Repeated {
			m.Name += "[*]"
		}
		if !modtree.IsLocal(m.Source) && node.Depth > 0 {
			m.FromRegistry, m.Source = true, `"`+cmp.Or(node.Call.Version, "any version")+`"`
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
