package content_test

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"tflab/internal/markdown"
)

// sampleFiles maps a path to its lines. A line has the number that it has in the page, so an error's line needs no mapping.
type sampleFiles map[string][]string

var pathComment = regexp.MustCompile(`^# ([\w./-]+\.tf)\b`)

// sampleSections gives the Terraform code under each heading of a page.
// A sample belongs to main.tf, unless its first line is a comment with another path.
func sampleSections(page string) []sampleFiles {
	var all []sampleFiles
	var files sampleFiles
	var file string
	lines := markdown.Lines(page)
	for i, line := range lines {
		if line.Kind == markdown.Heading {
			files = nil
		}
		if !slices.Contains([]string{"terraform", "hcl", "tf"}, line.Language) {
			continue
		}
		if files == nil {
			files = sampleFiles{}
			all = append(all, files)
		}
		if lines[i-1].Kind != markdown.Code {
			file = "main.tf"
			if named := pathComment.FindStringSubmatch(line.Code); named != nil {
				file = path.Clean(named[1])
			}
		}
		files.put(file, i, line.Code)
	}
	return all
}

func (f sampleFiles) put(file string, index int, code string) {
	if missing := index + 1 - len(f[file]); missing > 0 {
		f[file] = append(f[file], make([]string, missing)...)
	}
	f[file][index] = code
}

func (f sampleFiles) text(file string) []byte { return []byte(strings.Join(f[file], "\n") + "\n") }

// sampleModule is one folder of a section.
type sampleModule struct {
	// declared says of each declared variable whether it has a default.
	declared map[string]bool
	used     []string
	imports  map[string][]*hclsyntax.Block
	// hasSettings is set if the module has a terraform block.
	hasSettings bool
}

// rootModules gives the folders that no module block calls. It refuses whatever would make Terraform reach for the network.
func (f sampleFiles) rootModules(page string) (map[string]*sampleModule, error) {
	modules := map[string]*sampleModule{}
	var called []string
	for _, file := range slices.Sorted(maps.Keys(f)) {
		if !fs.ValidPath(file) {
			return nil, fmt.Errorf("%s:%d: the path %s is outside the sample's folder", page, len(f[file]), file)
		}
		parsed, diags := hclsyntax.ParseConfig(f.text(file), page, hcl.InitialPos)
		if diags.HasErrors() {
			return nil, diags
		}
		dir, body := path.Dir(file), parsed.Body.(*hclsyntax.Body)
		if modules[dir] == nil {
			modules[dir] = &sampleModule{declared: map[string]bool{}, imports: map[string][]*hclsyntax.Block{}}
		}
		m := modules[dir]
		m.used = append(m.used, usedVariables(body)...)
		for _, block := range body.Blocks {
			switch block.Type {
			case "variable":
				m.declared[strings.Join(block.Labels, "")] = block.Body.Attributes["default"] != nil
			case "terraform":
				m.hasSettings = true
			case "import":
				m.imports[file] = append(m.imports[file], block)
			case "module":
				source := localSource(block)
				if source == "" {
					return nil, fmt.Errorf("%s:%d: only a module with a local source can be validated with no network", page, block.TypeRange.Start.Line)
				}
				called = append(called, path.Join(dir, source))
			}
		}
	}
	for _, dir := range called {
		delete(modules, dir)
	}
	if len(modules) == 0 {
		return nil, fmt.Errorf("%s: the code under one heading has no root module", page)
	}
	return modules, nil
}

func usedVariables(body *hclsyntax.Body) (names []string) {
	_ = hclsyntax.VisitAll(body, func(node hclsyntax.Node) hcl.Diagnostics {
		if ref, ok := node.(*hclsyntax.ScopeTraversalExpr); ok && ref.Traversal.RootName() == "var" && len(ref.Traversal) > 1 {
			if attr, ok := ref.Traversal[1].(hcl.TraverseAttr); ok {
				names = append(names, attr.Name)
			}
		}
		return nil
	})
	return names
}

// localSource is empty unless a module block's source is a relative path.
func localSource(module *hclsyntax.Block) string {
	attr := module.Body.Attributes["source"]
	if attr == nil {
		return ""
	}
	value, diags := attr.Expr.Value(nil)
	if diags.HasErrors() || value.Type() != cty.String {
		return ""
	}
	if source := value.AsString(); strings.HasPrefix(source, "./") || strings.HasPrefix(source, "../") {
		return source
	}
	return ""
}

