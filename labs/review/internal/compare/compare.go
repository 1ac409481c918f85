package compare

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"tflab/labs/internal/tfconfig"
)

// Top is a module that nothing calls, before and after the change. Old is nil if it is new.
type Top struct{ Old, New *Module }

// Result is what a change does.
type Result struct {
	Drops       []*Drop
	Unprotected []Unprotected
	Moves       []DroppedMove
	Imports     []MissingImport
	Doubts      []Doubt
}

// Drop is a block, or some instances of it, whose objects the next apply destroys.
type Drop struct {
	// In is the new module that lacks it, and Name is its address there.
	In   *Module
	Name string
	// Was is its old block. Now is its new block, if that is still there and only instances have gone.
	Was, Now *Block
	// Instances are those that have gone, and Inside the blocks in a call that go with them.
	Instances, Inside []string
	// Protected are the blocks among them that had prevent_destroy.
	Protected []string
	// Tops are the paths of the modules whose apply destroys the objects, once for each call.
	Tops []string
	// Stray is set when a moved block led here, and BlockedBy when one leads from here to an address that is in use.
	Stray     bool
	BlockedBy string
	Advice
}

// Advice is what would keep the objects of a Drop.
type Advice struct {
	// Moves and Forgets are the moved and removed blocks to write in FixIn. Both are empty if the intent is not plain.
	Moves   []Move
	Forgets []string
	FixIn   *Module
	// Successor is the block in FixIn that the first move leads to, or into.
	Successor *Block
	// Candidates are the new addresses that it may have moved to, where none stands out.
	Candidates []string
	// Misdirected is set when a moved block already names one of them.
	Misdirected bool
	// OtherType is a new block with the same name and a related type.
	OtherType string
	// Receiver is another Top that now declares the same block.
	Receiver *Module
}

// Move is a moved block.
type Move struct{ From, To string }

// Unprotected is a resource that had prevent_destroy.
type Unprotected struct {
	Was *Block
	// Now is its new block. It is nil if a removed block destroys the object.
	Now *Block
	In  *Module
}

// DroppedMove is a moved block that a module no longer has.
type DroppedMove struct {
	In  *Module
	Was tfconfig.Moved
}

// MissingImport is a block that has come from another Top, and that would create its objects anew.
type MissingImport struct {
	Giver, Receiver *Module
	// To is its address in Receiver, and At the block there that is or holds it.
	To    Path
	At    *Block
	Block *Block
}

// Doubt is something that could not be compared.
type Doubt struct {
	Why     Why
	In      *Module
	Address string
	// Old is set when it is the earlier revision that doesn't parse.
	Old bool
}

// Why is the cause of a Doubt.
type Why int

// The causes.
const (
	Unparsed       Why = iota
	SourceNotRead      // a call's source has changed, and one of the two modules was not read
	PartlyMoved        // a call to a module that was not read has gone, and some of its contents are covered
	KeysNotLiteral     // count or for_each is literal in only one revision
)

type comparison struct {
	ctx     context.Context
	allowed func(address string) bool
	// nothing is the module behind a call that doesn't exist.
	nothing *Module
	pairs   map[[2]*Module]*pair
	doubted map[Doubt]bool
	steps   int
	result  Result
}

// maxSteps bounds the work, since calls within calls multiply the addresses.
const maxSteps = 5_000_000

// Compare compares each Top. It leaves out the objects that allowed accepts, by full address or by the address in the module that lacks them.
func Compare(ctx context.Context, tops []Top, allowed func(address string) bool) (*Result, error) {
	var renamedCalls []*Drop
	nothing, assumed := &Module{Module: &tfconfig.Module{}}, map[*Module]map[Move]bool{}
	for steps := 0; ; {
		c := &comparison{ctx: ctx, allowed: allowed, nothing: nothing, pairs: map[[2]*Module]*pair{}, doubted: map[Doubt]bool{}, steps: steps}
		c.compare(tops)
		if steps = c.steps; steps > maxSteps {
			return nil, errors.New("its module calls multiply into too many addresses to compare; review one part at a time")
		}
		// A renamed call hides what has changed inside it, so compare again as if its fix had been pasted.
		known := len(renamedCalls)
		for _, d := range c.result.Drops {
			if d.Was.Call == nil || len(d.Moves) == 0 || len(d.Forgets) > 0 || assumed[d.FixIn][d.Moves[0]] {
				continue
			}
			if assumed[d.FixIn] == nil {
				assumed[d.FixIn] = map[Move]bool{}
			}
			for _, m := range d.Moves {
				assumed[d.FixIn][m] = true
				d.FixIn.indexed().addMove(m.From, m.To)
			}
			renamedCalls = append(renamedCalls, d)
		}
		if len(renamedCalls) == known {
			c.result.Drops = slices.Concat(renamedCalls, c.result.Drops)
			return &c.result, ctx.Err()
		}
	}
}

func (c *comparison) compare(tops []Top) {
	var all []*outcome
	for _, top := range tops {
		all = append(all, c.outcome(c.pair(cmp.Or(top.Old, c.nothing), top.New)))
	}
	c.handOvers(all)
	c.merge(all)
}

// spend counts work, and reports whether to go on.
func (c *comparison) spend(steps int) bool {
	c.steps += steps
	return c.steps <= maxSteps && c.ctx.Err() == nil
}

func (c *comparison) doubt(d Doubt) {
	if !c.doubted[d] && d.In != c.nothing {
		c.doubted[d], c.result.Doubts = true, append(c.result.Doubts, d)
	}
}

// merge reports a shared module's change once, and not once for each caller, unless callers need different fixes.
func (c *comparison) merge(all []*outcome) {
	type identity struct {
		in, fixIn *Module
		name      string
	}
	seen, warned := map[identity]*Drop{}, map[Unprotected]bool{}
	for _, o := range all {
		for _, u := range o.unprotected {
			if !warned[u] {
				warned[u], c.result.Unprotected = true, append(c.result.Unprotected, u)
			}
		}
		for _, g := range o.gaps {
			if g.forgotten {
				continue
			}
			d := g.drop()
			key := identity{d.In, d.FixIn, d.Name}
			if d.FixIn != nil && d.FixIn != d.In {
				key.name = g.at.Block()
			}
			if seen[key] == nil {
				seen[key], c.result.Drops = d, append(c.result.Drops, d)
			}
			seen[key].Tops = append(seen[key].Tops, o.top.new.Path)
		}
	}
}

// distinct keeps the first of each value, in order.
func distinct[T comparable](values []T) []T {
	seen := map[T]bool{}
	return slices.DeleteFunc(values, func(v T) bool {
		repeated := seen[v]
		seen[v] = true
		return repeated
	})
}
