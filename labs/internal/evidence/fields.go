package evidence

import (
	"maps"
	"slices"
	"sync"

	"github.com/hashicorp/go-version"
	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"tflab/labs/internal/facts"
	"tflab/labs/internal/modtree"
	"tflab/runner/engine"
)

// shape is the fields that a value always has. anyKey stands for keys that the lab chooses, and nil for what is not known.
type shape map[string]shape

const anyKey = "*"

// shapes is read off the real values, so that it can't fall behind them.
var shapes = sync.OnceValue(func() shape {
	of := func(value cty.Value, inner shape) shape {
		s := shape{}
		for name := range value.Type().AttributeTypes() {
			s[name] = inner[name]
		}
		return s
	}
	blank := &Evidence{
		Engine: &engine.Engine{Version: version.Must(version.NewVersion("1"))},
		Roots: []Root{{
			Now: facts.Moment{Root: anyKey}, Modules: modtree.Tree{{}},
			Plan: &facts.Run{Result: &engine.Result{Changes: []engine.Change{{Address: anyKey, Values: &engine.Values{}}}}},
		}},
	}
	world, plan := shape{"state": of(stateValue(nil), nil)}, blank.variable("plan")
	result := of(plan, shape{"state": world["state"], "changes": {anyKey: of(plan.GetAttr("changes").GetAttr(anyKey), nil)}})
	probe := maps.Clone(result)
	probe["steps"] = shape{anyKey: result}
	modules := shape{anyKey: of(blank.variable("modules").GetAttr("root"), nil)}
	root := of(blank.variable("root").GetAttr(anyKey), shape{"state": world["state"], "plan": result, "modules": modules, "baseline": world})
	return shape{
		"engine": of(blank.variable("engine"), nil), "state": world["state"], "baseline": of(blank.variable("baseline"), world),
		"modules": modules, "root": {anyKey: root}, "plan": result, "run": result, "steps": probe["steps"], "probe": {anyKey: probe},
	}
})

// Misspelt finds a field that a reference can never have, and lists those that it does have.
func Misspelt(ref hcl.Traversal) (name string, known []string) {
	s := shapes()
	for _, step := range ref {
		name = stepName(step)
		if inner, free := s[anyKey]; free {
			s = inner
		} else if inner, ok := s[name]; ok {
			s = inner
		} else if _, root := step.(hcl.TraverseRoot); s == nil || root {
			break
		} else {
			return name, slices.Sorted(maps.Keys(s))
		}
	}
	return "", nil
}

func stepName(step hcl.Traverser) string {
	switch step := step.(type) {
	case hcl.TraverseRoot:
		return step.Name
	case hcl.TraverseAttr:
		return step.Name
	case hcl.TraverseIndex:
		if step.Key.Type() == cty.String {
			return step.Key.AsString()
		}
	}
	return ""
}
