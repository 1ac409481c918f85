// Package compare finds what a change of code does to the objects that the earlier code manages.
// It assumes that the earlier code was applied, and follows Terraform's rules for moved and removed blocks.
package compare

import (
	"iter"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"tflab/internal/address"
	"tflab/labs/internal/tfconfig"
)

// Module is one folder in one revision.
type Module struct {
	*tfconfig.Module
	// Path is a slash path from the reviewed folder.
	Path string
	// Broken is set when a file has an error, so that blocks may be missing.
	Broken bool
	// Callees has an entry for each of Calls, which is nil if that module was not read.
	Callees []*Module
	// Source gives the content of one of Files.
	Source func(file string) []byte

	index   *index
	sources map[string][]byte
}

// Block is a resource block or a module block.
type Block struct {
	// Name is its address in its own module.
	Name      string
	In        *Module
	Range     hcl.Range
	Instances tfconfig.Instances
	// Either Resource or Call is set.
	Resource *tfconfig.Resource
	Call     *tfconfig.Call

	callee    *Module
	keyList   []address.Key
	arguments arguments
}

type index struct {
	blocks []*Block
	byName map[string]*Block
	// moves are the moved blocks, by their from without its keys.
	moves map[string][]*move
	// mentioned holds both ends of each moved block, with and without the last key.
	mentioned map[string]bool
	// opened holds the calls that a moved or removed block takes something out of, without keys.
	opened  map[string]bool
	removed map[string]*tfconfig.Removed
	// imported caches Module.imports.
	imported map[string]bool
}

type move struct{ from, to Path }

func (m *Module) indexed() *index {
	if m.index != nil {
		return m.index
	}
	x := &index{byName: map[string]*Block{}, moves: map[string][]*move{}, mentioned: map[string]bool{},
		opened: map[string]bool{}, removed: map[string]*tfconfig.Removed{}}
	m.index = x
	add := func(b *Block) {
		if x.byName[b.Name] == nil { // x.tofu and x.tf can declare the same block
			x.blocks, x.byName[b.Name] = append(x.blocks, b), b
		}
	}
	for i, r := range m.Resources {
		add(&Block{Name: r.Address(), In: m, Range: r.Range, Instances: r.Instances, Resource: &m.Resources[i]})
	}
	for i, c := range m.Calls {
		add(&Block{Name: "module." + c.Name, In: m, Range: c.Range, Instances: c.Instances, Call: &m.Calls[i], callee: m.Callees[i]})
	}
	for _, moved := range m.Moved {
		x.addMove(moved.From, moved.To)
	}
	for i, removed := range m.Removed {
		if from := parsePath(removed.From); from != nil && from.String() == from.Block() {
			x.removed[from.Block()] = &m.Removed[i]
			x.open(from)
		}
	}
	return x
}

func (x *index) addMove(fromText, toText string) {
	if from, to := parsePath(fromText), parsePath(toText); from != nil && to != nil {
		x.moves[from.Block()] = append(x.moves[from.Block()], &move{from, to})
		for _, end := range []Path{from, to} {
			x.mentioned[end.String()], x.mentioned[end.withKey("").String()] = true, true
		}
		x.open(from)
	}
}

func (x *index) open(from Path) {
	for i := 1; i < len(from); i++ {
		x.opened[from[:i].Block()] = true
	}
}

// lookUp follows an address down the calls. It gives the step at which it stopped, and that step's block if there is one.
func (m *Module) lookUp(at Path) (found presence, step int, block *Block) {
	for i, s := range at {
		if m == nil || m.Broken {
			return unread, i, nil
		}
		if block = m.indexed().byName[s.Block]; block == nil {
			return noSuchBlock, i, nil
		}
		if found = max(found, block.has(s.Key)); found.missing() {
			return found, i, block
		}
		m = block.callee
	}
	return found, len(at) - 1, block
}

// levels yields each module that an address passes through, with the number of steps that lead to it.
func (m *Module) levels(at Path) iter.Seq2[int, *index] {
	return func(yield func(int, *index) bool) {
		for i, next := 0, m; i < len(at) && next != nil && yield(i, next.indexed()); i++ {
			block := next.indexed().byName[at[i].Block]
			if block == nil {
				return
			}
			next = block.callee
		}
	}
}

// kind is what two blocks must share for one to be the other under a new name.
func (b *Block) kind() string {
	switch {
	case b.Resource != nil:
		return b.Resource.Type
	case b.callee != nil:
		return "folder " + b.callee.Path
	}
	source, _, _ := strings.Cut(b.Call.Source, "?")
	return "source " + source
}

// label is the name that the author chose.
func (b *Block) label() string {
	_, label, _ := strings.Cut(b.Name, ".")
	return label
}
