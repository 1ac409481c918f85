package tfconfig

import (
	"regexp"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
)

// extent is the range of a whole block.
func extent(b *hcl.Block) hcl.Range {
	if native, ok := b.Body.(*hclsyntax.Body); ok {
		return hcl.RangeBetween(b.DefRange, native.SrcRange)
	}
	return hcl.RangeBetween(b.DefRange, b.Body.MissingItemRange()) // in JSON, the closing brace
}

func constant(expr hcl.Expression, want cty.Type) (cty.Value, bool) {
	v, diags := expr.Value(nil)
	if diags.HasErrors() {
		return cty.NilVal, false
	}
	v, err := convert.Convert(v, want)
	return v, err == nil && v.IsKnown() && !v.IsNull()
}

// text is an attribute's constant string, or empty.
func text(attr *hcl.Attribute) string {
	if attr == nil {
		return ""
	}
	return exprText(attr.Expr)
}

func exprText(expr hcl.Expression) string {
	if v, ok := constant(expr, cty.String); ok {
		return v.AsString()
	}
	return ""
}

// address spells a reference as the engine does, or is empty.
func address(attr *hcl.Attribute) string {
	if attr == nil {
		return ""
	}
	return exprAddress(attr.Expr)
}

// resourcePrefix is the optional "resource." before a resource's type, in a moved or import block.
var resourcePrefix = regexp.MustCompile(`^((?:module\.[^.[]+(?:\[(?:\d+|"(?:[^"\\]|\\.)*")\])?\.)*)resource\.([^.[]+\.)`)

func withoutPrefix(address string) string { return resourcePrefix.ReplaceAllString(address, "$1$2") }

// addressStart is address, but of local_file.a[each.key] it gives local_file.a.
func addressStart(attr *hcl.Attribute) string {
	if whole := address(attr); whole != "" || attr == nil {
		return whole
	}
	if references := attr.Expr.Variables(); len(references) > 0 {
		return exprAddress(&hclsyntax.ScopeTraversalExpr{Traversal: references[0]})
	}
	return ""
}

func exprAddress(expr hcl.Expression) string {
	traversal, diags := hcl.AbsTraversalForExpr(expr)
	if diags.HasErrors() {
		return ""
	}
	return strings.TrimSpace(string(hclwrite.TokensForTraversal(traversal).Bytes()))
}

// addressKeys spells the keys of a map whose keys are references.
func addressKeys(attr *hcl.Attribute) []string {
	if attr == nil {
		return nil
	}
	var keys []string
	pairs, _ := hcl.ExprMap(attr.Expr)
	for _, pair := range pairs {
		keys = append(keys, exprAddress(unquoted(pair.Key)))
	}
	return keys
}

// blockNamed cuts a reference down to the block that it names.
func blockNamed(reference hcl.Traversal) string {
	names, length := leadingNames(reference), 2
	if names[0] == "data" {
		length = 3
	}
	return strings.Join(names[:min(length, len(names))], ".")
}

// nativeExpr takes off what only wraps an expression: parentheses, "${…}", and the string that holds it in JSON.
func nativeExpr(expr hcl.Expression) hcl.Expression {
	switch e := expr.(type) {
	case *hclsyntax.TemplateWrapExpr:
		return nativeExpr(e.Wrapped)
	case *hclsyntax.ParenthesesExpr:
		return nativeExpr(e.Expression)
	case hclsyntax.Expression:
		return e
	}
	if v, diags := expr.Value(nil); !diags.HasErrors() && v.Type() == cty.String {
		if template, diags := hclsyntax.ParseTemplate([]byte(v.AsString()), "", hcl.InitialPos); !diags.HasErrors() {
			return nativeExpr(template)
		}
	}
	return expr
}

func isBareVariable(expr hcl.Expression) bool {
	reference, ok := nativeExpr(expr).(*hclsyntax.ScopeTraversalExpr)
	return ok && reference.Traversal.RootName() == "var"
}

// soleModule names the module call that an attribute refers to, if it refers to nothing else.
func soleModule(attr *hcl.Attribute) string {
	if attr == nil {
		return ""
	}
	name := ""
	for _, ref := range attr.Expr.Variables() {
		if ref.RootName() != "module" || len(ref) < 2 {
			return ""
		}
		step, _ := ref[1].(hcl.TraverseAttr)
		if name != "" && name != step.Name {
			return ""
		}
		name = step.Name
	}
	return name
}
