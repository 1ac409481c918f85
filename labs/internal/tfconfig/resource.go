package tfconfig

import (
	"fmt"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

func (d *decoder) resource(b *hcl.Block) Resource {
	content, rest := d.content(b.Body, lifecycleBlock, "count", "for_each", "provider")
	r := Resource{
		Type: b.Labels[0], Name: b.Labels[1], Range: extent(b), Arguments: map[string]bool{},
		Count: content.Attributes["count"] != nil, ForEach: content.Attributes["for_each"] != nil,
		Provider: addressStart(content.Attributes["provider"]), Instances: instances(content.Attributes),
		Values: map[string]Value{}, Provisioners: d.provisioners(b.Body), CountedList: countedList(content.Attributes["count"]),
	}
	for _, lifecycle := range content.Blocks {
		d.lifecycle(&r, lifecycle)
	}
	if native, ok := b.Body.(*hclsyntax.Body); ok {
		r.addArguments("", native)
	} else {
		// Without the provider's schema, a nested block in JSON is one more argument.
		attrs, _ := rest.JustAttributes()
		r.Dynamic = attrs["dynamic"] != nil
		for name, attr := range attrs {
			r.addArgument(name, attr.Expr)
		}
	}
	for _, meta := range []string{"count", "for_each", "provider", "depends_on"} {
		delete(r.Arguments, meta)
		delete(r.Values, meta)
	}
	return r
}

func (r *Resource) addArgument(name string, expr hcl.Expression) {
	r.Arguments[name], r.Values[name] = isBareVariable(expr), valueOf(expr)
}

func (r *Resource) addArguments(prefix string, body *hclsyntax.Body) {
	for name, attr := range body.Attributes {
		r.addArgument(prefix+name, attr.Expr)
	}
	for i, b := range body.Blocks {
		switch {
		case b.Type == "dynamic":
			r.Dynamic = true
		case b.Type != "lifecycle" || prefix != "":
			r.addArguments(fmt.Sprintf("%s%s.%d.", prefix, b.Type, i), b.Body)
		}
	}
}
