package spec

import (
	"slices"

	"tflab/labs/internal/facts"
)

// roots reads the `roots` argument. A lab without it has one root, the workspace's own folder.
func (f fields) roots() facts.Roots {
	var roots facts.Roots
	var seen []string
	for _, name := range f.texts("roots") {
		f.id(f.at("roots"), "root", name, &seen)
		roots = append(roots, facts.Root(name))
	}
	if len(roots) == 0 {
		return facts.Roots{facts.DefaultRoot}
	}
	return roots
}

// Command is a tf step that runs in a root and expects nothing.
func Command(root facts.Root, words ...string) Step {
	return Step{Kind: TF, Label: words[0], Words: words, Dir: root.Name()}
}

// defaultToFirstRoot gives each tf step that names no folder the first root.
func (l *Lab) defaultToFirstRoot() {
	for _, s := range slices.Concat(l.Probes, l.Solutions, l.Mistakes, l.Scenes, []*Script{l.Setup, l.ShowcaseScript}) {
		for i := 0; s != nil && i < len(s.Steps); i++ {
			if step := &s.Steps[i]; step.Kind == TF && step.Dir == "" {
				step.Dir = l.Roots[0].Name()
			}
		}
	}
}
