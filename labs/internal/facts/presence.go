package facts

import (
	"slices"

	"tflab/internal/address"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/modtree"
)

// InCode is what the configuration says of an address.
type InCode int

// The ways in which an address can stand in the code.
const (
	NoBlock InCode = iota
	Declared
	InRemovedBlock
	// KeyGone means that the block is there, but no longer makes this instance. Only a plan can tell.
	KeyGone
)

// Presence says which of code, state and disk know of one thing.
type Presence struct {
	Root Root
	// Address is zero for a file that nothing manages.
	Address          address.Address
	Code             InCode
	InState, Deposed bool
	File             string
	OnDisk           bool
}

// blocks are the addresses that resource blocks declare, and those that removed blocks name.
type blocks struct{ declared, removed address.Scope }

func blocksOf(tree modtree.Tree) blocks {
	return blocks{tree.Declared(), tree.Removed()}
}

func (b blocks) say(a address.Address) InCode {
	switch {
	case b.declared.Covers(a):
		return Declared
	case b.removed.Covers(a):
		return InRemovedBlock
	}
	return NoBlock
}

// Presences lists the objects in state, then the blocks that have none, then the files under out/ that nothing manages.
func (m Moment) Presences() []Presence {
	code, managedFiles := blocksOf(m.Modules()), map[string]bool{}
	var all []Presence
	for _, o := range m.State.Objects {
		p := Presence{Root: m.Root, Address: address.Of(o.Address), InState: true, Deposed: o.Deposed, File: FileOf(o.Attributes)}
		p.Code = code.say(p.Address)
		_, p.OnDisk = m.Files[p.File]
		all, managedFiles[p.File] = append(all, p), true
	}
	for _, block := range slices.Concat(code.declared, code.removed) {
		if !slices.ContainsFunc(all, func(p Presence) bool { return block.Covers(p.Address) }) {
			all = append(all, Presence{Root: m.Root, Address: block, Code: code.say(block)})
		}
	}
	for _, name := range m.Files.Paths() {
		if filetree.Under(name, "out") && !managedFiles[name] {
			all = append(all, Presence{Root: m.Root, File: name, OnDisk: true})
		}
	}
	return all
}
