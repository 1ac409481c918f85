package review

import (
	"fmt"
	"strings"

	"github.com/agext/levenshtein"

	"tflab/internal/address"
	"tflab/labs/internal/tfconfig"
)

func (t *tree) movedBlocks(f *folder, book addressBook) {
	// A whole block and its instance without a key are spelled alike, but their moves don't clash.
	type end struct {
		address string
		whole   bool
	}
	byFrom, byTo := map[end]tfconfig.Moved{}, map[end]tfconfig.Moved{}
	for _, m := range f.Moved {
		from, fromErr := address.Parse(m.From)
		to, toErr := address.Parse(m.To)
		if fromErr != nil || toErr != nil {
			t.flag(f, ruleMovedInvalid, Error, m.From, m.Range,
				"A moved block needs an address in from and in to, without quotes or variables, so the plan fails.")
			continue
		}
		// A key on either side makes it a move of one instance.
		whole := lastKey(from) == "" && lastKey(to) == ""
		sameFrom, fromSeen := byFrom[end{m.From, whole}]
		sameTo, toSeen := byTo[end{m.To, whole}]
		switch source, _ := book.find(f, from, whole); {
		case !book.of(f).complete:
		case from.IsModule() != to.IsModule():
			t.flag(f, ruleMovedInvalid, Error, m.From, m.Range, "A moved block can't lead from a resource to a module call, or the other way, so the plan fails. "+
				"Write the resource's whole address, such as module.NAME.TYPE.NAME.")
		case source == exists:
			t.flag(f, ruleMovedInvalid, Error, m.From, m.Range, "The code still declares "+m.From+", so the plan fails. "+
				"Rename or delete that block. To undo a rename, exchange from and to.")
		case fromSeen && sameFrom.To != m.To:
			t.flag(f, ruleMovedInvalid, Error, m.From, m.Range, fmt.Sprintf("The block at %s moves %s too, but to %s, so the plan fails. "+
				"For a second rename, keep the first block, and move from its to.", f.place(sameFrom.Range), m.From, sameFrom.To))
		case toSeen && sameTo.From != m.From:
			t.flag(f, ruleMovedInvalid, Error, m.From, m.Range, fmt.Sprintf("The block at %s moves %s to %s too, so the plan fails. "+
				"If these are two old names of one object, move the older to the newer, and the newer to %[3]s.", f.place(sameTo.Range), sameTo.From, m.To))
		default:
			t.movedNowhere(f, book, m, to, whole)
		}
		byFrom[end{m.From, whole}], byTo[end{m.To, whole}] = m, m
	}
}

func lastKey(a address.Address) address.Key {
	steps := stepsOf(a)
	return steps[len(steps)-1].key
}

func (t *tree) movedNowhere(f *folder, book addressBook, m tfconfig.Moved, to address.Address, whole bool) {
	target, block := book.find(f, to, whole)
	if target >= unsure || book.leadsOn(f, to, blockID{f, m.Range.Filename, m.Range.Start.Byte}) {
		return
	}
	const result = " Terraform gives no error, and destroys the object that it moves there."
	finding := Finding{Rule: ruleMovedNowhere, Level: Warning, Address: m.From}
	switch target {
	case noBlock:
		finding.Message = "The code doesn't declare " + block + "." + result + " Correct the address in to, or delete this block if the object is meant to be gone."
		if meant := book.of(f).misspelt(f, m); meant != "" {
			finding.Message = "The code doesn't declare " + block + ", but it has " + meant + "." + result + " Replace this block."
			finding.Fix = movedBlock(m.From, meant+strings.TrimPrefix(m.To, block))
		} else if f.role == module || book.outlived(f, address.Of(m.From), to, block) {
			// A shared module keeps its old moved blocks for callers who upgrade late, even after the resource has gone.
			finding.Level = Info
		}
	case wrongKey:
		finding.Message = m.To + " doesn't fit the block of " + block + "." + result +
			" An instance has a number as its key with count, a string with for_each, and no key otherwise."
	default:
		// People do move every instance, and drop one of them in the same change.
		finding.Level, finding.Message = Info, "The count or for_each of "+block+" doesn't give the key in "+m.To+"."+result
	}
	t.flagFinding(f, m.Range, finding)
}

// outlived reports whether a move to a missing block seems to be left over from something that was deleted later:
// it stays inside a module call that has gone, or there is no other block that it could mean.
func (book addressBook) outlived(f *folder, from, to address.Address, missing string) bool {
	if _, block := book.find(f, from, true); block == missing && block != to.Block().String() {
		return true
	}
	vacant := false
	for in, rest := range book.along(f, to) { // which ends in the module that lacks the block
		vacant = book.of(in).vacant[kindOf(stepsOf(rest)[0].block)]
	}
	return !vacant
}

// misspelt gives the one block of this module that differs from a move's target as a slip of the hand would.
func (d *declarations) misspelt(f *folder, m tfconfig.Moved) string {
	const mostCompared, longestName = 500, 100 // keep the cost linear
	steps := stepsOf(address.Of(m.To))
	if len(steps) > 1 || len(d.blocks) > mostCompared {
		return ""
	}
	kind, name, _ := strings.Cut(steps[0].block, ".")
	meant := ""
	for block := range d.blocks {
		other, sameKind := strings.CutPrefix(block, kind+".")
		// web_1 and web_2, or app_a and app_b, are different objects.
		slip := sameKind && len(name) > 3 && max(len(name), len(other)) <= longestName && levenshtein.Distance(name, other, nil) <= 2 && !differOnlyInLastPart(name, other)
		if slip && meant != "" {
			return ""
		} else if slip {
			meant = block
		}
	}
	for _, other := range f.Moved[:min(len(f.Moved), mostCompared)] {
		if other.To == meant || other.From == meant {
			return ""
		}
	}
	return meant
}

func differOnlyInLastPart(a, b string) bool {
	stem := func(name string) string {
		if i := strings.LastIndexAny(name, "_-"); i >= 0 && i >= len(name)-3 {
			return name[:i]
		}
		return strings.TrimRight(name, "0123456789")
	}
	return stem(a) == stem(b)
}

func (t *tree) importTargets(f *folder, book addressBook) {
	for _, block := range f.Imports {
		to, err := address.Parse(block.To)
		if declared, sure := book.declares(f, to); err == nil && sure && !declared {
			t.flag(f, ruleImportNowhere, Error, block.To, block.Range, "The code doesn't declare "+to.Block().String()+", so the plan fails. "+
				"Correct the address in to, or write the resource block. In a root module, plan -generate-config-out=FILE drafts one.")
		}
	}
}
