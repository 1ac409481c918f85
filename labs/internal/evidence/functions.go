package evidence

import (
	"maps"
	"slices"

	"github.com/hashicorp/go-version"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"tflab/internal/address"
	"tflab/labs/internal/facts"
	"tflab/runner/engine"
)

// FunctionNames are the functions that an expression may call.
func FunctionNames() []string { return slices.Sorted(maps.Keys(new(Evidence).functions())) }

func (e *Evidence) functions() map[string]function.Function {
	fns := maps.Clone(general)
	maps.Copy(fns, e.resultFunctions())
	maps.Copy(fns, e.historyFunctions())
	maps.Copy(fns, map[string]function.Function{
		"managed": predicate(func(text string) bool {
			root, at := e.locate(text)
			scope := address.ScopeOf(at)
			return slices.ContainsFunc(root.Now.State.Objects, func(o engine.Object) bool { return scope.Covers(address.Of(o.Address)) })
		}),
		"exists":   predicate(func(name string) bool { return len(filesAt(e.Files, name)) > 0 }),
		"correct":  predicate(func(id string) bool { return e.Answers[id] }),
		"answered": predicate(func(id string) bool { _, ok := e.Answers[id]; return ok }),
		"attr":     e.attribute(func(r Root) facts.Moment { return r.Now }),
		"was":      e.attribute(func(r Root) facts.Moment { return r.Baseline }),
		"since": define(cty.Bool, func(args []cty.Value) (cty.Value, error) {
			least, err := version.NewVersion(args[0].AsString())
			return cty.BoolVal(err == nil && e.Engine.Version.Core().GreaterThanOrEqual(least)), err
		}, cty.String),
	})
	return fns
}

func (e *Evidence) attribute(when func(Root) facts.Moment) function.Function {
	return define(cty.DynamicPseudoType, func(args []cty.Value) (cty.Value, error) {
		root, at := e.locate(args[0].AsString())
		o, _ := when(root).State.Find(at)
		return fromJSON(o.Attributes.Get(args[1].AsString())), nil
	}, cty.String, cty.String)
}

func predicate(f func(string) bool) function.Function {
	return define(cty.Bool, func(args []cty.Value) (cty.Value, error) { return cty.BoolVal(f(args[0].AsString())), nil }, cty.String)
}

func variadic(returns cty.Type, f func([]string) (cty.Value, error)) function.Function {
	return function.New(&function.Spec{
		VarParam: &function.Parameter{Type: cty.String},
		Type:     function.StaticReturnType(returns),
		Impl:     func(args []cty.Value, _ cty.Type) (cty.Value, error) { return f(goStrings(cty.TupleVal(args))) },
	})
}

func define(returns cty.Type, f func([]cty.Value) (cty.Value, error), params ...cty.Type) function.Function {
	spec := &function.Spec{
		Type: function.StaticReturnType(returns),
		Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) { return f(args) },
	}
	for _, t := range params {
		spec.Params = append(spec.Params, function.Parameter{Type: t})
	}
	return function.New(spec)
}
