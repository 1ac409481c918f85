package evidence

import (
	"errors"
	"reflect"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"tflab/internal/problem"
	"tflab/labs/internal/facts"
	"tflab/runner/engine"
)

// runField holds the run itself inside a result's value, for the functions that take a result.
const runField = "_run"

var runType = cty.Capsule("run", reflect.TypeFor[facts.Run]())

// resultFunctions read a result, such as plan, run or probe.ID.
func (e *Evidence) resultFunctions() map[string]function.Function {
	return map[string]function.Function{
		"action":      onResult(cty.String, 1, action),
		"fate":        onResult(cty.String, 1, fate),
		"describe":    onResult(cty.String, 0, func(run *facts.Run, _ []string) cty.Value { return cty.StringVal(Describe(run.Result)) }),
		"failed_as":   onResult(cty.Bool, 1, e.failed(isOfKind)),
		"failed_with": onResult(cty.Bool, 1, e.failed(Says)),
		"warned_as":   onResult(cty.Bool, 1, warned(isOfKind)),
		"warned":      onResult(cty.Bool, 1, warned(Says)),
	}
}

type resultFunction func(run *facts.Run, args []string) cty.Value

// onResult defines a function of a result and some strings.
func onResult(returns cty.Type, moreArgs int, f resultFunction) function.Function {
	params := append([]cty.Type{cty.DynamicPseudoType}, slices.Repeat([]cty.Type{cty.String}, moreArgs)...)
	return define(returns, func(args []cty.Value) (cty.Value, error) {
		if t := args[0].Type(); !t.IsObjectType() || !t.HasAttribute(runField) {
			return cty.NilVal, errors.New("the first argument must be a result, such as plan, run or probe.ID")
		}
		run := args[0].GetAttr(runField).EncapsulatedValue().(*facts.Run)
		return f(run, goStrings(cty.TupleVal(args[1:]))), nil
	}, params...)
}

func action(run *facts.Run, args []string) cty.Value {
	if c, changes := currentChanges(run)[args[0]]; changes {
		return cty.StringVal(string(c.Action))
	}
	return cty.StringVal(NoAction)
}

// NoAction is what `action` gives for an address that a plan leaves alone.
const NoAction = "none"

// currentChanges maps each address to its change. That of a deposed object gives way to that of the current one.
func currentChanges(run *facts.Run) map[string]engine.Change {
	changes := map[string]engine.Change{}
	for _, c := range run.Changes {
		if _, seen := changes[c.Address]; !seen || c.Action != engine.Delete {
			changes[c.Address] = c
		}
	}
	return changes
}

func (e *Evidence) failed(matches func(engine.Diagnostic, string) bool) resultFunction {
	return func(run *facts.Run, args []string) cty.Value {
		found := slices.ContainsFunc(run.Errors(), func(d engine.Diagnostic) bool { return matches(d, args[0]) })
		if found && e.trace != nil {
			e.trace.Recognised[run] = true
		}
		return cty.BoolVal(found)
	}
}

func warned(matches func(engine.Diagnostic, string) bool) resultFunction {
	return func(run *facts.Run, args []string) cty.Value {
		return cty.BoolVal(slices.ContainsFunc(run.Diagnostics, func(d engine.Diagnostic) bool { return !d.Error && matches(d, args[0]) }))
	}
}

func isOfKind(d engine.Diagnostic, kind string) bool { return d.Kind == problem.Kind(kind) }

// Says reports whether a diagnostic has a phrase, or is another engine's wording of the summary that the phrase is.
func Says(d engine.Diagnostic, phrase string) bool {
	return Mentions(d.Summary+"\n"+d.Detail, phrase) || problem.Rewords(d.Kind, phrase)
}

// Mentions reports whether text holds a phrase, however the engine wrapped its lines.
func Mentions(text, phrase string) bool {
	return strings.Contains(strings.Join(strings.Fields(text), " "), strings.Join(strings.Fields(phrase), " "))
}
