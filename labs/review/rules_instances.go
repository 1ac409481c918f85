package review

import (
	"maps"
	"slices"
	"strings"

	"tflab/labs/internal/tfconfig"
)

// countedLists speaks once for each list, however many resources are counted by it.
func (t *tree) countedLists(f *folder) {
	said := map[string]bool{}
	for _, r := range f.Resources {
		if r.CountedList == "" || said[r.CountedList] {
			continue
		}
		for _, value := range r.Values {
			said[r.CountedList] = said[r.CountedList] || slices.Contains(value.References, r.CountedList) && slices.Contains(value.References, "count.index")
		}
		if said[r.CountedList] {
			t.flag(f, ruleCountedList, Info, r.Address(), r.Range, "Each instance is known by its position in "+r.CountedList+
				". If an item leaves the middle of that list, every later object is changed or replaced. Use for_each, with a moved block for each instance.")
		}
	}
}

func (t *tree) volatileArguments(f *folder) {
	for _, r := range f.Resources {
		// These two are given the time on purpose, to run a provisioner in every apply.
		if r.IgnoreAll != nil || r.Type == "null_resource" || r.Type == "terraform_data" && len(r.Provisioners) > 0 {
			continue
		}
		for _, path := range slices.Sorted(maps.Keys(r.Values)) {
			argument, _, _ := strings.Cut(path, ".")
			ignores := func(entry tfconfig.Entry) bool { return len(entry.Names) > 0 && entry.Names[0] == argument }
			// Provisioners and write-only arguments are not compared with the state.
			compared := argument != "provisioner" && argument != "connection" && !strings.HasSuffix(path, "_wo")
			if function := r.Values[path].Volatile; function != "" && compared && !slices.ContainsFunc(r.Ignored, ignores) {
				t.flag(f, ruleVolatile, Info, r.Address(), r.Range, argument+" uses "+function+"(), which gives a new value in every run, "+
					"so every plan changes or replaces this object. Use a value that changes only when you mean it to, or list it in ignore_changes.")
				break
			}
		}
	}
}
