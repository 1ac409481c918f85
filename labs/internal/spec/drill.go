package spec

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"

	"tflab/labs/course"
	"tflab/labs/internal/filetree"
)

// DrillPrefix starts the id of every drill.
const DrillPrefix = "drill-"

const drillFile = "drill.hcl"

// Template makes a drill from each seed.
type Template struct {
	ID    string
	Kind  course.DrillKind
	Topic *course.Topic
	Cases []*DrillCase
	// Added is set if its course was added to another.
	Added bool

	course *Course
	values hclsyntax.Attributes
}

// DrillCase is one variation of a template, with a right answer of its own.
type DrillCase struct {
	ID       string
	TaughtBy *course.Lab
	Range    hcl.Range
	values   hclsyntax.Attributes
}

// Drill is a template with a seed.
type Drill struct {
	*Template
	Seed int64
}

// Templates reads the course's drill templates. Its error is a course.Faults.
func (c *Course) Templates() ([]*Template, error) {
	r, shared := &reader{}, hclsyntax.Attributes{}
	if name := path.Join(DrillsFolder, "values.hcl"); c.has(name) {
		if body := r.parseFile(c.files, name, line(name, 1)); body != nil {
			shared = r.plainValues(body.(*hclsyntax.Body))
		}
	}
	var templates []*Template
	for _, id := range c.folders(DrillsFolder, drillFile) {
		name := path.Join(DrillsFolder, id, drillFile)
		if body := r.parseFile(c.files, name, line(name, 1)); body != nil {
			templates = append(templates, c.template(r, id, body.(*hclsyntax.Body), shared))
		}
	}
	for _, topic := range c.Topics {
		if len(r.faults) == 0 && !c.isAdded(topic) && !slices.ContainsFunc(templates, func(t *Template) bool { return t.Topic == topic }) {
			r.fault(line(topicsFile, 1), "no drill has the topic %q: write one, or delete the topic", topic.ID)
		}
	}
	for _, other := range c.added {
		templates = append(templates, other.templates...)
	}
	return templates, r.err()
}

func (r *reader) plainValues(body *hclsyntax.Body) hclsyntax.Attributes {
	_, diags := body.JustAttributes()
	r.add(diags)
	return body.Attributes
}

func (c *Course) template(r *reader, id string, body *hclsyntax.Body, shared hclsyntax.Attributes) *Template {
	t := &Template{ID: id, course: c, values: maps.Clone(shared)}
	maps.Copy(t.values, body.Attributes)
	head, _, diags := body.PartialContent(&hcl.BodySchema{Attributes: []hcl.AttributeSchema{{Name: "kind", Required: true}, {Name: "topic", Required: true}}})
	if r.add(diags); diags.HasErrors() {
		return t
	}
	f := fields{r, head}
	t.Kind = course.DrillKind(f.text("kind"))
	r.known(f.at("kind"), "kind of drill", string(t.Kind), []string{string(course.ReadDrill), string(course.FixDrill)})
	var err error
	if t.Topic, err = c.Topic(f.text("topic")); err != nil {
		r.fault(f.at("topic"), "%v", err)
	}
	var ids []string
	for _, block := range body.Blocks {
		if block.Type != "case" || len(block.Labels) != 1 {
			r.fault(block.DefRange(), "the only block of a drill is `case \"ID\" { … }`")
		} else if r.id(block.DefRange(), "case", block.Labels[0], &ids) {
			t.Cases = append(t.Cases, t.drillCase(r, block))
		}
	}
	if len(body.Blocks) == 0 {
		r.fault(body.MissingItemRange(), "a drill needs at least one `case` block")
	}
	return t
}

func (t *Template) drillCase(r *reader, block *hclsyntax.Block) *DrillCase {
	c := &DrillCase{ID: block.Labels[0], Range: block.DefRange(), values: maps.Clone(t.values)}
	maps.Copy(c.values, r.plainValues(block.Body))
	if lab := c.values["lab"]; lab != nil {
		var err error
		f := fields{r, &hcl.BodyContent{Attributes: hcl.Attributes{"lab": lab.AsHCLAttribute()}}}
		if c.TaughtBy, err = t.course.Lab(f.text("lab")); err != nil {
			r.fault(lab.Range(), "%v", err)
		}
	}
	return c
}

// ID is the same for everyone. It is a hash, because a template's name would give the answer away.
func (d Drill) ID() string {
	return fmt.Sprintf("%s%.4x", DrillPrefix, sha256.Sum256(fmt.Appendln(nil, d.Template.ID, d.Seed)))
}

// Case is the variation that the seed picks.
func (d Drill) Case() *DrillCase { return d.Cases[d.random("case").IntN(len(d.Cases))] }

// Files expands the template into the files of an ordinary lab. Its error is a course.Faults.
func (d Drill) Files() (filetree.Tree, error) {
	dir := path.Join(DrillsFolder, d.Template.ID)
	written, err := d.course.withShared(dir)
	if err != nil {
		return nil, err
	}
	r, files := &reader{}, filetree.Tree{}
	values := d.values(r, d.Case())
	for name, file := range written {
		if name == drillFile {
			continue
		}
		if !filetree.Under(name, sharedFolder) {
			file = filetree.Text(values.fillIn(path.Join(dir, name), string(hclText(file.Data))))
		}
		if path.Ext(name) == ".tf" {
			file.Data = hclwrite.Format([]byte(strings.TrimSpace(string(file.Data)) + "\n"))
		}
		if strings.TrimSpace(string(file.Data)) != "" { // a case can do without a file
			files[name] = file
		}
	}
	if d.Kind == course.ReadDrill {
		maps.Copy(files, d.readLab(r, values))
	} else {
		files["lesson.md"] = filetree.Text("# Make a change\n\nThis drill has no lesson. Work out the change that the task needs.\n")
	}
	return files, r.err()
}

// DrillEntry gives a drill's files their entry. Those may have been stored by an earlier version of the course.
func DrillEntry(id string, drill course.Drill, files filetree.Tree) *course.Lab {
	entry := &course.Lab{ID: id, Drill: &drill}
	entry.Title, entry.Summary = new(reader).heading("", markdownText(files["lesson.md"].Data))
	return entry
}

var placeholder = regexp.MustCompile(`\{\{(.*?)\}\}`)

// fillIn replaces each {{ expression }}. The later lines of a value are indented as its first one is.
func (v *drillValues) fillIn(name, text string) string {
	lines := strings.Split(text, "\n")
	for i, source := range lines {
		indent := source[:len(source)-len(strings.TrimLeft(source, " \t"))]
		lines[i] = placeholder.ReplaceAllStringFunc(source, func(match string) string {
			expr, diags := hclsyntax.ParseExpression([]byte(match[2:len(match)-2]), name, hcl.Pos{Line: i + 1, Column: 1})
			if v.add(diags); diags.HasErrors() {
				return ""
			}
			value := decodeValue[scalar](v, v.evaluate(match, expr), expr.Range())
			return strings.ReplaceAll(strings.TrimRight(string(value), "\n"), "\n", "\n"+indent)
		})
	}
	return strings.Join(lines, "\n")
}

// Load expands the drill, and parses it.
func (d Drill) Load() (*Lab, error) {
	files, err := d.Files()
	if err != nil {
		return nil, err
	}
	return ParseLab(DrillEntry(d.ID(), d.Described(), files), files)
}

// Described is what a drill's entry says of it.
func (d Drill) Described() course.Drill {
	return course.Drill{Kind: d.Kind, Topic: d.Topic}
}
