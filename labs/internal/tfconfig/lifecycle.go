package tfconfig

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Entry is one item of ignore_changes or replace_triggered_by.
type Entry struct {
	// Names are the names in it, without its keys: terraform_data.a[each.key].id gives terraform_data, a and id.
	Names []string
	// Text spells it in full. It is empty if it has a key that is not constant.
	Text  string
	Range hcl.Range
}

// Computed is a lifecycle argument that uses a variable or a local value.
type Computed struct {
	Name  string
	Range hcl.Range
}

func (d *decoder) lifecycle(r *Resource, b *hcl.Block) {
	attrs := d.attributes(b.Body, "ignore_changes", "create_before_destroy", "destroy", "replace_triggered_by", "prevent_destroy")
	if attr := attrs["prevent_destroy"]; attr != nil {
		r.setsPreventDestroy = true
		if text(attr) == "true" {
			r.PreventDestroy = new(attr.Range)
		}
	}
	if attr := attrs["ignore_changes"]; attr != nil && hcl.ExprAsKeyword(attr.Expr) == "all" {
		r.IgnoreAll = new(attr.Range)
	}
	r.CreateBeforeDestroy, r.Forgets = text(attrs["create_before_destroy"]) == "true", text(attrs["destroy"]) == "false"
	r.setsCreateBeforeDestroy, r.setsDestroy = attrs["create_before_destroy"] != nil, attrs["destroy"] != nil
	r.Ignored, r.TriggeredBy = entries(attrs["ignore_changes"]), entries(attrs["replace_triggered_by"])
	for _, trigger := range r.TriggeredBy {
		r.Triggers = append(r.Triggers, trigger.Text)
	}
	for _, name := range []string{"create_before_destroy", "prevent_destroy", "ignore_changes", "replace_triggered_by"} {
		if attr := attrs[name]; attr != nil && usesVariable(attr.Expr) {
			r.Computed = append(r.Computed, Computed{Name: name, Range: attr.Range})
		}
	}
}

func usesVariable(expr hcl.Expression) bool {
	return slices.ContainsFunc(expr.Variables(), func(reference hcl.Traversal) bool {
		// In ignore_changes, local[0].path is a nested block.
		names := leadingNames(reference)
		return len(names) > 1 && (names[0] == "var" || names[0] == "local")
	})
}

func entries(attr *hcl.Attribute) (all []Entry) {
	if attr == nil {
		return nil
	}
	items, _ := hcl.ExprList(attr.Expr)
	for _, item := range items {
		entry := Entry{Names: namesIn(unquoted(item)), Text: exprAddress(item), Range: item.Range()}
		all = append(all, entry)
	}
	return all
}

// unquoted reads a reference in the old form, in quotes, which some arguments still accept.
func unquoted(expr hcl.Expression) hcl.Expression {
	const longest = 256 // too short to be nested deeply
	if s := exprText(expr); len(s) <= longest {
		if inner, diags := hclsyntax.ParseExpression([]byte(s), "", hcl.InitialPos); !diags.HasErrors() {
			return inner
		}
	}
	return expr
}

func namesIn(expr hcl.Expression) (names []string) {
	var steps hcl.Traversal
	switch e := expr.(type) {
	case *hclsyntax.IndexExpr:
		return namesIn(e.Collection)
	case *hclsyntax.RelativeTraversalExpr:
		names, steps = namesIn(e.Source), e.Traversal
	default:
		steps, _ = hcl.AbsTraversalForExpr(expr)
	}
	for _, step := range steps {
		switch step := step.(type) {
		case hcl.TraverseRoot:
			names = append(names, step.Name)
		case hcl.TraverseAttr:
			names = append(names, step.Name)
		}
	}
	return names
}
