package compare

import (
	"cmp"
	"fmt"
	"slices"

	"tflab/internal/address"
	"tflab/labs/internal/tfconfig"
)

// These keys stand for all the instances of a block whose count or for_each is not literal.
const (
	anyIndex address.Key = `[*]`
	anyName  address.Key = `["*]`
)

// maxKeys is the largest count whose instances are followed one by one.
const maxKeys = 10_000

func isWildcard(key address.Key) bool { return key == anyIndex || key == anyName }

func (b *Block) literal() bool { return b.Instances.Known && b.Instances.Count <= maxKeys }

// keys are the keys of the block's instances.
func (b *Block) keys() []address.Key {
	switch by := b.Instances.By; {
	case by == tfconfig.Single:
		return []address.Key{""}
	case !b.literal() && by == tfconfig.ByCount:
		return []address.Key{anyIndex}
	case !b.literal():
		return []address.Key{anyName}
	}
	if b.keyList != nil {
		return b.keyList
	}
	var keys []address.Key
	for i := range b.Instances.Count {
		keys = append(keys, address.Key(fmt.Sprintf("[%d]", i)))
	}
	for _, key := range b.Instances.Keys {
		keys = append(keys, address.StringKey(key))
	}
	slices.SortFunc(keys, compareKeys)
	b.keyList = keys
	return keys
}

func compareKeys(a, b address.Key) int {
	if a.IsIndex() && b.IsIndex() {
		return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b))
	}
	return cmp.Compare(a, b)
}

// presence is how far the code shows that it declares an address.
type presence int

const (
	declared  presence = iota
	perhaps            // it depends on a count or for_each that is not literal
	unread             // it would be in a module that was not read
	noSuchKey          // its block is there, without that instance
	noSuchBlock
)

func (p presence) missing() bool { return p >= noSuchKey }

func (b *Block) has(key address.Key) presence {
	keys := b.keys()
	if len(keys) == 0 || (key == "") != (keys[0] == "") || key.IsIndex() != keys[0].IsIndex() {
		return noSuchKey
	}
	if isWildcard(key) || isWildcard(keys[0]) {
		return perhaps
	}
	if _, found := slices.BinarySearchFunc(keys, key, compareKeys); !found {
		return noSuchKey
	}
	return declared
}
