package spec

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/gohcl"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tflab/labs/course"
	"tflab/labs/internal/evidence"
	"tflab/labs/internal/safetext"
)

// FaultAt places a fault.
func FaultAt(at hcl.Range, format string, args ...any) course.Fault {
	return course.Fault{File: at.Filename, Line: max(at.Start.Line, 1), Message: strings.TrimSpace(safetext.Text(fmt.Sprintf(format, args...)))}
}

// reader collects every fault of a file, so that an author sees them all at once.
type reader struct {
	faults course.Faults
	// expressions are all that have been read, and sources the text of each file.
	expressions []hcl.Expression
	sources     map[string][]byte
}

func (r *reader) fault(at hcl.Range, format string, args ...any) {
	r.faults = append(r.faults, FaultAt(at, format, args...))
}

func (r *reader) add(diags hcl.Diagnostics) {
	for _, d := range diags {
		if d.Subject != nil {
			r.fault(*d.Subject, "%s. %s", d.Summary, d.Detail)
		}
	}
}

func (r *reader) err() error {
	if len(r.faults) == 0 {
		return nil
	}
	slices.SortStableFunc(r.faults, func(a, b course.Fault) int { return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line) })
	return slices.Compact(r.faults)
}

func line(file string, n int) hcl.Range { return hcl.Range{Filename: file, Start: hcl.Pos{Line: n}} }

// parse gives nil for a file that doesn't parse.
func (r *reader) parse(name string, data []byte) hcl.Body {
	if r.sources == nil {
		r.sources = map[string][]byte{}
	}
	r.sources[name] = hclText(data)
	file, diags := hclsyntax.ParseConfig(r.sources[name], name, hcl.InitialPos)
	if diags.HasErrors() {
		r.add(diags[:1]) // the rest follow from the first
		return nil
	}
	return file.Body
}

// fields is a body whose names have been checked.
type fields struct {
	*reader
	*hcl.BodyContent
}

// fields reads a body. In attrs, a name that ends in "!" is required. In blocks, one that ends in "*" takes a label.
func (r *reader) fields(body hcl.Body, attrs, blocks string) fields {
	var schema hcl.BodySchema
	for name := range strings.FieldsSeq(attrs) {
		name, required := strings.CutSuffix(name, "!")
		schema.Attributes = append(schema.Attributes, hcl.AttributeSchema{Name: name, Required: required})
	}
	for name := range strings.FieldsSeq(blocks) {
		header := hcl.BlockHeaderSchema{Type: strings.TrimSuffix(name, "*")}
		if header.Type != name {
			header.LabelNames = []string{"name"}
		}
		schema.Blocks = append(schema.Blocks, header)
	}
	content, diags := body.Content(&schema)
	r.add(diags)
	return fields{r, content}
}

func constant[T any](f fields, name string) (value T) {
	if attr := f.Attributes[name]; attr != nil {
		f.add(gohcl.DecodeExpression(attr.Expr, nil, &value))
	}
	return value
}

func (f fields) text(name string) string {
	return strings.TrimSpace(safetext.Text(constant[string](f, name)))
}

func (f fields) texts(name string) []string {
	items := constant[[]string](f, name)
	for i, item := range items {
		items[i] = strings.TrimSpace(safetext.Text(item))
	}
	return items
}

func (f fields) at(name string) hcl.Range {
	if attr := f.Attributes[name]; attr != nil {
		return attr.Range
	}
	return f.MissingItemRange
}

var functionNames = evidence.FunctionNames()

// expr gives nil for an absent argument.
func (f fields) expr(name string) hcl.Expression {
	if attr := f.Attributes[name]; attr != nil {
		return f.vet(attr.Expr)
	}
	return nil
}

var terraformsOwn = regexp.MustCompile(`^(var|each|count|self|path|data|terraform|\w+_\w+)$`)

// vet catches a misspelt name, which would otherwise only make a condition false.
func (r *reader) vet(expr hcl.Expression) hcl.Expression {
	r.expressions = append(r.expressions, expr)
	for _, ref := range evidence.References(expr, nil) {
		if terraformsOwn.MatchString(ref.Root) {
			r.fault(ref.Range, "there is no %q to read here. For Terraform's own ${…}, write $${…}", ref.Root)
		} else if !slices.Contains(evidence.Names, ref.Root) {
			r.fault(ref.Range, "there is no %q to read here. Did you mean %q? For Terraform's own ${…}, write $${…}", ref.Root, course.Nearest(ref.Root, evidence.Names))
		}
	}
	for _, ref := range expr.Variables() {
		if name, known := evidence.Misspelt(ref); known != nil {
			r.known(ref.SourceRange(), "field", name, known)
		}
	}
	for _, call := range evidence.Calls(expr) {
		r.known(call.NameRange, "function", call.Name, functionNames)
	}
	return expr
}

// known reports a name that is not among those there are.
func (r *reader) known(at hcl.Range, kind, name string, names []string) bool {
	switch {
	case slices.Contains(names, name):
		return true
	case len(names) == 0:
		r.fault(at, "there is no %s %q", kind, name)
	default:
		r.fault(at, "there is no %s %q. Did you mean %q?", kind, name, course.Nearest(name, names))
	}
	return false
}

var idPattern = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,63}$`)

// IsID reports whether a name is a well-formed id, and so is safe as a folder's name.
func IsID(name string) bool { return idPattern.MatchString(name) }

// id checks a new id against the rules and against those already seen.
func (r *reader) id(at hcl.Range, kind, id string, seen *[]string) bool {
	switch {
	case !idPattern.MatchString(id):
		r.fault(at, "%q can't name a %s: use up to 64 lower-case letters, digits, - and _", id, kind)
	case slices.Contains(*seen, id):
		r.fault(at, "there is already a %s %q: give this one another id", kind, id)
	default:
		*seen = append(*seen, id)
		return true
	}
	return false
}
