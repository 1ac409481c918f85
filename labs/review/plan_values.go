package review

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

// sealedValues holds the attributes of a resource in a plan. Only this file reads them, and it gives out
// nothing but the results of comparisons and the names of attributes, so that no value can be printed.
type sealedValues struct {
	source  []byte // decoded on first use, which most of a plan's objects never have
	decoded map[string]string
}

func (o *sealedValues) UnmarshalJSON(source []byte) error {
	o.source = bytes.Clone(source)
	return nil
}

// attributes gives each attribute as JSON in one spelling. Providers write an unset one in several ways, so all are left out.
func (o *sealedValues) attributes() map[string]string {
	if o.decoded != nil {
		return o.decoded
	}
	var values map[string]any
	decoder := json.NewDecoder(bytes.NewReader(o.source))
	decoder.UseNumber()
	_ = decoder.Decode(&values) // what is not an object has no attributes
	o.source, o.decoded = nil, map[string]string{}
	for name, value := range values {
		text, _ := json.Marshal(value)
		if !slices.Contains([]string{"null", `""`, "[]", "{}"}, string(text)) {
			o.decoded[name] = string(text)
		}
	}
	return o.decoded
}

var (
	// nameArguments hold the name that a user gives an object, in the usual providers.
	nameArguments = []string{"name", "bucket", "identifier", "filename"}
	// scopeArguments say where a name is unique.
	scopeArguments = []string{"region", "location", "zone", "project", "namespace", "resource_group_name", "bucket"}
	// distinguishing attributes tell apart objects with one id: a role has the same id in every AWS account,
	// a local_file's id is a hash of its content, and that of every random_password is "none".
	distinguishing = []string{"arn", "self_link", "region", "filename", "result"}
)

// An objectKey is equal for an object in every state that has it. A few different objects share one too.
type objectKey struct{ kind, id string }

// key is false if nothing identifies the object that exists before the plan.
func (o *plannedObject) key() (objectKey, bool) {
	before := o.Change.Before.attributes()
	for _, name := range slices.Concat([]string{"id", "arn", "self_link"}, nameArguments) {
		if id, ok := before[name]; ok {
			return objectKey{o.Type, id}, true
		}
	}
	identity := o.Change.BeforeIdentity.attributes()
	text, _ := json.Marshal(identity)
	return objectKey{o.Type, string(text)}, len(identity) > 0
}

// sameObject tells whether two objects with one key are the same.
func sameObject(a, b *plannedObject) bool {
	identity := a.Change.BeforeIdentity.attributes()
	return !differIn(distinguishing, a.Change.Before.attributes(), b.Change.Before.attributes()) &&
		!differIn(slices.Collect(maps.Keys(identity)), identity, b.Change.BeforeIdentity.attributes())
}

func differIn(names []string, a, b map[string]string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return a[name] != "" && b[name] != "" && a[name] != b[name] })
}

// A likeness is how an object that exists compares with one that is to be created, whose id is not known yet.
type likeness struct {
	// name is the argument that names both, if there is one. sameName is set if its value and its scope are the same.
	name     string
	sameName bool
	// sameArguments is set if every known argument of the new one is the same, and there is at least one.
	sameArguments bool
}

func (l likeness) otherName() bool { return l.name != "" && !l.sameName }

// possibleNames are the attributes that may name the object, likeliest first.
func (o *plannedObject) possibleNames() []string {
	before := o.Change.Before.attributes()
	// Most providers end an object's id with its name, whatever the argument is called.
	var inID []string
	for _, name := range slices.Sorted(maps.Keys(before)) {
		text, isString := strings.CutPrefix(before[name], `"`)
		if isString && name != "id" && (before["id"] == before[name] || strings.HasSuffix(before["id"], "/"+text)) {
			inID = append(inID, name)
		}
	}
	return slices.Concat(inID, nameArguments)
}

// knownArguments yields the arguments of a new object that have no unknown part.
func (o *plannedObject) knownArguments(yield func(name, value string) bool) {
	unknown := o.Change.AfterUnknown.attributes()
	for name, value := range o.Change.After.attributes() {
		if !strings.Contains(unknown[name], "true") && !yield(name, value) {
			return
		}
	}
}

// likenessTo makes a function that compares new objects with this one.
func (o *plannedObject) likenessTo() func(created *plannedObject) likeness {
	before, names := o.Change.Before.attributes(), o.possibleNames()
	return func(created *plannedObject) (l likeness) {
		after := created.Change.After.attributes()
		if i := slices.IndexFunc(names, func(name string) bool { return before[name] != "" && after[name] != "" }); i >= 0 {
			l.name = names[i]
			l.sameName = before[l.name] == after[l.name] && !differIn(scopeArguments, before, after)
		}
		for name, value := range created.knownArguments {
			if l.sameArguments = before[name] == value; !l.sameArguments {
				break
			}
		}
		return l
	}
}

// resemblances makes a function that gives, in order, the arrivals that could have an object's resource name and key,
// its name or its arguments. It spares comparing every pair.
func resemblances(arrivals []*plannedObject) func(*plannedObject) []*plannedObject {
	type trait struct{ kind, name, value string }
	blockOf := func(o *plannedObject) trait { return trait{o.Type, o.address.Name, string(o.address.Key)} }
	byBlock, byArgument, byRarest := map[trait][]int{}, map[trait][]int{}, map[trait][]int{}
	for i, a := range arrivals {
		byBlock[blockOf(a)] = append(byBlock[blockOf(a)], i)
		for name, value := range a.knownArguments {
			t := trait{a.Type, name, value}
			byArgument[t] = append(byArgument[t], i)
		}
	}
	// An object that has all of an arrival's arguments has its rarest one.
	for i, a := range arrivals {
		var rarest trait
		for name, value := range a.knownArguments {
			if t := (trait{a.Type, name, value}); rarest.name == "" || len(byArgument[t]) < len(byArgument[rarest]) {
				rarest = t
			}
		}
		byRarest[rarest] = append(byRarest[rarest], i)
	}
	return func(o *plannedObject) (alike []*plannedObject) {
		before, found := o.Change.Before.attributes(), slices.Clone(byBlock[blockOf(o)])
		for _, name := range o.possibleNames() {
			found = append(found, byArgument[trait{o.Type, name, before[name]}]...)
		}
		for name, value := range before {
			found = append(found, byRarest[trait{o.Type, name, value}]...)
		}
		slices.Sort(found)
		for _, i := range slices.Compact(found) {
			alike = append(alike, arrivals[i])
		}
		return alike
	}
}
