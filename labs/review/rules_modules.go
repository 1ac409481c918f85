package review

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

func (t *tree) providerInChild(f *folder, level Level) {
	for _, p := range f.Providers {
		t.flag(f, ruleProvider, level, "provider."+p.Name, p.Range,
			`A module configures its own provider. Once a call to it is deleted, its objects can't be destroyed: "Provider configuration not present". `+
				"Configure the provider in the root, keep required_providers here, and apply before you delete any call.")
	}
}

func (t *tree) thinWrapper(f *folder) {
	if f.Partial || len(f.Resources) != 1 || len(f.DataSources)+len(f.Calls) > 0 {
		return
	}
	r, bare := f.Resources[0], 0
	for _, isBare := range r.Arguments {
		if isBare {
			bare++
		}
	}
	if r.ForEach || r.Dynamic || bare == 0 || bare*4 < len(r.Arguments)*3 {
		return
	}
	t.flag(f, ruleThin, Info, r.Address(), r.Range, fmt.Sprintf(
		"The module holds only this resource, and hands it variables as they come (%d of %d arguments). "+
			"Callers could use %s itself; a moved block keeps the object.", bare, len(r.Arguments), r.Type))
}

func (t *tree) nestedModule(f *folder) {
	if len(f.Calls) == 1 && f.Calls[0].Repeated && len(f.Resources)+len(f.DataSources) == 0 {
		return // a shim that only repeats another module
	}
	for i, call := range f.Calls {
		callee := f.callees[i]
		if strings.HasPrefix(call.Source, "./modules/") || call.Range.Filename == labelMixin || callee != nil && (callee.isPartOf(f) || callee.isHelper()) {
			continue
		}
		const advice = " Call both from the root, and pass in what this one needs; a moved block keeps the objects."
		level, message := Info, "A module calls another, which its own callers can't swap or share. That is fine while nothing else needs it."
		switch other := callee.otherCaller(f); {
		case other != nil:
			level, message = Warning, fmt.Sprintf("A module calls %s, which %s calls too.", callee.name(), other.name())+advice
		case callee != nil && call.PassedOn:
			level, message = Warning, fmt.Sprintf("A module calls %s and passes its outputs on, so something outside needs it.", callee.name())+advice
		}
		t.flag(f, ruleNested, level, "module."+call.Name, call.Range, message)
	}
}

// isPartOf reports whether f is one of the caller's own submodules.
func (f *folder) isPartOf(caller *folder) bool {
	return within(f.dir, filepath.Join(caller.dir, "modules"))
}

// isHelper reports whether f is shared code, with no objects that two callers could want to share:
// it creates nothing, or a leading underscore marks it as private.
func (f *folder) isHelper() bool {
	return !f.Partial && len(f.Resources)+len(f.Calls) == 0 || strings.HasPrefix(filepath.Base(f.dir), "_")
}

// otherCaller is a folder of real code, besides this caller, that calls f. A nil f has none.
func (f *folder) otherCaller(caller *folder) *folder {
	if f == nil {
		return nil
	}
	if i := slices.IndexFunc(f.callers, func(c *folder) bool { return c != caller && !c.exempt() }); i >= 0 {
		return f.callers[i]
	}
	return nil
}

func (f *folder) name() string {
	if f.rel == "." {
		return "the top folder"
	}
	return f.rel
}

// moduleLoops reports the call that closes each loop of module sources.
func (t *tree) moduleLoops() {
	findLoops(t.folders, func(f *folder) []*folder { return f.callees }, func(loop []*folder, closing int) {
		f := loop[len(loop)-1]
		call, level := f.Calls[closing], Error
		if f.role == fixture {
			level = Info
		}
		var names []string
		for _, member := range loop[:min(len(loop), 5)] {
			names = append(names, member.rel)
		}
		if len(loop) > len(names) {
			names = append(names, fmt.Sprintf("%d more", len(loop)-len(names)))
		}
		t.add(f, "module-loop", level, "module."+call.Name, call.Range,
			"Module sources form a loop, which init can never finish: "+strings.Join(append(names, loop[0].rel), " -> ")+". Remove one of these calls.")
	})
}

// providersNotPassed checks the calls to local modules that declare configuration_aliases.
func (t *tree) providersNotPassed(f *folder, book addressBook) {
	for i, call := range f.Calls {
		callee := f.callees[i]
		if callee == nil || !book.of(callee).complete || len(callee.Providers) > 0 {
			continue
		}
		var missing []string
		for _, requirement := range callee.RequiredProviders {
			for _, alias := range requirement.Aliases {
				if strings.Contains(alias, ".") && !slices.Contains(call.Providers, alias) {
					missing = append(missing, alias)
				}
			}
		}
		if len(missing) > 0 {
			t.flag(f, ruleNotPassed, Error, "module."+call.Name, call.Range, "The module needs "+some(missing)+
				", and a provider configuration with an alias is never inherited, so the plan fails. Pass it in the call's providers map.")
		}
	}
}
