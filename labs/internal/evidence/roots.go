package evidence

import (
	"slices"

	"tflab/labs/internal/facts"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/journal"
	"tflab/labs/internal/modtree"
	"tflab/runner/engine"
)

// Root is the evidence on one root module.
type Root struct {
	Now, Baseline facts.Moment
	// Modules is read from the files if it is nil.
	Modules modtree.Tree
	Plan    *facts.Run
}

// Of reads a workspace's files, and those of its baseline.
func Of(e *engine.Engine, roots facts.Roots, files, baseline filetree.Tree) *Evidence {
	all := &Evidence{Engine: e, Files: files, Baseline: baseline}
	for _, name := range roots {
		all.Roots = append(all.Roots, all.Root(name))
	}
	return all
}

// Root finds one of the lab's roots, or else reads any folder as one.
func (e *Evidence) Root(name facts.Root) Root {
	if i := slices.IndexFunc(e.Roots, func(r Root) bool { return r.Now.Root == name }); i >= 0 {
		return e.Roots[i]
	}
	return Root{Now: facts.At(name, e.Files), Baseline: facts.At(name, e.Baseline)}
}

// first is the root that an expression means if it names none.
func (e *Evidence) first() Root {
	if len(e.Roots) == 0 {
		return e.Root(facts.DefaultRoot)
	}
	return e.Roots[0]
}

// locate reads an address that may begin with a root.
func (e *Evidence) locate(text string) (_ Root, address string) {
	name, address := facts.SplitRoot(text, e.first().Now.Root)
	return e.Root(name), address
}

// within keeps the addresses or names that are about one root, without their prefixes.
func (e *Evidence) within(root Root, texts []string) (kept []string) {
	for _, text := range texts {
		if name, rest := facts.SplitRoot(text, e.first().Now.Root); name == root.Now.Root {
			kept = append(kept, rest)
		}
	}
	return kept
}

func (e *Evidence) rootNames() (names facts.Roots) {
	for _, r := range e.Roots {
		names = append(names, r.Now.Root)
	}
	return names
}

// reach lists the roots that could hold an object of one root, that root first. A file can't be imported, so it stays in its own.
func (e *Evidence) reach(root Root, o engine.Object) facts.Roots {
	own := root.Now.Root
	if o.Attributes.Filename() != "" {
		return facts.Roots{own}
	}
	return append(facts.Roots{own}, slices.DeleteFunc(e.rootNames(), func(name facts.Root) bool { return name == own })...)
}

// owners lists the roots whose state holds an object, at any address.
func (e *Evidence) owners(root Root, o engine.Object) facts.Roots {
	identity := journal.IdentityOf(o)
	return slices.DeleteFunc(e.reach(root, o), func(name facts.Root) bool {
		return !slices.ContainsFunc(e.Root(name).Now.State.Objects, func(other engine.Object) bool { return journal.IdentityOf(other) == identity })
	})
}

// Misowned is an object that several states hold, or that none does though nothing shows that it was destroyed.
type Misowned struct {
	// Root and Address are where it is, or where it was in the baseline.
	Root    facts.Root
	Address string
	Owners  facts.Roots
}

// Misowned lists each such object, once for each state that holds it. In a lab with one root there are none.
func (e *Evidence) Misowned() (found []Misowned) {
	if len(e.Roots) < 2 {
		return nil
	}
	for _, root := range e.Roots {
		for _, o := range root.Now.State.Objects {
			if owners := e.owners(root, o); len(owners) > 1 {
				found = append(found, Misowned{root.Now.Root, o.Address, owners})
			}
		}
		for _, was := range root.Baseline.State.Objects {
			if len(e.owners(root, was)) == 0 && e.stillExists(root, was) {
				found = append(found, Misowned{Root: root.Now.Root, Address: was.Address})
			}
		}
	}
	return found
}

// stillExists is for an object that has left every state. Without a file, only the journal can tell.
func (e *Evidence) stillExists(root Root, was engine.Object) bool {
	if file := facts.FileOf(was.Attributes); file != "" {
		_, onDisk := root.Now.Files[file]
		return onDisk && !slices.ContainsFunc(root.Now.State.Objects, func(o engine.Object) bool { return facts.FileOf(o.Attributes) == file })
	}
	return e.objectLoss(root, was, nil) == nil && e.Journal.NotDestroyed(root.Now, was) != nil
}
