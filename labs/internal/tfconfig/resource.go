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
	}
	for _, lifecycle := range content.Blocks {
		attrs := d.attributes(lifecycle.Body, "ignore_changes", "create_before_destroy", "destroy", "replace_triggered_by", "prevent_destroy")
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
		if attr := attrs["replace_triggered_by"]; attr != nil {
			triggers, _ := hcl.ExprList(attr.Expr)
			for _, trigger := range triggers {
				r.Triggers = append(r.Triggers, exprAddress(trigger))
			}
		}
	}
	if native, ok := b.Body.(*hclsyntax.Body); ok {
		r.addArguments("", native)
	} else {
		// Without the provider's schema, a nested block in JSON is one more argument.
		attrs, _ := rest.JustAttributes()
		r.Dynamic = attrs["dynamic"] != nil
		for name, attr := range attrs {
			r.Arguments[name] = isBareVariable(attr.Expr)
		}
	}
	for _, meta := range []string{"count", "for_each", "provider", "depends_on"} {
		delete(r.Arguments, meta)
	}
	return r
}

func (r *Resource) addArguments(prefix string, body *hclsyntax.Body) {
	for name, attr := range body.Attributes {
		r.Arguments[prefix+name] = isBareVariable(attr.Expr)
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
