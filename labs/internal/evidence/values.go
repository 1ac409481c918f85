package evidence

import (
	"encoding/json"
	"path"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"tflab/internal/textfile"
	"tflab/labs/internal/facts"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/tfconfig"
	"tflab/runner/engine"
)

// object and tuple are used throughout, as in literals, so that == compares as an author expects.
type object = map[string]cty.Value

func (e *Evidence) variable(name string) cty.Value {
	switch name {
	case "engine":
		return cty.ObjectVal(object{
			"name": cty.StringVal(string(e.Engine.Name)), "version": cty.StringVal(e.Engine.Version.String()),
			"terraform": cty.BoolVal(e.Engine.Name == engine.Terraform), "tofu": cty.BoolVal(e.Engine.Name == engine.OpenTofu),
		})
	case "state":
		return stateValue(e.first().Now.State)
	case "disk":
		return diskValue(e.Files)
	case "baseline":
		return cty.ObjectVal(object{"state": stateValue(e.first().Baseline.State), "disk": diskValue(e.Baseline)})
	case "modules":
		return modulesValue(e.first())
	case "plan":
		return cty.ObjectVal(runFields(e.first().Plan))
	case "root":
		roots := object{}
		for _, r := range e.Roots {
			roots[string(r.Now.Root)] = cty.ObjectVal(object{
				"state": stateValue(r.Now.State), "plan": cty.ObjectVal(runFields(r.Plan)), "modules": modulesValue(r),
				"baseline": cty.ObjectVal(object{"state": stateValue(r.Baseline.State)}),
			})
		}
		return cty.ObjectVal(roots)
	case "run":
		return cty.ObjectVal(runFields(e.Script.Last))
	case "steps":
		return stepsValue(e.Script)
	case "probe":
		probes := object{}
		for id, probe := range e.Probes {
			fields := runFields(probe.Last)
			fields["steps"] = stepsValue(probe)
			probes[id] = cty.ObjectVal(fields)
		}
		return cty.ObjectVal(probes)
	}
	return cty.EmptyObjectVal
}

func stepsValue(p Probe) cty.Value {
	steps := object{}
	for name, run := range p.Steps {
		steps[name] = cty.ObjectVal(runFields(run))
	}
	return cty.ObjectVal(steps)
}

func stateValue(state *engine.State) cty.Value {
	if state == nil {
		state = &engine.State{}
	}
	resources := object{}
	var addresses, providers, tainted, deposed []string
	for _, o := range state.Objects {
		providers = append(providers, o.Provider)
		if o.Deposed {
			deposed = append(deposed, o.Address)
			continue
		}
		if o.Tainted {
			tainted = append(tainted, o.Address)
		}
		addresses = append(addresses, o.Address)
		resources[o.Address] = fromJSON(o.Attributes)
	}
	slices.Sort(providers)
	return cty.ObjectVal(object{
		"addresses": tuple(addresses), "resources": cty.ObjectVal(resources), "outputs": fromJSON(state.Outputs),
		"providers": tuple(slices.Compact(providers)), "tainted": tuple(tainted), "deposed": tuple(deposed),
	})
}

func diskValue(files filetree.Tree) cty.Value {
	disk := object{}
	for name, file := range files {
		if !file.IsLink() {
			disk[name] = cty.StringVal(textfile.Decode(file.Data))
		}
	}
	return cty.ObjectVal(disk)
}

func runFields(run *facts.Run) object {
	if run == nil {
		return object{}
	}
	actions, changes := object{}, object{}
	for _, c := range currentChanges(run) {
		fields := object{"action": cty.StringVal(string(c.Action)), "reason": cty.StringVal(c.Reason), "moved_from": cty.StringVal(c.MovedFrom)}
		fields["forgets_old"] = cty.BoolVal(c.ForgetsOld)
		if v := c.Values; v != nil {
			fields["create_first"], fields["before"], fields["after"] = cty.BoolVal(v.CreateFirst), fromJSON(v.Before), fromJSON(v.After)
		}
		actions[c.Address], changes[c.Address] = fields["action"], cty.ObjectVal(fields)
	}
	var order []string
	for _, event := range run.Events {
		if event.Phase == engine.Completed {
			order = append(order, string(event.Action)+" "+event.Address)
		}
	}
	warnings := slices.DeleteFunc(slices.Clone(run.Diagnostics), func(d engine.Diagnostic) bool { return d.Error })
	summary := func(d engine.Diagnostic) string { return d.Summary }
	return object{
		"ok": cty.BoolVal(run.OK()), "exit_code": cty.NumberIntVal(int64(run.ExitCode)), "output": cty.StringVal(run.Output),
		"errors": names(run.Errors(), summary), "warnings": names(warnings, summary),
		"empty": cty.BoolVal(run.OK() && len(run.Changes) == 0), "order": tuple(order),
		"actions": cty.ObjectVal(actions), "changes": cty.ObjectVal(changes),
		"state": stateValue(run.After.State), "disk": diskValue(run.After.Files),
		runField: cty.CapsuleVal(runType, run),
	}
}

