package compare

import (
	"slices"
	"strings"

	"tflab/internal/address"
	"tflab/labs/internal/tfconfig"
)

// maxCandidates bounds a list that is only read by a person.
const maxCandidates = 20

// advise looks for each gap's successor: first for the block as a whole, and then for each block inside a call.
func (c *comparison) advise(out *outcome) {
	var blocks, parts []*item
	for _, g := range out.gaps {
		if !g.forgotten && (g.now == nil || !out.rekey(g)) {
			blocks = append(blocks, g.whole)
		}
	}
	c.matchOutwards(out, blocks)
	for _, it := range blocks {
		if it.moves == nil && it.gap.now == nil {
			parts = append(parts, it.gap.parts...)
		}
	}
	c.matchOutwards(out, parts)
}

// rekey handles a block that has lost instances and gained others, and reports whether it has gained any.
func (out *outcome) rekey(g *gap) bool {
	home, it := g.home(), g.whole
	t := &target{chain: []*Block{g.now}}
	for _, key := range g.now.keys() {
		at := Path{{g.now.Name, key}}
		if g.was.has(key).missing() && !home.filled[at.String()] {
			t.instances = append(t.instances, at)
			out.claimed[(&search{prefix: g.at[:g.depth()]}).claim(at.String())] = true
		}
	}
	if len(t.instances) == 0 {
		return false
	}
	// Where the arguments are made from the key, a new key may well be a different object.
	sameKind := g.was.Instances.By == g.now.Instances.By
	if !sameKind || !g.now.read().useEach() {
		it.moves, it.scope, it.successor = it.movesTo(t, g.depth()), g.depth(), g.now
	}
	if slices.ContainsFunc(it.moves, func(m Move) bool { return m.To != g.now.Name && home.new.indexed().mentioned[m.To] }) {
		it.moves, it.misdirected = nil, true
	}
	for _, at := range t.instances[:min(len(t.instances), maxCandidates)] {
		it.candidates = append(it.candidates, at.String())
	}
	return true
}

// matchOutwards searches an item's own module first, and then each module above it.
func (c *comparison) matchOutwards(out *outcome, items []*item) {
	deepest := 0
	for _, it := range items {
		deepest = max(deepest, it.gap.depth())
	}
	for scope := deepest; scope >= 0; scope-- {
		groups, order := map[string][]*item{}, []string{}
		for _, it := range items {
			if it.moves == nil && it.gap.depth() >= scope {
				key := it.gap.at[:scope].Block()
				groups[key], order = append(groups[key], it), append(order, key)
			}
		}
		for _, key := range distinct(order) {
			first := groups[key][0].gap
			s := &search{out: out, pair: first.scopes[scope], prefix: first.at[:scope]}
			targets := c.targets(s.pair)
			if c.spend(len(targets)) {
				s.match(groups[key], slices.Clone(targets))
			}
		}
	}
}

// A search matches items with the targets of one module.
type search struct {
	out    *outcome
	pair   *pair
	prefix Path
}

// clues are the reasons to take a new block for an old one, strongest first. An empty value is no clue.
var clues = []func(*Block) string{
	func(b *Block) string { return b.read().text() },
	func(b *Block) string { return b.label() },
	func(b *Block) string { return b.read().literals() },
}

func (s *search) match(items []*item, targets []*target) {
	lost, added := map[string]bool{}, map[string]bool{}
	for _, it := range items {
		lost[it.block.kind()] = true
	}
	all := slices.DeleteFunc(targets, s.isClaimed)
	targets = slices.DeleteFunc(slices.Clone(all), func(t *target) bool { return !lost[t.block().kind()] })
	for _, t := range targets {
		added[t.block().kind()] = true
	}
	open := slices.DeleteFunc(slices.Clone(items), func(it *item) bool {
		return !added[it.block.kind()] || it.gap.now != nil || it.gap.stray()
	})
	s.intoKeys(open, targets)
	for _, clue := range clues {
		s.pairUp(open, targets, clue)
	}
	// One block has gone and one of its type has come. That is only a clue within one module.
	s.pairUp(slices.DeleteFunc(open, func(it *item) bool { return it.gap.depth() != len(s.prefix) }), targets, (*Block).kind)
	s.list(items, slices.DeleteFunc(all, s.isClaimed))
}

