package review

import (
	"slices"
	"strconv"
	"strings"

	"tflab/internal/address"
	"tflab/labs/internal/tfconfig"
)

// presence is whether the code declares an address. The order is from the most absent to the most present.
type presence int

const (
	noBlock   presence = iota
	wrongKey           // it has a key of a kind that the block never gives, or lacks one that it needs
	absentKey          // the block's literal count or for_each doesn't give its key
	unsure
	exists
)

// find looks an address up, through local modules. With whole set, a last step without a key
// stands for all instances. It also gives the last block that it looked for, from f.
func (book addressBook) find(f *folder, a address.Address, whole bool) (_ presence, block string) {
	found, steps, prefix := exists, stepsOf(a), ""
	for i, s := range steps {
		if f == nil || !book.of(f).complete {
			return unsure, block
		}
		d, declared := book.of(f).blocks[s.block]
		block = prefix + s.block
		if !declared && book.of(f).addedTo {
			return unsure, block
		} else if !declared {
			return noBlock, block
		}
		if !whole || s.key != "" || i < len(steps)-1 {
			if found = min(found, keyPresence(d.instances, s.key)); found < unsure {
				return found, block
			}
		}
		f, prefix = d.callee, block+string(s.key)+"."
	}
	return found, block
}

// declares reports whether there is certainly a block for an address, whatever its keys are.
func (book addressBook) declares(f *folder, a address.Address) (declared, sure bool) {
	for _, s := range stepsOf(a) {
		if f == nil || !book.of(f).complete {
			return false, false
		}
		d, declared := book.of(f).blocks[s.block]
		if !declared {
			return false, !book.of(f).addedTo
		}
		f = d.callee
	}
	return true, true
}

func keyPresence(instances tfconfig.Instances, key address.Key) presence {
	var by tfconfig.Repetition
	var given bool
	switch {
	case key == "":
		by, given = tfconfig.Single, true
	case key.IsIndex():
		index, _ := strconv.Atoi(strings.Trim(string(key), "[]"))
		by, given = tfconfig.ByCount, index < instances.Count
	default:
		name, err := strconv.Unquote(string(key[1 : len(key)-1]))
		_, given = slices.BinarySearch(instances.Keys, name)
		// HCL and Go escape a few characters in different ways.
		by, instances.Known = tfconfig.ByForEach, instances.Known && err == nil && address.StringKey(name) == key
	}
	switch {
	case by != instances.By:
		return wrongKey
	case !instances.Known:
		return unsure
	case !given:
		return absentKey
	}
	return exists
}

// leadsOn reports whether a block other than self moves or removes what is at an address.
func (book addressBook) leadsOn(f *folder, a address.Address, self blockID) bool {
	other := func(id blockID) bool { return id != self }
	for in, rest := range book.along(f, a) {
		d := book.of(in)
		if slices.ContainsFunc(d.leavingWithin[rest.String()], other) {
			return true
		}
		for _, outer := range append(enclosing(rest), enclosing(rest.Block())...) {
			if slices.ContainsFunc(d.leaving[outer], other) {
				return true
			}
		}
	}
	return false
}
