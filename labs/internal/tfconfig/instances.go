package tfconfig

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/gocty"
)

// Repetition is the meta-argument that gives a block its instances.
type Repetition string

// A block with neither meta-argument has one instance, with no key.
const (
	Single    Repetition = ""
	ByCount   Repetition = "count"
	ByForEach Repetition = "for_each"
)

// Instances are the instances of a resource or a module call, as far as its own block shows them.
type Instances struct {
	By Repetition
	// Known is false when the keys depend on anything outside the argument. It is true for Single.
	Known bool
	// Count is the value of a known count.
	Count int
	// Keys are the keys of a known for_each, sorted and without quotes.
	Keys []string
}

func instances(attrs hcl.Attributes) Instances {
	if attr := attrs["for_each"]; attr != nil {
		keys, known := literalKeys(attr.Expr)
		slices.Sort(keys)
		return Instances{By: ByForEach, Known: known, Keys: slices.Compact(keys)}
	}
	if attr := attrs["count"]; attr != nil {
		var count int
		if v, ok := constant(nativeExpr(attr.Expr), cty.Number); ok && gocty.FromCtyValue(v, &count) == nil && count >= 0 {
			return Instances{By: ByCount, Known: true, Count: count}
		}
		return Instances{By: ByCount}
	}
	return Instances{Known: true}
}

// literalKeys reads a map with constant keys, whatever its values are, or toset of a list of constants.
func literalKeys(expr hcl.Expression) (keys []string, known bool) {
	expr = nativeExpr(expr)
	call, _ := expr.(*hclsyntax.FunctionCallExpr)
	if call != nil && (len(call.Args) != 1 || call.ExpandFinal) {
		return nil, false
	}
	var items []hcl.Expression
	var diags hcl.Diagnostics
	switch {
	case call == nil:
		var pairs []hcl.KeyValuePair
		pairs, diags = hcl.ExprMap(expr)
		for _, pair := range pairs {
			items = append(items, pair.Key)
		}
	case call.Name == "toset":
		items, diags = hcl.ExprList(nativeExpr(call.Args[0]))
	case call.Name == "tomap":
		return literalKeys(call.Args[0])
	default:
		return nil, false
	}
	for _, item := range items {
		key, ok := constant(nativeExpr(item), cty.String)
		if !ok {
			return nil, false
		}
		keys = append(keys, key.AsString())
	}
	return keys, !diags.HasErrors()
}

// override follows Terraform, where an override file's count or for_each takes the place of the first.
func (i *Instances) override(over Instances) {
	if over.By != Single {
		*i = over
	}
}
