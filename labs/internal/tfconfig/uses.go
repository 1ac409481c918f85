package tfconfig

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Value is what an argument or a local value is made from.
type Value struct {
	// References are cut down to the block or the symbol that they name, such as "var.size" or "each.value.size".
	References []string
	// Volatile is the name of a function in it that gives a new result in every run, such as "timestamp".
	Volatile string
	// ReadsFiles is set if it calls a function such as file or filemd5.
	ReadsFiles bool
	// IsObject is set if the value is written as { … }, and IsNull if it is written as null.
	IsObject, IsNull bool
}

var volatileFunctions = []string{"timestamp", "plantimestamp", "uuid", "bcrypt"}

func valueOf(expr hcl.Expression) Value {
	var v Value
	expr = nativeExpr(expr)
	for _, reference := range expr.Variables() {
		name := blockNamed(reference)
		if names := leadingNames(reference); name == "each.value" && len(names) > 2 {
			name += "." + names[2]
		}
		v.References = append(v.References, name)
	}
	switch e := expr.(type) {
	case *hclsyntax.ObjectConsExpr:
		v.IsObject = true
	case *hclsyntax.LiteralValueExpr:
		v.IsNull = e.Val.IsNull()
	}
	if native, ok := expr.(hclsyntax.Expression); ok {
		_ = hclsyntax.VisitAll(native, func(node hclsyntax.Node) hcl.Diagnostics {
			if call, ok := node.(*hclsyntax.FunctionCallExpr); ok {
				v.ReadsFiles = v.ReadsFiles || strings.Contains(call.Name, "file")
				if slices.Contains(volatileFunctions, call.Name) {
					v.Volatile = call.Name
				}
			}
			return nil
		})
	}
	return v
}

// blocksOf finds blocks that take no part in what the decoder reports as an error.
func blocksOf(body hcl.Body, kind header) hcl.Blocks {
	content, _, _ := body.PartialContent(&hcl.BodySchema{Blocks: []header{kind}})
	return content.Blocks
}

func (d *decoder) locals(body hcl.Body) {
	for _, b := range blocksOf(body, header{Type: "locals"}) {
		attrs, _ := b.Body.JustAttributes()
		for name, attr := range attrs {
			if d.m.Locals == nil {
				d.m.Locals = map[string]Value{}
			}
			d.m.Locals["local."+name] = valueOf(attr.Expr)
		}
	}
}

// Provisioner is a provisioner block.
type Provisioner struct {
	// OnDestroy is set by when = destroy.
	OnDestroy bool
	Range     hcl.Range
}

func (d *decoder) provisioners(body hcl.Body) (all []Provisioner) {
	for _, b := range blocksOf(body, header{Type: "provisioner", LabelNames: oneLabel}) {
		when := d.attributes(b.Body, "when")["when"]
		// Terraform still accepts the keyword in quotes.
		onDestroy := when != nil && (hcl.ExprAsKeyword(when.Expr) == "destroy" || text(when) == "destroy")
		all = append(all, Provisioner{OnDestroy: onDestroy, Range: extent(b)})
	}
	return all
}

// countedList names the variable or local value in count = length(…).
func countedList(count *hcl.Attribute) string {
	if count == nil {
		return ""
	}
	call, ok := nativeExpr(count.Expr).(*hclsyntax.FunctionCallExpr)
	if !ok || call.Name != "length" || len(call.Args) != 1 {
		return ""
	}
	list, diags := hcl.AbsTraversalForExpr(call.Args[0])
	if diags.HasErrors() || list.RootName() != "var" && list.RootName() != "local" {
		return ""
	}
	return blockNamed(list)
}
