package outcome

import "slices"

// TreeLine is one line of a drawn module tree.
type TreeLine struct {
	// Branches is the drawing to the left of the name.
	Branches, Name string
	// Module is nil on a resource's line.
	Module *Module
}

// DrawTree lays out modules and their resources.
func DrawTree(modules []Module) []TreeLine {
	var lines []TreeLine
	var depths []int
	for i, m := range modules {
		lines, depths = append(lines, TreeLine{Name: m.Name, Module: &modules[i]}), append(depths, m.Depth)
		for _, r := range m.Resources {
			lines, depths = append(lines, TreeLine{Name: r}), append(depths, m.Depth+1)
		}
	}
	for i := range lines {
		for level := 1; level <= depths[i]; level++ {
			next := slices.IndexFunc(depths[i+1:], func(d int) bool { return d <= level })
			continues := next >= 0 && depths[i+1+next] == level
			switch {
			case level == depths[i] && continues:
				lines[i].Branches += "├ "
			case level == depths[i]:
				lines[i].Branches += "└ "
			case continues:
				lines[i].Branches += "│ "
			default:
				lines[i].Branches += "  "
			}
		}
	}
	return lines
}
