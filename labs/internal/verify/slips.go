package verify

import (
	"fmt"
	"slices"

	"github.com/dustin/go-humanize/english"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"tflab/internal/address"
	"tflab/internal/problem"
	"tflab/labs/course"
	"tflab/labs/internal/evidence"
	"tflab/labs/internal/facts"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/spec"
)

var actions = []string{"create", "update", "replace", "delete", "forget", "move", "import", evidence.NoAction}

// slips finds the comparisons and calls that can never be true, because of a constant in them.
func slips(lab *spec.Lab, baseline filetree.Tree) (faults course.Faults) {
	for _, expr := range lab.Expressions {
		_ = hclsyntax.VisitAll(expr.(hclsyntax.Node), func(node hclsyntax.Node) hcl.Diagnostics {
			if why := neverTrue(lab, baseline, node); why != "" {
				faults = append(faults, spec.FaultAt(node.Range(), "`%s` can never be true: %s", lab.Source(node.Range()), why))
			}
			return nil
		})
	}
	return faults
}

func neverTrue(lab *spec.Lab, baseline filetree.Tree, node hclsyntax.Node) string {
	switch node := node.(type) {
	case *hclsyntax.BinaryOpExpr:
		for _, sides := range [][2]hclsyntax.Expression{{node.LHS, node.RHS}, {node.RHS, node.LHS}} {
			if word, ok := constantString(sides[1]); ok && isAction(sides[0]) && !slices.Contains(actions, word) {
				return fmt.Sprintf("no action is called %q. The actions are %s", word, english.WordSeries(actions, "and"))
			}
		}
	case *hclsyntax.FunctionCallExpr:
		for position, arg := range node.Args {
			if text, ok := constantString(arg); ok {
				if why := badArgument(lab, baseline, node.Name, position, text); why != "" {
					return why
				}
			}
		}
	}
	return ""
}

func badArgument(lab *spec.Lab, baseline filetree.Tree, function string, position int, text string) string {
	first := func(names ...string) bool { return position == 0 && slices.Contains(names, function) }
	second := func(names ...string) bool { return position == 1 && slices.Contains(names, function) }
	root, at := facts.SplitRoot(text, lab.Roots[0])
	if second("action") {
		at = text // a result is about one root already
	}
	if first("managed", "attr", "was", "survived", "kept", "destroyed", "spared", "owners") || second("action", "survived") || function == "disturbed" {
		if _, err := address.Parse(at); err != nil {
			return err.Error()
		}
	}
	_, inBaseline := facts.At(root, baseline).State.Find(at)
	hasFile := slices.ContainsFunc(baseline.Paths(), func(name string) bool { return filetree.Under(name, text) })
	switch {
	case first("survived", "kept", "destroyed", "owners") && !inBaseline, first("intact") && !hasFile:
		return "the baseline has no " + text
	case first("correct", "answered") && lab.Marked[text] == nil:
		return fmt.Sprintf("the lab has no question %q", text)
	case second("failed_as", "warned_as") && !slices.Contains(problem.Kinds(), problem.Kind(text)):
		var kinds []string
		for _, kind := range problem.Kinds() {
			kinds = append(kinds, string(kind))
		}
		return fmt.Sprintf("there is no kind of problem called %q. Did you mean %q?", text, course.Nearest(text, kinds))
	}
	return ""
}

func constantString(expr hclsyntax.Expression) (string, bool) {
	value, diags := expr.Value(nil)
	if diags.HasErrors() || value.Type() != cty.String || value.IsNull() {
		return "", false
	}
	return value.AsString(), true
}

// isAction spots action(…), RESULT.actions["…"] and RESULT.changes["…"].action.
func isAction(expr hclsyntax.Expression) bool {
	if call, ok := expr.(*hclsyntax.FunctionCallExpr); ok {
		return call.Name == "action"
	}
	traversal, _ := hcl.AbsTraversalForExpr(expr)
	if len(traversal) == 0 || !slices.Contains([]string{"plan", "root", "run", "probe", "steps"}, traversal.RootName()) {
		return false
	}
	named := func(fromEnd int, name string) bool {
		if len(traversal) < fromEnd {
			return false
		}
		step, ok := traversal[len(traversal)-fromEnd].(hcl.TraverseAttr)
		return ok && step.Name == name
	}
	return named(2, "actions") || named(1, "action") && named(3, "changes")
}
