package tfconfig

import (
	"io/fs"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Place is what holds one line of a file. It is the same however the code is laid out.
type Place struct {
	// Path joins the types of the blocks around the line, as in "resource.lifecycle". A block holds its own header.
	Path string
	// From and To are those arguments of the outermost block, if they are addresses, and Source if it is constant.
	From, To, Source string
	// Given names the arguments of the innermost block.
	Given []string
	// Argument is the one whose name or value is on the line, if any.
	Argument string
	// IsList is set if its value is written in square brackets.
	IsList bool
	// Quoted is set if the value, or an item of it that starts on the line, is in quotes.
	Quoted bool
	// References start on the line. Each is cut down to the names that it starts with, as in [var size].
	References [][]string
}

// Block is the type of the outermost block.
func (p Place) Block() string {
	block, _, _ := strings.Cut(p.Path, ".")
	return block
}

// Innermost is the type of the innermost block.
func (p Place) Innermost() string { return p.Path[strings.LastIndex(p.Path, ".")+1:] }

// Outline finds places in one file. It finds none in JSON, or in a file that doesn't parse.
type Outline struct{ body *hclsyntax.Body }

// OutlineOf parses a file.
func OutlineOf(fsys fs.FS, name string) Outline {
	body, diags := parseFile(fsys, name)
	if native, ok := body.(*hclsyntax.Body); ok && !diags.HasErrors() {
		return Outline{native}
	}
	return Outline{}
}

// At finds the place of a line. A line is enough, since HCL allows only one argument on each.
func (o Outline) At(line int) Place {
	var p Place
	if o.body == nil {
		return p
	}
	holdsLine := func(r hcl.Range) bool { return r.Start.Line <= line && line <= r.End.Line }
	body := o.body
	for {
		i := slices.IndexFunc(body.Blocks, func(b *hclsyntax.Block) bool { return holdsLine(b.Range()) })
		if i < 0 {
			break
		}
		block := body.Blocks[i]
		if body == o.body {
			attrs := new(decoder).attributes(block.Body, "from", "to", "source")
			p.From, p.To, p.Source = address(attrs["from"]), address(attrs["to"]), text(attrs["source"])
		}
		p.Path, body = strings.TrimPrefix(p.Path+"."+block.Type, "."), block.Body
	}
	for name, attr := range body.Attributes {
		p.Given = append(p.Given, name)
		if holdsLine(attr.SrcRange) {
			p.Argument = name
			p.readValue(attr.Expr, line)
		}
	}
	slices.Sort(p.Given)
	return p
}

func (p *Place) readValue(value hclsyntax.Expression, line int) {
	p.Quoted = isQuoted(value)
	if list, ok := value.(*hclsyntax.TupleConsExpr); ok {
		p.IsList = true
		p.Quoted = slices.ContainsFunc(list.Exprs, func(item hclsyntax.Expression) bool {
			return item.Range().Start.Line == line && isQuoted(item)
		})
	}
	for _, reference := range value.Variables() {
		if reference.SourceRange().Start.Line == line {
			p.References = append(p.References, leadingNames(reference))
		}
	}
}

func isQuoted(expr hclsyntax.Expression) bool {
	switch expr.(type) {
	case *hclsyntax.TemplateExpr, *hclsyntax.TemplateWrapExpr:
		return true
	}
	return false
}

func leadingNames(reference hcl.Traversal) []string {
	names := []string{reference.RootName()}
	for _, step := range reference[1:] {
		attr, ok := step.(hcl.TraverseAttr)
		if !ok {
			break
		}
		names = append(names, attr.Name)
	}
	return names
}
