package review

import (
	"regexp"
	"slices"
	"strings"

	"tflab/labs/internal/tfconfig"
)

// uniqueNames hold a name that two objects usually can't share.
var uniqueNames = []string{"name", "filename", "bucket", "identifier", "cluster_identifier", "function_name", "key_name", "node_group_name"}

func (t *tree) fixedNames(f *folder, book addressBook) {
	values := valueReader{f: f, book: book, kinds: map[string]variation{}}
	for _, r := range f.Resources {
		i := slices.IndexFunc(uniqueNames, func(name string) bool { v, set := r.Values[name]; return set && !v.IsNull })
		if !r.CreateBeforeDestroy || i < 0 || r.Sets(uniqueNames[i]+"_prefix") || slices.Contains(sharedNames, r.Type) {
			continue
		}
		name := uniqueNames[i]
		if name == "filename" && !strings.HasPrefix(r.Type, "local_") || name == "key_name" && r.Type != "aws_key_pair" ||
			name == "bucket" && !strings.HasSuffix(r.Type, "_bucket") || name == "function_name" && !strings.HasSuffix(r.Type, "_function") {
			continue // it names something else
		}
		const advice = " Give each new object its own name, with name_prefix, a version or a hash, or delete create_before_destroy."
		switch kind := values.variation(r.Values[name]); {
		case kind == constant && name == "filename":
			t.flag(f, ruleFixedName, Warning, r.Address(), r.Range, "With create_before_destroy, the old and the new object have the same filename. "+
				"A replacement writes the file and then deletes it, and the apply succeeds."+advice)
		case kind == constant || kind == byVariable && !sharesVariable(r, name):
			t.flag(f, ruleFixedName, Info, r.Address(), r.Range, "With create_before_destroy, the old and the new object exist together, but "+name+
				" seems to stay the same. If it must be unique, a replacement fails, or deletes the new object."+advice)
		}
	}
}

// sharedNames are common resource types whose name argument need not be unique.
var sharedNames = []string{"aws_api_gateway_rest_api", "aws_apigatewayv2_api"}

// sharesVariable reports whether the name follows a value that another argument uses too, as a release would be.
func sharesVariable(r tfconfig.Resource, name string) bool {
	used := map[string]bool{}
	for _, reference := range r.Values[name].References {
		used[reference] = strings.HasPrefix(reference, "var.") || strings.HasPrefix(reference, "local.") || strings.HasPrefix(reference, "each.value")
	}
	for argument, value := range r.Values {
		if argument != name && argument != "tags" && slices.ContainsFunc(value.References, func(reference string) bool { return used[reference] }) {
			return true
		}
	}
	return false
}

// releaseName matches a variable that is likely to change with each release.
var releaseName = regexp.MustCompile(`(?i)^(var|each)\..*(version|release|revision|generation|hash|sha|suffix|build|commit)`)

// variation is what can change a value, from the least to the most.
type variation int

const (
	constant variation = iota
	byVariable
	byAnything
)

type valueReader struct {
	f     *folder
	book  addressBook
	kinds map[string]variation // of the references that were followed
}

// variation follows local values, and random values, which keep their result until an argument changes.
func (v valueReader) variation(value tfconfig.Value) variation {
	if value.Volatile != "" || value.ReadsFiles {
		return byAnything
	}
	kind := constant
	for _, reference := range value.References {
		if _, known := v.kinds[reference]; !known {
			v.kinds[reference] = byAnything // in case of a loop
			v.kinds[reference] = v.follow(reference)
		}
		kind = max(kind, v.kinds[reference])
	}
	return kind
}

func (v valueReader) follow(reference string) variation {
	symbol, _, _ := strings.Cut(reference, ".")
	if local, ok := v.f.Locals[reference]; ok {
		return v.variation(local)
	}
	switch r := v.book.of(v.f).blocks[reference].resource; {
	case symbol == "path" || symbol == "terraform" || symbol == "count" || reference == "each.key":
		return constant
	case releaseName.MatchString(reference):
	case symbol == "var" || symbol == "each":
		return byVariable
	case r != nil && strings.HasPrefix(symbol, "random_") && !r.Sets("keepers") && len(r.Triggers) == 0:
		for _, value := range r.Values {
			if v.variation(value) != constant {
				return byAnything
			}
		}
		return constant
	}
	return byAnything
}
