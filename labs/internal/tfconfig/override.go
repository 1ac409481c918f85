package tfconfig

import (
	"cmp"
	"maps"
)

// override merges in the declarations of the override files, as the engine does.
func (m *Module) override(o *Module) {
	named := func(n Named) string { return n.Name }
	describe := func(base *Named, over Named) { base.Description = cmp.Or(over.Description, base.Description) }
	m.Resources = merge(m.Resources, o.Resources, Resource.Address, (*Resource).override)
	m.DataSources = merge(m.DataSources, o.DataSources, Resource.Address, (*Resource).override)
	m.Calls = merge(m.Calls, o.Calls, func(c Call) string { return c.Name }, (*Call).override)
	m.Variables = merge(m.Variables, o.Variables, named, describe)
	m.Outputs = merge(m.Outputs, o.Outputs, named, describe)
	m.Providers = merge(m.Providers, o.Providers, named, describe)
	m.RequiredProviders = merge(m.RequiredProviders, o.RequiredProviders,
		func(r Requirement) string { return r.Name }, func(base *Requirement, over Requirement) { *base = over })
	m.VersionInProviderBlock = m.VersionInProviderBlock || o.VersionInProviderBlock
	if n := len(o.Backends); n > 0 {
		m.Backends = o.Backends[n-1:]
	}
	if m.Locals != nil { // an override file can't add the first
		maps.Copy(m.Locals, o.Locals)
	}
	m.RemoteStates = append(m.RemoteStates, o.RemoteStates...)
	m.Removed = append(m.Removed, o.Removed...)
	m.Moved = append(m.Moved, o.Moved...)
	m.Imports = append(m.Imports, o.Imports...)
	m.DependsOn = append(m.DependsOn, o.DependsOn...)
}

// merge applies each override to the declarations with its key. One that has none is added.
func merge[T any](base, overrides []T, key func(T) string, apply func(*T, T)) []T {
	if len(overrides) == 0 {
		return base
	}
	index := map[string][]int{}
	for i, item := range base {
		index[key(item)] = append(index[key(item)], i)
	}
	for _, over := range overrides {
		k := key(over)
		for _, i := range index[k] {
			apply(&base[i], over)
		}
		if index[k] == nil {
			index[k] = []int{len(base)}
			base = append(base, over)
		}
	}
	return base
}

func (r *Resource) override(over Resource) {
	r.Count, r.ForEach, r.Dynamic = r.Count || over.Count, r.ForEach || over.ForEach, r.Dynamic || over.Dynamic
	r.Instances.override(over.Instances)
	if over.setsCreateBeforeDestroy {
		r.CreateBeforeDestroy = over.CreateBeforeDestroy
	}
	if over.setsDestroy {
		r.Forgets = over.Forgets
	}
	if over.setsPreventDestroy {
		r.PreventDestroy = over.PreventDestroy
	}
	r.Provider = cmp.Or(over.Provider, r.Provider)
	maps.Copy(r.Arguments, over.Arguments)
	maps.Copy(r.Values, over.Values)
	if over.Count {
		r.CountedList = over.CountedList
	}
	if over.Provisioners != nil {
		r.Provisioners = over.Provisioners
	}
	if over.Ignored != nil {
		r.Ignored = over.Ignored
	}
	r.Computed = append(r.Computed, over.Computed...)
	// An override can turn "all" on, but a list in one doesn't turn it off.
	r.IgnoreAll = cmp.Or(over.IgnoreAll, r.IgnoreAll)
}

func (c *Call) override(over Call) {
	c.Source = cmp.Or(over.Source, c.Source)
	c.Repeated = c.Repeated || over.Repeated
	c.Instances.override(over.Instances)
	if over.Providers != nil {
		c.Providers = over.Providers
	}
	if over.HasVersion {
		c.Version, c.HasVersion = over.Version, true
	}
}
