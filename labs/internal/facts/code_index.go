package facts

import (
	"slices"

	"github.com/hashicorp/hcl/v2"

	"tflab/internal/address"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/modtree"
	"tflab/labs/internal/tfconfig"
	"tflab/runner/engine"
)

// Place is the first line of a block. File is relative to the workspace, and is empty where there is no block.
type Place struct {
	File string
	Line int
}

// codeIndex finds the blocks that have to do with an address.
type codeIndex struct {
	tree modtree.Tree
	// These are read once, since each change of a plan is compared with them all.
	removed, moved, imports []addressBlock
}

// addressBlock is a removed, a moved or an import block, with its addresses as seen from the root.
type addressBlock struct {
	from, to address.Address
	destroy  *bool
	at       Place
}

func newCodeIndex(tree modtree.Tree) *codeIndex {
	x := &codeIndex{tree: tree}
	for _, node := range tree.Loaded() {
		fromRoot := func(inModule string) address.Address { return address.Of(node.Qualify(inModule)) }
		for _, block := range node.Module.Removed {
			if block.From != "" {
				x.removed = append(x.removed, addressBlock{from: fromRoot(block.From), destroy: block.Destroy, at: x.place(node, block.Range)})
			}
		}
		for _, block := range node.Module.Moved {
			if block.From != "" && block.To != "" {
				x.moved = append(x.moved, addressBlock{from: fromRoot(block.From), to: fromRoot(block.To), at: x.place(node, block.Range)})
			}
		}
		for _, block := range node.Module.Imports {
			if block.To != "" {
				x.imports = append(x.imports, addressBlock{to: fromRoot(block.To), at: x.place(node, block.Range)})
			}
		}
	}
	return x
}

// node finds the call of a module, whatever its keys.
func (x *codeIndex) node(module address.Address) (modtree.Node, bool) {
	name := module.Block().String()
	if i := slices.IndexFunc(x.tree, func(n modtree.Node) bool { return n.Path == name }); i >= 0 {
		return x.tree[i], true
	}
	return modtree.Node{}, false
}

// canRead reports whether all the code that could declare an object is at hand.
func (x *codeIndex) canRead(object address.Address) bool {
	return !slices.ContainsFunc(x.tree, func(n modtree.Node) bool {
		return (n.Module == nil || n.Module.Partial) && (n.Path == "" || address.Of(n.Path).Covers(object))
	})
}

// resource is nil if the object's block is gone.
func (x *codeIndex) resource(object address.Address) *tfconfig.Resource {
	if node, _ := x.node(object.Module()); node.Module != nil {
		for i, r := range node.Module.Resources {
			if r.Type == object.Type && r.Name == object.Name {
				return &node.Module.Resources[i]
			}
		}
	}
	return nil
}

// placeOf is where an object's block is. The block may be nil.
func (x *codeIndex) placeOf(object address.Address, block *tfconfig.Resource) Place {
	node, _ := x.node(object.Module())
	if block == nil {
		return x.place(node, hcl.Range{})
	}
	return x.place(node, block.Range)
}

// place locates a block of a module. In a module that init fetched, which the learner doesn't edit, it gives the call.
func (x *codeIndex) place(node modtree.Node, block hcl.Range) Place {
	if node.Path != "" && (node.Module == nil || filetree.IsInternal(node.Module.Dir)) {
		return x.callPlace(node)
	}
	if block.Filename == "" {
		return Place{}
	}
	return Place{block.Filename, block.Start.Line}
}

func (x *codeIndex) callPlace(node modtree.Node) Place {
	caller, _ := x.node(address.Of(node.Path).Module())
	return x.place(caller, node.Call.Range)
}

// removedBlock finds the innermost removed block that covers an object and agrees with what happens to it.
func (x *codeIndex) removedBlock(object address.Address, action engine.Action) (why Why, at Place, found bool) {
	for _, block := range x.removed {
		agrees := block.destroy == nil || *block.destroy == (action == engine.Delete)
		if !agrees || !block.from.Covers(object) || found && !why.Subject.Covers(block.from) {
			continue
		}
		why, at, found = Why{Kind: RemovedIsSilent, Subject: block.from}, block.at, true
		if block.destroy != nil && *block.destroy {
			why.Kind = RemovedSaysDestroy
		} else if block.destroy != nil {
			why.Kind = RemovedSaysKeep
		}
	}
	return why, at, found
}

// movedBlock finds the moved block that takes an object away from an address.
func (x *codeIndex) movedBlock(from address.Address) (Place, bool) {
	for _, block := range x.moved {
		// Where the target has a key, a source without one means the instance that has none.
		otherInstance := !block.from.IsModule() && block.to.Key != "" && block.from.Key != from.Key
		if block.from.Covers(from) && !otherInstance {
			return block.at, true
		}
	}
	return Place{}, false
}

func (x *codeIndex) importBlock(object address.Address) (Place, bool) {
	for _, block := range x.imports {
		if block.to.Covers(object) {
			return block.at, true
		}
	}
	return Place{}, false
}

// goneCall finds the outermost module around an object that the code no longer calls.
func (x *codeIndex) goneCall(object address.Address) (call address.Address, at Place, gone bool) {
	for depth := range object.Calls {
		call = address.Address{Calls: object.Calls[:depth+1]}.Block()
		if _, called := x.node(call); !called {
			caller, _ := x.node(call.Module())
			return call, x.place(caller, hcl.Range{}), true
		}
	}
	return address.Address{}, Place{}, false
}

// goneInstance finds the instance of a module around an object that its call no longer makes.
// If several calls could be the one, it gives the innermost, which is gone in any case.
func (x *codeIndex) goneInstance(object address.Address) (instance address.Address, at Place) {
	for depth, call := range object.Calls {
		module := address.Address{Calls: object.Calls[:depth+1]}
		node, _ := x.node(module)
		if node.Call.Repeated != (call.Key != "") {
			return module, x.callPlace(node)
		}
		if call.Key != "" || instance.Calls == nil {
			instance, at = module, x.callPlace(node)
		}
	}
	return instance, at
}
