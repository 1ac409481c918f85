package compare

import (
	"slices"
)

// A pair is the code of a module instance before and after the change. Either can be empty.
// Each pair is compared once, however many callers it has.
type pair struct {
	old, new *Module
	// affected are the objects that are not simply kept. A caller's moved and removed blocks can still cover them.
	affected []object
	// children are the pairs behind the new module's calls, by block.
	children map[string]*pair
	// filled holds the addresses that objects move to, and reached their blocks.
	filled, reached map[string]bool
	// targets caches comparison.targets.
	targets    []*target
	hasTargets bool
}

// An object is an instance of a resource, or of a call to a module that was not read.
type object struct {
	// from is its old address, and blocks has the old block of each step.
	from   Path
	blocks []*Block
	fate   fate
	// at is its address after every move, and implied is where Terraform moves it without a moved block.
	at, implied, blockedBy Path
}

func (o object) block() *Block { return o.blocks[len(o.blocks)-1] }

func (o object) protected() bool {
	r := o.block().Resource
	return r != nil && r.PreventDestroy != nil
}

type fate int

const (
	kept fate = iota
	// movedImplicitly is kept too, unless a caller moves the module, which stops Terraform's own move.
	movedImplicitly
	// unprotected is kept, without the prevent_destroy that it had.
	unprotected
	forgotten
	// removedAndDestroyed is covered by a removed block that doesn't say destroy = false.
	removedAndDestroyed
	dropped
)

func (c *comparison) pair(old, new *Module) *pair {
	key := [2]*Module{old, new}
	if p := c.pairs[key]; p != nil { // in a loop of calls it is not finished, and counts as unaffected so far
		return p
	}
	p := &pair{old: old, new: new, children: map[string]*pair{}, filled: map[string]bool{}, reached: map[string]bool{}}
	c.pairs[key] = p
	for _, m := range key {
		if m.Broken {
			c.doubt(Doubt{Why: Unparsed, In: m, Old: m == old})
		}
	}
	if new.Broken { // any block that seems to be gone, and any moved block, could be in the file that was not read
		return p
	}
	var affected []object
	for _, block := range old.indexed().blocks {
		for _, key := range block.keys() {
			for _, o := range c.objectsAt(p, block, Path{{block.Name, key}}) {
				if !c.spend(len(o.from)) {
					return p
				}
				if c.settle(p, &o); o.fate != kept {
					affected = append(affected, o)
				}
			}
		}
	}
	p.affected = affected
	if new != c.nothing && old != c.nothing {
		c.droppedMoves(p)
	}
	return p
}

// objectsAt gives the objects of one instance that may be affected: for a call, those that its module doesn't keep.
func (c *comparison) objectsAt(p *pair, block *Block, from Path) []object {
	itself := []object{{from: from, blocks: []*Block{block}}}
	if block.Call == nil {
		return itself
	}
	at, _ := p.locate(from)
	found, _, call := p.new.lookUp(at)
	switch {
	case found == unread:
		return nil
	case found.missing() && block.callee == nil && p.new.opens(from):
		c.doubt(Doubt{Why: PartlyMoved, In: p.new, Address: block.Name})
		return nil
	case found.missing() && block.callee == nil:
		return itself
	case !found.missing() && call.Call == nil: // Terraform refuses to move a module to a resource
		return nil
	case !found.missing() && (block.callee == nil || call.callee == nil):
		if block.kind() != call.kind() && block.Call.Source != call.Call.Source {
			c.doubt(Doubt{Why: SourceNotRead, In: call.In, Address: call.Name})
		}
		return itself
	}
	callee := c.nothing
	if !found.missing() {
		callee = call.callee
	}
	child := c.pair(block.callee, callee)
	if len(at) == 1 && !found.missing() {
		p.children[call.Name], p.filled[at.String()] = child, true
	} else if !found.missing() {
		p.reached[at.Block()] = true
	}
	var objects []object
	for _, o := range child.affected {
		objects = append(objects, object{from: slices.Concat(from, o.from), blocks: slices.Concat([]*Block{block}, o.blocks)})
	}
	return objects
}

// locate finds where the moved blocks leave an address.
func (p *pair) locate(from Path) (at, blockedBy Path) {
	if found, _, _ := p.new.lookUp(from); !found.missing() {
		return from, nil // Terraform refuses to move an address that is still declared
	}
	at, blockedBy = p.follow(from, false)
	if found, _, _ := p.new.lookUp(at); found.missing() {
		guess, _ := p.follow(from, true)
		if found, _, _ := p.new.lookUp(guess); !found.missing() || p.new.removal(guess) != nil {
			return guess, nil
		}
	}
	return at, blockedBy
}

func (c *comparison) settle(p *pair, o *object) {
	o.at, o.blockedBy = p.locate(o.from)
	if slices.Equal(o.at, o.from) {
		if to := p.new.impliedMove(o.at); to != nil {
			o.at, o.implied, o.fate = to, to, movedImplicitly
		}
	}
	found, _, block := p.new.lookUp(o.at)
	if found.missing() {
		switch removed := p.new.removal(o.at); {
		case removed == nil:
			o.fate = dropped
		case removed.Destroy != nil && !*removed.Destroy:
			o.fate = forgotten
		default:
			o.fate = removedAndDestroyed
		}
		if o.implied != nil { // a fix would stop Terraform's own move, so it must start from the old address
			o.at = o.from
		}
		return
	}
	if !slices.Equal(o.at, o.from) {
		p.filled[o.at.String()], p.reached[o.at.Block()] = true, true
	}
	if found == unread {
		return
	}
	if block.literal() != o.block().literal() && o.block().Instances.By != "" && o.fate == kept {
		c.doubt(Doubt{Why: KeysNotLiteral, In: block.In, Address: block.Name})
	}
	if o.protected() && block.Resource != nil && block.Resource.PreventDestroy == nil {
		o.fate = unprotected
	}
}

// droppedMoves finds the moved blocks that are gone, and without which a state that never applied them loses an object.
func (c *comparison) droppedMoves(p *pair) {
	if p.old.Module == p.new.Module || p.old.Path != p.new.Path {
		return
	}
	before, after := &pair{old: c.nothing, new: p.old}, &pair{old: c.nothing, new: p.new}
	survives := func(from Path) bool {
		at, _ := after.locate(from)
		if to := p.new.impliedMove(from); to != nil {
			at = to
		}
		if found, _, block := p.new.lookUp(at); found == noSuchKey && len(block.keys()) > 0 && from.last().Key == "" && !slices.Equal(at, from) {
			return true // a whole block has moved, whatever its keys are
		} else if !found.missing() {
			return true
		}
		return p.new.removal(at) != nil
	}
	for _, moved := range p.old.Moved {
		from := parsePath(moved.From)
		if from == nil || survives(from) {
			continue
		}
		// A new block has taken the old name, and Terraform would refuse the moved block.
		if found, _, _ := p.new.lookUp(from); found != noSuchBlock && parsePath(moved.To).Block() != from.Block() && from.last().Key == "" {
			continue
		}
		// Where the destination has gone too, the block has no more use.
		to, _ := before.follow(from, false)
		to, _ = after.follow(to, false)
		if found, _, _ := p.new.lookUp(to); found != noSuchBlock && !slices.Equal(to, from) {
			c.result.Moves = append(c.result.Moves, DroppedMove{In: p.new, Was: moved})
		}
	}
}
