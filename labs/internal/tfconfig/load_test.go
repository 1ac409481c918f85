package tfconfig

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/hashicorp/hcl/v2"
	"golang.org/x/text/encoding/unicode"
)

const native = `terraform {
  backend "local" {}
  required_providers {
    random = { source = "hashicorp/random", version = "~> 3.9", configuration_aliases = [random.b] }
    local  = "2.9.0"
  }
}
provider "random" { alias = "b" }
variable "n" { description = "How many." }
resource "random_id" "a" {
  count       = 1
  byte_length = var.n
  prefix      = "x-${var.n}"
  lifecycle { ignore_changes = all }
}
data "local_file" "b" { filename = "${var.n}" }
module "c" {
  source   = "a/b/c"
  version  = 1.2
  for_each = var.n
}
output "d" { value = module.c["k"].id }
removed {
  from = module.old.random_id.x
  lifecycle { destroy = false }
}
moved {
  from = random_id.a["k"]
  to   = random_id.a[0]
}
`

const inJSON = `{
"terraform": {"backend": {"local": {}}, "required_providers": {
  "random": {"source": "hashicorp/random", "version": "~> 3.9", "configuration_aliases": ["random.b"]}, "local": "2.9.0"}},
"provider": {"random": [{"alias": "b"}]},
"variable": {"n": {"description": "How many."}},
"resource": {"random_id": {"a": {"//": "note", "count": 1, "byte_length": "${var.n}", "prefix": "x-${var.n}", "lifecycle": {"ignore_changes": "all"}}}},
"data": {"local_file": {"b": {"filename": "${var.n}"}}},
"module": {"c": {"source": "a/b/c", "version": "1.2", "for_each": "${var.n}"}},
"output": {"d": {"value": "${module.c[\"k\"].id}"}},
"removed": [{"from": "module.old.random_id.x", "lifecycle": {"destroy": false}}],
"moved": [{"from": "random_id.a[\"k\"]", "to": "random_id.a[0]"}]
}`

func load(files map[string]string) (*Module, hcl.Diagnostics) {
	fsys := fstest.MapFS{}
	for name, src := range files {
		fsys["m/"+name] = &fstest.MapFile{Data: []byte(src)}
	}
	return Load(fsys, "m")
}

// facts lists a module's declarations without their positions.
func facts(m *Module) (all []string) {
	add := func(v ...any) { all = append(all, strings.TrimSpace(fmt.Sprintln(v...))) }
	for _, r := range slices.Concat(m.Resources, m.DataSources) {
		add(r.Address(), r.Count, r.Arguments, r.IgnoreAll != nil)
	}
	for _, c := range m.Calls {
		add(c.Name, c.Source, c.Version, c.Repeated, c.PassedOn)
	}
	for _, n := range slices.Concat(m.Variables, m.Outputs, m.Providers, m.Backends) {
		add(n.Name, n.Description)
	}
	for _, r := range m.RequiredProviders {
		add(r.Name, r.Source, r.Version)
	}
	for _, r := range m.Removed {
		add(r.From, *r.Destroy)
	}
	for _, r := range m.Moved {
		add(r.From, r.To)
	}
	return all
}

func TestEverySpellingReadsTheSame(t *testing.T) {
	want := []string{
		"random_id.a true map[byte_length:true prefix:false] true", "local_file.b false map[filename:true] false",
		"c a/b/c 1.2 true true", "n How many.", "d", "random.b", "local", "random hashicorp/random ~> 3.9", "local  2.9.0",
		"module.old.random_id.x false", `random_id.a["k"] random_id.a[0]`,
	}
	for name, src := range map[string]string{
		"main.tf": native, "main.tofu": native, "main.tf.json": inJSON, "main.tofu.json": inJSON,
		"bom.tf": "\uFEFF" + native, "crlf.tf": strings.ReplaceAll(native, "\n", "\r\n"), "cp1251.tf": "# \xcf\xf0\xe8\n" + native,
	} {
		m, diags := load(map[string]string{name: src, ".hidden.tf": "{", "#main.tf#": "{", "main.tf~": "{", "main.tf.txt": "{", "d.tf/x": ""})
		if got := facts(m); diags != nil || !slices.Equal(got, want) || !slices.Equal(m.Files, []string{name}) {
			t.Fatalf("%s: files %v, diagnostics %v, facts:\n%s", name, m.Files, diags, strings.Join(got, "\n"))
		}
		if got := m.Calls[0].Range.Filename; got != "m/"+name {
			t.Errorf("%s: the range names %s", name, got)
		}
	}
}