func modulesValue(root Root) cty.Value {
	tree := root.Modules
	if tree == nil {
		tree = root.Now.Modules()
	}
	modules := object{}
	for _, node := range tree {
		m, name := node.Module, node.Path
		if m == nil {
			m = &tfconfig.Module{}
		}
		if name == "" {
			name = "root"
		}
		files := root.Now.Workspace.Filter(func(name string) bool { return path.Dir(name) == m.Dir }).Paths()
		modules[name] = cty.ObjectVal(object{
			"source": cty.StringVal(node.Call.Source), "version": cty.StringVal(node.Call.Version), "installed": cty.StringVal(node.Installed),
			"dir": cty.StringVal(m.Dir), "files": names(files, path.Base),
			"resources":          names(m.Resources, tfconfig.Resource.Address),
			"calls":              names(m.Calls, func(c tfconfig.Call) string { return c.Name }),
			"providers":          names(m.Providers, func(p tfconfig.Named) string { return p.Name }),
			"required_providers": names(m.RequiredProviders, func(r tfconfig.Requirement) string { return r.Name }),
			"removed":            names(m.Removed, func(r tfconfig.Removed) string { return r.From }),
			"removed_destroy":    destroys(m.Removed),
			"variables":          described(m.Variables), "outputs": described(m.Outputs),
		})
	}
	return cty.ObjectVal(modules)
}

// destroys gives what each removed block spells out, or null.
func destroys(blocks []tfconfig.Removed) cty.Value {
	out := object{}
	for _, b := range blocks {
		if out[b.From] = cty.NullVal(cty.Bool); b.Destroy != nil {
			out[b.From] = cty.BoolVal(*b.Destroy)
		}
	}
	return cty.ObjectVal(out)
}

func described(blocks []tfconfig.Named) cty.Value {
	out := object{}
	for _, b := range blocks {
		out[b.Name] = cty.ObjectVal(object{
			"description": cty.StringVal(strings.TrimSpace(b.Description)), "file": cty.StringVal(path.Base(b.Range.Filename)),
		})
	}
	return cty.ObjectVal(out)
}

func names[T any](items []T, name func(T) string) cty.Value {
	values := make([]cty.Value, len(items))
	for i, item := range items {
		values[i] = cty.StringVal(name(item))
	}
	return cty.TupleVal(values)
}

func tuple(items []string) cty.Value { return names(items, func(s string) string { return s }) }

func goStrings(list cty.Value) []string {
	var out []string
	for _, v := range list.AsValueSlice() {
		if !v.IsNull() {
			out = append(out, v.AsString())
		}
	}
	return out
}

func fromJSON(value any) cty.Value {
	switch v := value.(type) {
	case string:
		return cty.StringVal(v)
	case bool:
		return cty.BoolVal(v)
	case float64:
		return cty.NumberFloatVal(v)
	case json.Number:
		if n, err := cty.ParseNumberVal(string(v)); err == nil {
			return n
		}
	case []any:
		items := make([]cty.Value, len(v))
		for i, item := range v {
			items[i] = fromJSON(item)
		}
		return cty.TupleVal(items)
	case engine.Attributes:
		return fromJSON(map[string]any(v))
	case map[string]any:
		fields := object{}
		for name, item := range v {
			fields[name] = fromJSON(item)
		}
		return cty.ObjectVal(fields)
	}
	return cty.NullVal(cty.DynamicPseudoType)
}
