package facts

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"tflab/labs/internal/filetree"
	"tflab/labs/internal/modtree"
	"tflab/runner/engine"
)

// Root is the folder of a root module, relative to the workspace. Each root has a state of its own.
type Root string

// DefaultRoot is the workspace's own folder.
const DefaultRoot Root = "."

// Name is the root's folder, and is empty for the workspace's own.
func (r Root) Name() string {
	if r == DefaultRoot {
		return ""
	}
	return string(r)
}

// Path turns a path inside the root into one inside the workspace.
func (r Root) Path(name string) string { return path.Join(string(r), name) }

// Roots are the root modules of one workspace: its own folder alone, or else folders directly inside it.
type Roots []Root

// RootsOf finds the roots of a baseline, in alphabetical order. Set-up gives each of them a lock file.
func RootsOf(baseline filetree.Tree) Roots {
	var roots Roots
	for name := range baseline {
		if dir := path.Dir(name); path.Base(name) == engine.LockFile && !strings.Contains(dir, "/") {
			roots = append(roots, Root(dir))
		}
	}
	if len(roots) == 0 || slices.Contains(roots, DefaultRoot) {
		return Roots{DefaultRoot}
	}
	slices.Sort(roots)
	return roots
}

// Holding finds the root that a path of the workspace lies in, and the path inside it.
// A path that lies in none belongs to the workspace's own folder.
func (roots Roots) Holding(name string) (_ Root, inside string) {
	dir, rest, _ := strings.Cut(path.Clean(name), "/")
	if slices.Contains(roots, Root(dir)) {
		return Root(dir), cmp.Or(rest, ".")
	}
	return DefaultRoot, name
}

// IsInfrastructure reports whether a path of the workspace is a state, or a generated file of some root.
func (roots Roots) IsInfrastructure(name string) bool {
	_, inside := roots.Holding(name)
	return filetree.IsInfrastructure(inside)
}

// IsSource reports whether a path of the workspace is one that a person writes.
func (roots Roots) IsSource(name string) bool {
	_, inside := roots.Holding(name)
	return filetree.IsSource(inside)
}

// Modules joins the module trees of all the roots.
func (roots Roots) Modules(workspace filetree.Tree) (all modtree.Tree) {
	for _, root := range roots {
		all = append(all, modtree.LoadAt(workspace, string(root))...)
	}
	return all
}

// In gives the roots that some files have. A lesson's own example may have other roots than its lab, and each of them has a state or a lock file.
func (roots Roots) In(trees ...filetree.Tree) Roots {
	var found Roots
	for _, files := range trees {
		for name := range files {
			dir, rest, _ := strings.Cut(name, "/")
			if !strings.Contains(name, "/") && (filetree.IsCode(name) || name == engine.StateFile) {
				found = append(found, DefaultRoot)
			} else if slices.Contains(roots, Root(dir)) || rest == engine.StateFile || rest == engine.LockFile {
				found = append(found, Root(dir))
			}
		}
	}
	if slices.Contains(found, DefaultRoot) && roots[0] == DefaultRoot || len(found) == 0 {
		return roots
	}
	place := func(r Root) int { return slices.Index(roots, r) }
	slices.SortFunc(found, func(a, b Root) int { return cmp.Or(place(a)-place(b), cmp.Compare(a, b)) })
	return slices.Compact(found)
}

var rootPrefix = regexp.MustCompile(`^([\w/-]+):(.*)$`)

// SplitRoot reads "payments:random_id.database". Text with no such prefix is about the fallback.
func SplitRoot(text string, fallback Root) (_ Root, rest string) {
	if m := rootPrefix.FindStringSubmatch(text); m != nil {
		return Root(m[1]), m[2]
	}
	return fallback, text
}