func TestOverrideFilesMerge(t *testing.T) {
	m, diags := load(map[string]string{
		"a_override.tf": `module "c" { version = "2.0.0" }` + "\n" + `output "d" { description = "An id." }`,
		"main.tf":       native,
		"override.tf":   "terraform {\n cloud {}\n}\n" + `resource "random_id" "a" { prefix = var.n }`,
	})
	want := []string{"random_id.a true map[byte_length:true prefix:true] true", "local_file.b false map[filename:true] false",
		"c a/b/c 2.0.0 true true", "n How many.", "d An id.", "random.b", "cloud"}
	if got := facts(m)[:len(want)]; diags != nil || !slices.Equal(got, want) {
		t.Errorf("diagnostics %v, facts:\n%s", diags, strings.Join(got, "\n"))
	}
}

func TestABadFileIsReportedAndTheRestIsRead(t *testing.T) {
	utf16 := func(bom unicode.BOMPolicy) string {
		s, _ := unicode.UTF16(unicode.LittleEndian, bom).NewEncoder().String(native)
		return s
	}
	local := func(unit string) string { return "locals {\n a = " + strings.Repeat(unit, 20000) + "1\n}" }
	for _, c := range []struct{ name, src, want string }{
		{"open.tf", `variable "lost" {`, "Unclosed configuration block"},
		{"bom16.tf", utf16(unicode.UseBOM), "UTF-16"},
		{"bare16.tf", utf16(unicode.IgnoreBOM), "UTF-16"},
		{"space.tf", "\uFEFF\nvariable\u00a0\"x\" {}", "non-breaking space (U+00A0)"},
		{"big.tf", strings.Repeat("#", MaxFileSize+1), "limit of 4 MiB"},
		{"dense.tf", "locals {\n a = [" + strings.Repeat("1,", MaxFileSize/2-20) + "]\n}", "Too much code for one file"},
		{"dense.tf.json", `{"locals": {"a": [` + strings.Repeat("1,", MaxFileSize/2-20) + "1]}}", "Too much code for one file"},
		{"brackets.tf", local("["), "Nested too deeply"},
		{"quotes.tf", local(`"${`), "Nested too deeply"},
		{"not.tf", local("!"), "Nested too deeply"},
		{"choices.tf", local("f(1, 2) ? 1 : "), "Nested too deeply"},
		{"deep.tf.json", strings.Repeat("[", 20000), "max depth"},
		{"template.tf.json", `{"output":{"a":{"value":"${` + strings.Repeat("(", 20000) + `"}}}`, "Nested too deeply"},
		{"comma.tf.json", "{\n\"a\": 1,\n}", "comma.tf.json:3"},
		{"bom.tf.json", "\uFEFF{}", "without a BOM"},
	} {
		m, diags := load(map[string]string{c.name: c.src, "z.tf": `variable "kept" {}`})
		if !diags.HasErrors() || !strings.Contains(diags[0].Error(), c.want) || diags[0].Subject.Filename != "m/"+c.name {
			t.Errorf("%s: got %v, want %q", c.name, diags, c.want)
		}
		if !m.Partial || !slices.Equal(facts(m), []string{"kept"}) {
			t.Errorf("%s: read %v", c.name, facts(m))
		}
	}
}

func TestALongFlatFileIsNotTooDeep(t *testing.T) {
	if _, diags := load(map[string]string{"a.tf": "locals {\n a = [" + strings.Repeat("[-1], ", 2*maxChain) + "]\n}"}); diags != nil {
		t.Error(diags)
	}
}

func TestAMissingFolder(t *testing.T) {
	if m, diags := load(nil); m == nil || !diags.HasErrors() {
		t.Errorf("got %v, %v", m, diags)
	}
}

func TestDirectives(t *testing.T) {
	m, _ := load(map[string]string{
		"a.tf":      "# tflab:one\r\n# why\n\nlocals { # tflab:two\n a = \"# tflab:no\"\n}\n/*\n * tflab:three */\nlocals {}\n# see tflab:no\n",
		"b.tf.json": "{\"locals\": {\n\"//\": \"tflab:four\", \"a\": \"tflab:no\"}}",
	})
	want := []Directive{{"one", "m/a.tf", 1, 4}, {"two", "m/a.tf", 4, 4}, {"three", "m/a.tf", 8, 9}, {"four", "m/b.tf.json", 2, 2}}
	if !reflect.DeepEqual(m.Directives, want) {
		t.Errorf("got %v", m.Directives)
	}
}
