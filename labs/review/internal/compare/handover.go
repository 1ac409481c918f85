package compare

import "slices"

// handOvers finds the blocks that have left one Top and appeared in another, with the same name and the same literal arguments.
// No moved block crosses two states: the giver must forget the objects, and the receiver must import them.
func (c *comparison) handOvers(all []*outcome) {
	type offer struct {
		out    *outcome
		target *target
	}
	name := func(b *Block) [2]string { return [2]string{b.kind(), b.label()} }
	leaving := map[[2]string]int{}
	eachLeaving(all, func(_ *outcome, it *item) { leaving[name(it.block)]++ })
	if len(leaving) == 0 || len(all) < 2 {
		return
	}
	offers := map[[2]string][]offer{}
	for _, out := range all {
		s := &search{out: out}
		for _, t := range c.targets(out.top) {
			if c.spend(1) && t.whole && leaving[name(t.block())] > 0 && !s.isClaimed(t) {
				offers[name(t.block())] = append(offers[name(t.block())], offer{out, t})
			}
		}
	}
	eachLeaving(all, func(giver *outcome, it *item) {
		if !c.spend(len(offers[name(it.block)])) {
			return
		}
		same := slices.DeleteFunc(slices.Clone(offers[name(it.block)]), func(o offer) bool {
			return o.out == giver || o.target.block().read().literals() != it.block.read().literals()
		})
		if len(same) != 1 || len(it.gap.whole.candidates) > 0 && !it.gap.forgotten && same[0].target.block().read().text() != it.block.read().text() {
			return
		}
		receiver, t := same[0].out.top.new, same[0].target
		it.gap.receiver = receiver
		if !receiver.imports(t.name()) && !same[0].out.claimed[t.name()] {
			same[0].out.claimed[t.name()] = true
			c.result.Imports = append(c.result.Imports, MissingImport{
				Giver: giver.top.new, Receiver: receiver, To: t.instances[0], At: t.chain[0], Block: t.block()})
		}
	})
}

// eachLeaving visits the blocks of each Top itself that have gone, and that have no successor in it.
func eachLeaving(all []*outcome, visit func(*outcome, *item)) {
	for _, out := range all {
		for _, g := range out.gaps {
			moved := g.whole.moves != nil || slices.ContainsFunc(g.parts, func(it *item) bool { return it.moves != nil })
			if g.depth() == 0 && g.now == nil && !g.stray() && !moved {
				visit(out, g.whole)
			}
		}
	}
}

// imports reports whether an import block leads to a block, or into a call.
func (m *Module) imports(block string) bool {
	x := m.indexed()
	if x.imported == nil {
		x.imported = map[string]bool{}
		for _, i := range m.Imports {
			to := parsePath(i.To)
			for length := range to {
				x.imported[to[:length+1].Block()] = true
			}
		}
	}
	return x.imported[block]
}
