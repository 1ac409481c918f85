package compare

import (
	"slices"

	"tflab/internal/address"
)

// A target is a new block, or the new instances of an old one, that a dropped object may have moved to.
type target struct {
	// chain has the block of each step, and instances are relative to the module that holds the first.
	chain     []*Block
	instances []Path
	// whole is set when the block itself is new.
	whole bool
}

func (t *target) block() *Block { return t.chain[len(t.chain)-1] }

func (t *target) name() string { return t.instances[0].Block() }

// targets finds the addresses in the new module, and in those that it calls, that no old object goes to.
func (c *comparison) targets(p *pair) []*target {
	if p.hasTargets || p.new.Broken {
		return p.targets
	}
	p.hasTargets = true
	var all []*target
	for _, block := range p.new.indexed().blocks {
		was := p.old.indexed().byName[block.Name]
		own := &target{chain: []*Block{block}, whole: was == nil && !p.reached[block.Name] && p.children[block.Name] == nil}
		for _, key := range block.keys() {
			at := Path{{block.Name, key}}
			if own.whole || (was != nil && was.has(key).missing() || was == nil && !isWildcard(key)) && !p.filled[at.String()] {
				own.instances = append(own.instances, at)
			}
		}
		if len(own.instances) > 0 {
			all = append(all, own)
		}
		if block.callee == nil || was != nil && was.callee == nil {
			continue
		}
		for _, inner := range c.targets(c.child(p, block)) {
			if !c.spend(len(inner.chain) * len(inner.instances) * len(block.keys())) {
				return nil
			}
			if t := p.through(block, inner); t != nil {
				all = append(all, t)
			}
		}
	}
	p.targets = all
	return all
}

// through gives a called module's target as the caller names it, or nil if the caller moves something there.
func (p *pair) through(call *Block, inner *target) *target {
	t := &target{chain: slices.Concat([]*Block{call}, inner.chain), whole: inner.whole}
	for _, key := range call.keys() {
		for _, at := range inner.instances {
			t.instances = append(t.instances, slices.Concat(Path{{call.Name, key}}, at))
		}
	}
	if len(t.instances) == 0 {
		return nil
	}
	for length := 2; length <= len(t.chain); length++ {
		if p.reached[t.instances[0][:length].Block()] {
			return nil
		}
	}
	return t
}

// movesTo pairs an item's instances with a target's. It gives nil unless there is only one way to do so.
func (it *item) movesTo(t *target, scope int) []Move {
	from, to := it.own(scope), slices.Clone(t.instances)
	everyKeyStays := !slices.ContainsFunc(from, func(at Path) bool { return t.block().has(at.last().Key).missing() })
	for i := range from {
		from[i] = concrete(from[i], it.chain[scope:])
	}
	for i := range to {
		to[i] = concrete(to[i], t.chain)
	}
	if a, b := soleBlock(from), soleBlock(to); it.gap.now == nil && t.whole && everyKeyStays && a != "" && b != "" {
		return []Move{{a, b}}
	}
	unknown := func(at Path) bool { return slices.ContainsFunc(at, func(s Step) bool { return isWildcard(s.Key) }) }
	if slices.ContainsFunc(from, unknown) || slices.ContainsFunc(to, unknown) {
		return nil
	}
	if len(from) == 1 && len(to) == 1 {
		return []Move{{from[0].String(), to[0].String()}}
	}
	byKey := map[address.Key][]Path{}
	for _, at := range to {
		byKey[at.innermostKey()] = append(byKey[at.innermostKey()], at)
	}
	var moves []Move
	for _, at := range from {
		same := byKey[at.innermostKey()]
		if len(same) != 1 {
			return nil
		}
		delete(byKey, at.innermostKey())
		moves = append(moves, Move{at.String(), same[0].String()})
	}
	return moves
}

// concrete puts [0] in place of an unknown index, where count can only be 0 or 1.
func concrete(at Path, chain []*Block) Path {
	at = slices.Clone(at)
	for i := range at {
		if at[i].Key == anyIndex && chain[i].isSwitch() {
			at[i].Key = "[0]"
		}
	}
	return at
}

// soleBlock is the address that the instances share apart from their last key. It is empty if there is none.
func soleBlock(instances []Path) string {
	first := instances[0].withKey("")
	if slices.ContainsFunc(first, func(s Step) bool { return isWildcard(s.Key) }) ||
		slices.ContainsFunc(instances, func(at Path) bool { return !slices.Equal(at.withKey(""), first) }) {
		return ""
	}
	return first.String()
}
