package compare

import (
	"slices"

	"tflab/labs/internal/tfconfig"
)

// whole reports whether the block moves every instance and keeps its key, as it does when neither end has a key.
func (m *move) whole() bool { return m.from.last().Key == "" && m.to.last().Key == "" }

// takes reports whether the block moves an address, which has the same steps as its from.
// With guess, an instance whose key is not known is taken to be the one that the block names.
func (m *move) takes(at Path, guess bool) bool {
	for i, s := range m.from {
		key := at[i].Key
		couldBe := guess && isWildcard(key) && s.Key != "" && key.IsIndex() == s.Key.IsIndex()
		if key != s.Key && !couldBe && (i < len(at)-1 || !m.whole()) {
			return false
		}
	}
	return true
}

// follow applies the moved blocks of the new module, and of those that it calls, to an address.
// Terraform skips a move to an address that already has an object, and blockedBy is then that address.
func (p *pair) follow(at Path, guess bool) (end, blockedBy Path) {
	var used []*move
	for {
		next, start, stop := p.nextMove(at, guess, used)
		if next == nil {
			return at, nil
		}
		to := slices.Concat(at[:start], next.to)
		if next.whole() {
			to = to.withKey(at[stop-1].Key)
		}
		if found, _, _ := p.old.lookUp(to); found == declared {
			return at, to
		}
		at, used = slices.Concat(to, at[stop:]), append(used, next)
	}
}

// nextMove finds the moved block that takes at[start:stop]. What is inside a module moves before the module does.
func (p *pair) nextMove(at Path, guess bool, used []*move) (next *move, start, stop int) {
	for i, x := range p.new.levels(at) {
		for j := len(at); j > max(i, stop-1) && len(x.moves) > 0; j-- {
			for _, m := range x.moves[at[i:j].Block()] {
				if m.takes(at[i:j], guess) && !slices.Contains(used, m) && (j > stop || next.whole()) {
					next, start, stop = m, i, j
				}
			}
		}
	}
	return next, start, stop
}

// mentions reports whether a moved block has exactly this address at either end.
func (m *Module) mentions(at Path) bool {
	for i, x := range m.levels(at) {
		if x.mentioned[at[i:].String()] {
			return true
		}
	}
	return false
}

// opens reports whether a moved or removed block names something inside this call.
func (m *Module) opens(call Path) bool {
	for i, x := range m.levels(call) {
		if x.opened[call[i:].Block()] {
			return true
		}
	}
	return false
}

// removal is the removed block that covers an address, if there is one. The most specific one decides.
func (m *Module) removal(at Path) (found *tfconfig.Removed) {
	stop := 0
	for i, x := range m.levels(at) {
		for j := len(at); j > max(i, stop) && len(x.removed) > 0; j-- {
			if removed := x.removed[at[i:j].Block()]; removed != nil {
				found, stop = removed, j
			}
		}
	}
	return found
}

// impliedMove is where Terraform moves a resource's object by itself, when count is added or taken away.
// It doesn't do so for a module call, or for a resource that a moved block names.
func (m *Module) impliedMove(at Path) Path {
	found, step, block := m.lookUp(at)
	if found != noSuchKey || step != len(at)-1 || block.Resource == nil || m.mentions(at.withKey("")) {
		return nil
	}
	switch key, by := at.last().Key, block.Instances.By; {
	case key == "" && by == tfconfig.ByCount:
		return at.withKey("[0]")
	case (key == "[0]" || key == anyIndex) && by == tfconfig.Single:
		return at.withKey("")
	}
	return nil
}
