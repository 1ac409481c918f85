// Package evidence turns state, disk and engine results into the values that a lab's expressions read.
package evidence

import (
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"tflab/labs/internal/facts"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/journal"
	"tflab/runner/engine"
)

// Probe is what a script's commands gave: the last, those with names, and those that failed.
type Probe struct {
	Last   *facts.Run
	Steps  map[string]*facts.Run
	Failed []*facts.Run
}

// Evidence is all that an expression can read. What is unset can't be read.
type Evidence struct {
	Engine *engine.Engine
	// Files and Baseline are the whole workspace, now and at the start.
	Files, Baseline filetree.Tree
	Roots           []Root
	// Answers tells, for each answered question, whether the answer was right.
	Answers map[string]bool
	Probes  map[string]Probe
	// Script is the script being played: its last command is `run`.
	Script  Probe
	Locals  map[string]hcl.Expression
	Journal journal.Journal

	trace *Trace
}

// Trace is what evaluations came across on their way to a value.
type Trace struct {
	// Losses are what the journal showed about the things that were to be preserved or destroyed.
	Losses []journal.Loss
	// Recognised holds the failed commands whose error an expression asked for, and found.
	Recognised map[*facts.Run]bool
}

// Traced gives a copy of the evidence that reads another journal, or none, and leaves a trace.
func (e *Evidence) Traced(j journal.Journal) (*Evidence, *Trace) {
	traced := *e
	traced.Journal, traced.trace = j, &Trace{Recognised: map[*facts.Run]bool{}}
	return &traced, traced.trace
}

// FirstLoss is the earliest loss, since going back to before it mends the others too. It is nil if there is none.
func (t *Trace) FirstLoss() *journal.Loss {
	if len(t.Losses) == 0 {
		return nil
	}
	return new(slices.MinFunc(t.Losses, func(a, b journal.Loss) int { return a.Step - b.Step }))
}

// Names are the variables that some expression may read.
var Names = []string{"engine", "state", "disk", "baseline", "modules", "plan", "root", "probe", "run", "steps", "local"}

// Value evaluates an expression. It builds only the values that the expression reads.
func (e *Evidence) Value(expr hcl.Expression) (cty.Value, error) {
	ctx := &hcl.EvalContext{Variables: map[string]cty.Value{}, Functions: e.functions()}
	locals := map[string]cty.Value{}
	for _, ref := range References(expr, nil) {
		if _, done := ctx.Variables[ref.Root]; ref.Root != "local" && !done {
			ctx.Variables[ref.Root] = e.variable(ref.Root)
		}
		if local := e.Locals[ref.Name]; ref.Root == "local" && local != nil {
			// A local that can't be evaluated is left out, so that try() and can() work on it.
			if value, err := e.without(ref.Name).Value(local); err == nil {
				locals[ref.Name] = value
			}
		}
	}
	ctx.Variables["local"] = cty.ObjectVal(locals)
	value, diags := expr.Value(ctx)
	if diags.HasErrors() {
		return cty.NilVal, diags
	}
	return value, nil
}

// without ends a cycle of locals.
func (e *Evidence) without(local string) *Evidence {
	rest := *e
	rest.Locals = maps.Clone(e.Locals)
	delete(rest.Locals, local)
	return &rest
}

func (e *Evidence) as(expr hcl.Expression, want cty.Type) (cty.Value, error) {
	value, err := e.Value(expr)
	if err != nil {
		return value, err
	}
	if value, err = convert.Convert(value, want); err != nil || value.IsNull() || !value.IsWhollyKnown() {
		return value, fmt.Errorf("%s: this must be a %s", expr.Range(), want.FriendlyName())
	}
	return value, nil
}

// Holds evaluates a condition. A nil one holds.
func (e *Evidence) Holds(expr hcl.Expression) (bool, error) {
	if expr == nil {
		return true, nil
	}
	value, err := e.as(expr, cty.Bool)
	return err == nil && value.True(), err
}

// Text evaluates a template. A nil one is empty.
func (e *Evidence) Text(expr hcl.Expression) (string, error) {
	if expr == nil {
		return "", nil
	}
	value, err := e.as(expr, cty.String)
	if err != nil {
		return "", err
	}
	return value.AsString(), nil
}

// List evaluates a list of strings. A nil one is empty.
func (e *Evidence) List(expr hcl.Expression) ([]string, error) {
	if expr == nil {
		return nil, nil
	}
	value, err := e.as(expr, cty.List(cty.String))
	if err != nil {
		return nil, err
	}
	return goStrings(value), nil
}

// Reference is a variable that an expression reads, such as probe.staging.ok.
type Reference struct {
	Root, Name, Field string
	Range             hcl.Range
}

// References lists what an expression reads, also by way of the given locals.
func References(expr hcl.Expression, locals map[string]hcl.Expression) []Reference {
	if expr == nil {
		return nil
	}
	var refs []Reference
	for _, traversal := range expr.Variables() {
		ref := Reference{Root: traversal.RootName(), Range: traversal.SourceRange()}
		if len(traversal) > 1 {
			ref.Name = stepName(traversal[1])
		}
		if len(traversal) > 2 {
			ref.Field = stepName(traversal[2])
		}
		refs = append(refs, ref)
		if local := locals[ref.Name]; ref.Root == "local" && local != nil {
			rest := maps.Clone(locals)
			delete(rest, ref.Name)
			refs = append(refs, References(local, rest)...)
		}
	}
	return refs
}

// Calls lists the function calls in an expression, nested ones too.
func Calls(expr hcl.Expression) (calls []*hclsyntax.FunctionCallExpr) {
	if node, ok := expr.(hclsyntax.Node); ok {
		_ = hclsyntax.VisitAll(node, func(n hclsyntax.Node) hcl.Diagnostics {
			if call, ok := n.(*hclsyntax.FunctionCallExpr); ok {
				calls = append(calls, call)
			}
			return nil
		})
	}
	return calls
}