// combined is one configuration that calls the root modules of many pages, so that Terraform loads the provider's schema once.
type combined struct {
	files sampleFiles
	// pages maps the name of a section's folder to its page.
	pages map[string]string
}

func combine(pages map[string]string) (c combined, faults []string) {
	c = combined{sampleFiles{"main.tf": {`variable "unknown" {}`}}, map[string]string{}}
	for _, page := range slices.Sorted(maps.Keys(pages)) {
		for _, files := range sampleSections(pages[page]) {
			roots, err := files.rootModules(page)
			if err != nil {
				faults = append(faults, err.Error())
				continue
			}
			folder := fmt.Sprint("section", len(c.pages))
			c.pages[folder] = page
			for file, lines := range files {
				c.files[path.Join(folder, file)] = lines
			}
			for i, dir := range slices.Sorted(maps.Keys(roots)) {
				c.call(fmt.Sprint(folder, "_", i), folder, dir, roots[dir])
			}
		}
	}
	return c, faults
}

// call makes a child module of a sample's root module. To stay short, such a sample may leave its variables and its provider undeclared.
func (c combined) call(name, folder, dir string, m *sampleModule) {
	undeclared := path.Join(folder, dir, "undeclared.tf")
	if !m.hasSettings {
		c.files[undeclared] = []string{"terraform {", `required_providers { aws = { source = "hashicorp/aws" } }`, "}"}
	}
	for _, variable := range m.used {
		if _, found := m.declared[variable]; !found {
			m.declared[variable] = false
			c.files[undeclared] = append(c.files[undeclared], fmt.Sprintf("variable %q {}", variable))
		}
	}
	lines := []string{fmt.Sprintf("module %q {", name), fmt.Sprintf("source = %q", "./"+path.Join(folder, dir))}
	for _, variable := range slices.Sorted(maps.Keys(m.declared)) {
		if !m.declared[variable] {
			lines = append(lines, variable+" = var.unknown")
		}
	}
	c.files["main.tf"] = append(append(c.files["main.tf"], lines...), "}")

	// Only the real root module may hold an import block, so each one moves there.
	for file, blocks := range m.imports {
		code := c.files[path.Join(folder, file)]
		for _, block := range blocks {
			if to := block.Body.Attributes["to"]; to != nil {
				start := to.Expr.Range().Start
				code[start.Line-1] = code[start.Line-1][:start.Column-1] + "module." + name + "." + code[start.Line-1][start.Column-1:]
			}
			for i := block.Range().Start.Line - 1; i < block.Range().End.Line; i++ {
				c.files.put(folder+".tf", i, code[i])
				code[i] = ""
			}
		}
	}
}

// page names the page that a file of the configuration was made from.
func (c combined) page(file string) string {
	folder, _, _ := strings.Cut(strings.TrimSuffix(file, ".tf"), "/")
	if page, found := c.pages[folder]; found {
		return page
	}
	return "the root module that calls the samples"
}

func TestSamplesAreCombinedInOneConfiguration(t *testing.T) {
	c, faults := combine(map[string]string{"cloud.md": strings.ReplaceAll(`# Title
~~~terraform
module "net" { source = "./net" }
locals { zone = var.zone }
~~~
~~~terraform
# net/main.tf
variable "inner" {}
~~~
## Two teams
~~~terraform
# a/main.tf
import { to = x.y }
~~~
~~~terraform
# b/main.tf
~~~
## From a registry
~~~terraform
module "net" { source = "acme/net/aws" }
~~~`, "~", "`")})
	if want := "cloud.md:20: only a module with a local source can be validated with no network"; !slices.Equal(faults, []string{want}) {
		t.Errorf("got the faults %q, want %q", faults, want)
	}
	for file, want := range map[string]string{
		"main.tf": `variable "unknown" {}|module "section0_0" {|source = "./section0"|zone = var.unknown|}|` +
			`module "section1_0" {|source = "./section1/a"|}|module "section1_1" {|source = "./section1/b"|}`,
		"section0/undeclared.tf": `terraform {|required_providers { aws = { source = "hashicorp/aws" } }|}|variable "zone" {}`,
		"section0/net/main.tf":   `||||||# net/main.tf|variable "inner" {}`,
		"section1/a/main.tf":     `|||||||||||# a/main.tf|`,
		"section1.tf":            `||||||||||||import { to = module.section1_0.x.y }`,
	} {
		if got := strings.Join(c.files[file], "|"); got != want {
			t.Errorf("%s holds\n%s, want\n%s", file, got, want)
		}
	}
}
