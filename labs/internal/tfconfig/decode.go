package tfconfig

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
)

type header = hcl.BlockHeaderSchema

var (
	oneLabel   = []string{"name"}
	twoLabels  = []string{"type", "name"}
	fileBlocks = []header{
		{Type: "resource", LabelNames: twoLabels}, {Type: "data", LabelNames: twoLabels},
		{Type: "module", LabelNames: oneLabel}, {Type: "provider", LabelNames: oneLabel},
		{Type: "variable", LabelNames: oneLabel}, {Type: "output", LabelNames: oneLabel},
		{Type: "terraform"}, {Type: "removed"}, {Type: "moved"}, {Type: "import"},
	}
	settingsBlocks = []header{{Type: "backend", LabelNames: oneLabel}, {Type: "cloud"}, {Type: "required_providers"}}
	lifecycleBlock = []header{{Type: "lifecycle"}}
)

// decoder adds files' declarations to a module. It passes over what it doesn't know: validation is the engine's job.
type decoder struct {
	m        *Module
	passedOn map[string]bool // names of calls
	diags    hcl.Diagnostics
}

func newDecoder(m *Module) *decoder { return &decoder{m: m, passedOn: map[string]bool{}} }

func (d *decoder) content(body hcl.Body, blocks []header, attributes ...string) (*hcl.BodyContent, hcl.Body) {
	schema := &hcl.BodySchema{Blocks: blocks}
	for _, name := range attributes {
		schema.Attributes = append(schema.Attributes, hcl.AttributeSchema{Name: name})
	}
	content, rest, diags := body.PartialContent(schema)
	d.diags = append(d.diags, diags...)
	return content, rest
}

func (d *decoder) attributes(body hcl.Body, names ...string) hcl.Attributes {
	content, _ := d.content(body, nil, names...)
	return content.Attributes
}

func (d *decoder) file(body hcl.Body) {
	m := d.m
	d.locals(body)
	content, _ := d.content(body, fileBlocks)
	for _, b := range content.Blocks {
		d.dependencies(b)
		switch b.Type {
		case "resource":
			m.Resources = append(m.Resources, d.resource(b))
		case "data":
			m.DataSources = append(m.DataSources, d.resource(b))
			if b.Labels[0] == "terraform_remote_state" {
				m.RemoteStates = append(m.RemoteStates, d.remoteState(b))
			}
		case "module":
			m.Calls = append(m.Calls, d.call(b))
		case "variable":
			m.Variables = append(m.Variables, d.described(b))
		case "output":
			m.Outputs = append(m.Outputs, d.described(b))
			d.passedOn[soleModule(d.attributes(b.Body, "value")["value"])] = true
		case "provider":
			name, attrs := b.Labels[0], d.attributes(b.Body, "alias", "version")
			m.VersionInProviderBlock = m.VersionInProviderBlock || attrs["version"] != nil
			if alias := text(attrs["alias"]); alias != "" {
				name += "." + alias
			}
			m.Providers = append(m.Providers, Named{Name: name, Range: extent(b)})
		case "terraform":
			d.settings(b)
		case "removed":
			m.Removed = append(m.Removed, d.removed(b))
		case "moved":
			attrs := d.attributes(b.Body, "from", "to")
			m.Moved = append(m.Moved, Moved{From: withoutPrefix(address(attrs["from"])), To: withoutPrefix(address(attrs["to"])), Range: extent(b)})
		case "import":
			m.Imports = append(m.Imports, Import{To: withoutPrefix(addressStart(d.attributes(b.Body, "to")["to"])), Range: extent(b)})
		}
	}
}

func (d *decoder) dependencies(b *hcl.Block) {
	content, _, _ := b.Body.PartialContent(&hcl.BodySchema{Attributes: []hcl.AttributeSchema{{Name: "depends_on"}}})
	attr := content.Attributes["depends_on"]
	if attr == nil {
		return
	}
	block := strings.TrimPrefix(b.Type+"."+strings.Join(b.Labels, "."), "resource.")
	items, _ := hcl.ExprList(attr.Expr)
	for _, item := range items {
		if reference, diags := hcl.AbsTraversalForExpr(item); !diags.HasErrors() {
			d.m.DependsOn = append(d.m.DependsOn, Dependency{Block: block, On: blockNamed(reference)})
		}
	}
}

func (d *decoder) call(b *hcl.Block) Call {
	attrs := d.attributes(b.Body, "source", "version", "count", "for_each", "providers")
	return Call{
		Providers: addressKeys(attrs["providers"]),
		Name:      b.Labels[0], Source: text(attrs["source"]), Range: extent(b),
		Version: text(attrs["version"]), HasVersion: attrs["version"] != nil,
		Repeated: attrs["count"] != nil || attrs["for_each"] != nil, Instances: instances(attrs),
	}
}

func (d *decoder) described(b *hcl.Block) Named {
	return Named{Name: b.Labels[0], Description: text(d.attributes(b.Body, "description")["description"]), Range: extent(b)}
}

func (d *decoder) removed(b *hcl.Block) Removed {
	content, _ := d.content(b.Body, lifecycleBlock, "from")
	r := Removed{From: address(content.Attributes["from"]), Range: extent(b), Provisioners: d.provisioners(b.Body)}
	for _, lifecycle := range content.Blocks {
		if attr := d.attributes(lifecycle.Body, "destroy")["destroy"]; attr != nil {
			r.HasDestroy = true
			if usesVariable(attr.Expr) {
				r.Computed = []Computed{{Name: "destroy", Range: attr.Range}}
			}
			if v, ok := constant(attr.Expr, cty.Bool); ok {
				r.Destroy = new(v.True())
			}
		}
	}
	return r
}

func (d *decoder) settings(terraform *hcl.Block) {
	content, _ := d.content(terraform.Body, settingsBlocks)
	for _, b := range content.Blocks {
		switch b.Type {
		case "backend":
			d.m.Backends = append(d.m.Backends, Named{Name: b.Labels[0], Range: extent(b)})
		case "cloud":
			d.m.Backends = append(d.m.Backends, Named{Name: "cloud", Range: extent(b)})
		default:
			d.m.RequiredProviders = append(d.m.RequiredProviders, d.requirements(b)...)
		}
	}
}

func (d *decoder) requirements(b *hcl.Block) []Requirement {
	attrs, diags := b.Body.JustAttributes()
	d.diags = append(d.diags, diags...)
	var all []Requirement
	for name, attr := range attrs {
		// A bare string is the old form. An object is read key by key, since configuration_aliases is not constant.
		r := Requirement{Name: name, Version: text(attr), Range: attr.Range}
		pairs, _ := hcl.ExprMap(attr.Expr)
		for _, pair := range pairs {
			switch exprText(pair.Key) {
			case "source":
				r.Source = exprText(pair.Value)
			case "version":
				r.Version = exprText(pair.Value)
			case "configuration_aliases":
				aliases, _ := hcl.ExprList(pair.Value)
				for _, alias := range aliases {
					r.Aliases = append(r.Aliases, exprAddress(alias))
				}
			}
		}
		all = append(all, r)
	}
	slices.SortFunc(all, func(a, b Requirement) int { return cmp.Compare(a.Range.Start.Byte, b.Range.Start.Byte) })
	return all
}
