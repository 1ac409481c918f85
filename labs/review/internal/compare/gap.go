package compare

import (
	"fmt"
	"slices"
	"strings"
)

// An outcome is what the change does under one Top.
type outcome struct {
	top         *pair
	gaps        []*gap
	unprotected []Unprotected
	// claimed holds the new blocks, by full address, that a fix already moves something to.
	claimed map[string]bool
}

// A gap is the outermost block or instance that some objects have lost: a deleted call is one gap, whatever is in it.
type gap struct {
	// at is its full address, whose keys are those of its first object.
	at Path
	// scopes are the pairs that hold each step of it.
	scopes   []*pair
	was, now *Block
	objects  []object
	// forgotten is set when a removed block covers it, so that it matters only to a module that takes it over.
	forgotten bool
	whole     *item
	// parts are the blocks inside a call, which may have moved one by one.
	parts    []*item
	receiver *Module
}

// An item is an old block that may have a successor.
type item struct {
	gap   *gap
	block *Block
	// instances are full addresses, and chain has the old block of each step, as far as that is known.
	instances []Path
	chain     []*Block
	// moves are relative to the module that scope steps lead to.
	moves       []Move
	scope       int
	successor   *Block
	candidates  []string
	misdirected bool
	otherType   string
}

func (g *gap) depth() int { return len(g.at) - 1 }

func (g *gap) home() *pair { return g.scopes[g.depth()] }

// stray reports whether a moved block has led the objects to a block that doesn't exist.
func (g *gap) stray() bool { return g.now == nil && g.was.Name != g.at.last().Block }

func (c *comparison) outcome(top *pair) *outcome {
	out := &outcome{top: top, claimed: map[string]bool{}}
	byBlock := map[string]*gap{}
	for _, o := range top.affected {
		_, step, now := top.new.lookUp(o.at)
		switch {
		case o.fate == movedImplicitly, o.fate == removedAndDestroyed && !o.protected(), !c.spend(len(o.at)):
		case o.fate != forgotten && c.isAllowed(o, step):
		case o.fate == unprotected:
			out.unprotected = append(out.unprotected, Unprotected{Was: o.block(), Now: now, In: now.In})
		case o.fate == removedAndDestroyed:
			out.unprotected = append(out.unprotected, Unprotected{Was: o.block(), In: c.scopes(top, o.at[:step+1])[step].new})
		default:
			at := o.at[:step+1]
			key := fmt.Sprint(at.Block(), o.fate)
			if byBlock[key] == nil {
				byBlock[key] = &gap{at: at, scopes: c.scopes(top, at), now: now, forgotten: o.fate == forgotten, was: o.blockAt(step)}
				out.gaps = append(out.gaps, byBlock[key])
			}
			byBlock[key].objects = append(byBlock[key].objects, o)
		}
	}
	for _, g := range out.gaps {
		g.split()
	}
	c.advise(out)
	return out
}

// blockAt is the old block that a step of the new address stands for. Moves change an address from its start, so it counts from the end.
func (o object) blockAt(step int) *Block {
	return o.blocks[max(0, len(o.blocks)-len(o.at)+step)]
}

// isAllowed tries the object's full addresses, and the one that its finding would show.
func (c *comparison) isAllowed(o object, step int) bool {
	return c.allowed(o.from.String()) || c.allowed(o.at.String()) || c.allowed(o.at[step:].String()) ||
		o.implied != nil && c.allowed(o.implied.String())
}

// scopes gives the pair that holds each step of an address, of which only the last step may be missing.
func (c *comparison) scopes(top *pair, at Path) []*pair {
	scopes := []*pair{top}
	for i, s := range at[:len(at)-1] {
		scopes = append(scopes, c.child(scopes[i], scopes[i].new.indexed().byName[s.Block]))
	}
	return scopes
}

// child is the pair behind one of the new module's local calls.
func (c *comparison) child(p *pair, call *Block) *pair {
	if child := p.children[call.Name]; child != nil {
		return child
	}
	return c.pair(c.nothing, call.callee)
}