// pairUp matches an item and a target of one kind when they share a clue that no other has.
func (s *search) pairUp(items []*item, targets []*target, clue func(*Block) string) {
	type group struct {
		items   []*item
		targets []*target
	}
	groups, order := map[[2]string]*group{}, []*group{}
	for _, it := range items {
		if key := [2]string{it.block.kind(), clue(it.block)}; it.moves == nil && key[1] != "" {
			if groups[key] == nil {
				groups[key] = &group{}
				order = append(order, groups[key])
			}
			groups[key].items = append(groups[key].items, it)
		}
	}
	for _, t := range targets {
		if g := groups[[2]string{t.block().kind(), clue(t.block())}]; g != nil && t.whole && !s.isClaimed(t) {
			g.targets = append(g.targets, t)
		}
	}
	for _, g := range order {
		if len(g.items) == 1 && len(g.targets) == 1 {
			s.move(g.items[0], g.targets[0], g.targets[0].name())
		}
	}
}

// intoKeys matches blocks that have become instances of one for_each, whose keys are their old names.
func (s *search) intoKeys(items []*item, targets []*target) {
	byKey := map[[2]string][]*target{}
	for _, t := range targets {
		for _, at := range t.instances {
			key := [2]string{t.block().kind(), string(at.last().Key)}
			byKey[key] = append(byKey[key], &target{chain: t.chain, instances: []Path{at}})
		}
	}
	for _, it := range items {
		found := byKey[[2]string{it.block.kind(), string(address.StringKey(it.block.label()))}]
		if len(found) == 1 && it.block.Instances.By == tfconfig.Single && !s.out.claimed[s.claim(found[0].instances[0].String())] {
			s.move(it, found[0], found[0].instances[0].String())
		}
	}
}

func (s *search) move(it *item, t *target, claim string) {
	if it.block.read().contradict(t.block().read()) || s.isMentioned(t) {
		return
	}
	if it.moves = it.movesTo(t, len(s.prefix)); it.moves != nil {
		it.scope, it.successor = len(s.prefix), t.chain[0]
		s.out.claimed[s.claim(claim)] = true
	}
}

func (s *search) claim(name string) string {
	return strings.TrimPrefix(s.prefix.Block()+"."+name, ".")
}

// isClaimed reports whether a fix moves something to the target, or to a call that holds it.
func (s *search) isClaimed(t *target) bool {
	for length := range t.chain {
		if s.out.claimed[s.claim(t.instances[0][:length+1].Block())] {
			return true
		}
	}
	return !slices.ContainsFunc(t.instances, func(at Path) bool { return !s.out.claimed[s.claim(at.String())] })
}

// isMentioned reports whether a moved block names the target already. Terraform would refuse a second one.
func (s *search) isMentioned(t *target) bool {
	return s.pair.new.mentions(t.instances[0]) || t.whole && s.pair.new.mentions(t.instances[0].withKey(""))
}

// list gives each item that has no successor the targets that are left.
func (s *search) list(items []*item, targets []*target) {
	byKind, byLabel := map[string][]*target{}, map[string][]*target{}
	for _, t := range targets {
		byKind[t.block().kind()] = append(byKind[t.block().kind()], t)
		byLabel[t.block().label()] = append(byLabel[t.block().label()], t)
	}
	for _, it := range items {
		if it.moves != nil || it.candidates != nil {
			continue
		}
		found, own := byKind[it.block.kind()], it.gap.depth() == len(s.prefix)
		for _, t := range found[:min(len(found), maxCandidates)] {
			// Outside the item's own module, a block of the same type means little by itself.
			if own || !it.block.read().contradict(t.block().read()) && t.block().In != it.gap.home().new {
				it.candidates, it.misdirected = append(it.candidates, t.display()), it.misdirected || s.isMentioned(t)
			}
		}
		for _, t := range byLabel[it.block.label()] {
			if own && len(t.chain) == 1 && t.whole && it.gap.now == nil && replacesType(t.block(), it.block) {
				it.otherType = t.name()
			}
		}
	}
}

// display names a whole block without keys, and the one new instance of an old block with its key.
func (t *target) display() string {
	if !t.whole && len(t.instances) == 1 {
		return t.instances[0].String()
	}
	return t.name()
}

// replacesType spots the usual successors of a resource type, such as kubernetes_secret_v1 for kubernetes_secret.
func replacesType(now, was *Block) bool {
	if now.Resource == nil || was.Resource == nil {
		return false
	}
	a, b := was.Resource.Type, now.Resource.Type
	return a == "null_resource" && b == "terraform_data" ||
		a != b && typeVersion.ReplaceAllString(a, "") == typeVersion.ReplaceAllString(b, "")
}