func (g *gap) split() {
	byBlock, listed := map[string]*item{}, map[string]bool{}
	add := func(o object, length int) *item {
		at := o.at[:length]
		it := byBlock[at.Block()]
		if it == nil {
			it = &item{gap: g, block: o.blockAt(length - 1)}
			for step := range length {
				it.chain = append(it.chain, o.blockAt(step))
			}
			if byBlock[at.Block()] = it; length > len(g.at) {
				g.parts = append(g.parts, it)
			}
		}
		if !listed[at.String()] {
			listed[at.String()], it.instances = true, append(it.instances, at)
		}
		return it
	}
	for _, o := range g.objects {
		g.whole = add(o, len(g.at))
		add(o, len(o.at))
	}
}

// own are the item's instances as the module that scope steps lead to names them.
func (it *item) own(scope int) []Path {
	seen := map[string]bool{}
	var own []Path
	for _, at := range it.instances {
		if name := at[scope:].String(); !seen[name] {
			seen[name], own = true, append(own, at[scope:])
		}
	}
	return own
}

func (g *gap) drop() *Drop {
	d := &Drop{In: g.home().new, Name: g.at.last().Block, Was: g.was, Now: g.now, Stray: g.stray()}
	for _, at := range g.whole.own(g.depth()) {
		d.Instances = append(d.Instances, at.String())
	}
	for _, part := range g.parts {
		d.Inside = append(d.Inside, part.instances[0][len(g.at):].Block())
	}
	for _, o := range g.objects {
		if o.protected() && (g.now == nil || g.now.Resource == nil || g.now.Resource.PreventDestroy == nil) {
			d.Protected = append(d.Protected, o.at[g.depth():].Block())
		}
		if o.blockedBy != nil {
			d.BlockedBy = o.blockedBy.String()
		}
	}
	d.Protected = distinct(d.Protected)
	d.Advice = g.advice(d.Stray || d.BlockedBy != "")
	return d
}

// advice has a fix only if that keeps every object of the gap.
func (g *gap) advice(faultyMove bool) Advice {
	a := Advice{Receiver: g.receiver}
	items := []*item{g.whole}
	if slices.ContainsFunc(g.parts, func(it *item) bool { return it.moves != nil }) {
		items = g.parts
	}
	scope := g.depth()
	for _, it := range slices.Concat(items, g.parts) {
		if it.moves != nil {
			scope = min(scope, it.scope)
		} else if g.whole.moves == nil && g.receiver == nil {
			a.Candidates, a.Misdirected = append(a.Candidates, it.candidates...), a.Misdirected || it.misdirected
		}
	}
	a.Candidates, a.OtherType = distinct(a.Candidates), g.whole.otherType
	if g.whole.moves == nil && (faultyMove || len(a.Candidates) > 0 || a.OtherType != "") {
		return a
	}
	for _, it := range items {
		switch {
		case it.moves != nil && it.scope == scope:
			a.Moves = append(a.Moves, it.moves...)
			if a.Successor == nil {
				a.Successor = it.successor
			}
		case it.moves != nil: // the blocks would belong in two modules
			return Advice{Candidates: []string{it.moves[0].To}}
		case g.now == nil:
			a.Forgets = append(a.Forgets, it.instances[0][scope:].Block())
		case it != g.whole || !g.forgetInstances(&a):
			return Advice{}
		}
	}
	a.FixIn = g.scopes[scope].new
	return a
}

// forgetInstances moves each instance to a name of its own and forgets that, since a removed block takes no key.
func (g *gap) forgetInstances(a *Advice) bool {
	const most = 10
	instances, x := g.whole.own(g.depth()), g.home().new.indexed()
	if len(instances) > most || g.was.Instances.By != g.now.Instances.By && len(g.now.keys()) > 0 {
		return false
	}
	for _, at := range instances {
		if isWildcard(at[0].Key) {
			return false
		}
		name := at[0].Block + "_retired" + strings.TrimRight(nonName.ReplaceAllString(string(at[0].Key), "_"), "_")
		for x.byName[name] != nil || x.mentioned[name] || x.removed[name] != nil || slices.Contains(a.Forgets, name) {
			name += "_2"
		}
		to := name
		if at[0].Key == "" { // with no key at either end, it would move the whole block, which is still declared
			to += "[0]"
		}
		a.Moves, a.Forgets = append(a.Moves, Move{at.String(), to}), append(a.Forgets, name)
	}
	return true
}
