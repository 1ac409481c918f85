package review

import (
	"fmt"
	"maps"
	"strings"
	"testing"
)

func wrapper(meta string, arguments ...string) string {
	return "resource \"random_id\" \"this\" {\n" + meta + "\n" + strings.Join(arguments, "\n") + "\n}\n"
}

func removed(body string) string { return "removed {\n  from = local_file.a\n" + body + "\n}\n" }

// Each case is one file. An empty want is a near miss.
func TestRulesOnOneFile(t *testing.T) {
	const (
		inRoot, inModule = "main.tf", "modules/a/main.tf"
		bare             = "a = var.a\nb = var.b\nc = \"${var.c}\""
		git              = "git::https://example.test/a.git"
	)
	version := func(v string) string { return call("a", "acme/naming/random", fmt.Sprintf("version = %q", v)) }
	for i, c := range []struct{ rule, file, code, want string }{
		{ruleRemoved, inRoot, removed(""), "error :1 local_file.a"},
		{ruleRemoved, inModule, removed("lifecycle {}"), "error :1 local_file.a"},
		{ruleRemoved, "main.tf.json", `{"removed": [{"from": "module.a"}]}`, "error :1 module.a"},
		{ruleRemoved, inRoot, removed("lifecycle { destroy = true }"), ""},
		{ruleRemoved, inRoot, removed("lifecycle { destroy = false }"), ""},

		{ruleIgnore, inRoot, wrapper("lifecycle { ignore_changes = all }"), "warning :2 random_id.this"},
		{ruleIgnore, "main.tofu.json", `{"resource": {"a": {"b": {"lifecycle": {"ignore_changes": "all"}}}}}`, "warning :1 a.b"},
		{ruleIgnore, inRoot, wrapper("lifecycle { ignore_changes = [tags_all, all] }"), ""},
		{ruleIgnore, inRoot, wrapper("# lifecycle { ignore_changes = all }"), ""},
		{ruleIgnore, inRoot, "# tflab:ignore ignore-all\n" + wrapper("lifecycle { ignore_changes = all }"), ""},

		{ruleThin, inModule, wrapper("", bare), "info :1 random_id.this"},
		{ruleThin, inModule, wrapper("count = var.on ? 1 : 0", bare, "d = 1"), "info :1 random_id.this"},
		{ruleThin, inModule, wrapper("keepers {\n a = var.a\n}"), "info :1 random_id.this"},
		{ruleThin, inModule + ".json", `{"resource": {"a": {"b": {"c": "${var.c}"}}}}`, "info :1 a.b"},
		{ruleThin, inModule, wrapper("", bare, "d = 1", `e = "x-${var.e}"`), ""},
		{ruleThin, inModule, wrapper("for_each = var.all", bare), ""},
		{ruleThin, inModule, wrapper(`dynamic "x" {}`, bare), ""},
		{ruleThin, inModule, wrapper("", bare) + `resource "a" "b" {}`, ""},
		{ruleThin, inModule, wrapper("", bare) + `data "a" "b" {}`, ""},
		{ruleThin, inModule, wrapper("", bare) + call("a", "a/b/c"), ""},
		{ruleThin, inModule, wrapper(""), ""},
		{ruleThin, inRoot, wrapper("", bare), ""},

		{ruleProvider, inModule, provider, "error :1 provider.random"},
		{ruleProvider, inModule, `provider "aws" { alias = "west" }`, "error :1 provider.aws.west"},
		{ruleProvider, inModule, "terraform {\n provider_meta \"a\" {}\n required_providers { a = { configuration_aliases = [a.b] } }\n}", ""},
		{ruleProvider, inRoot, provider, ""},

		{ruleVersion, inRoot, version("~> 1.2"), "warning :1 module.a"},
		{ruleVersion, inRoot, version("~> 1.2.0"), "warning :1 module.a"},
		{ruleVersion, inRoot, version(">= 1.2.0, != 1.3.0"), "warning :1 module.a"},
		{ruleVersion, inRoot, call("a", "registry.tflab.test:8443/acme/naming/random//modules/x"), "warning :1 module.a"},
		{ruleVersion, inModule, version("~> 1.2"), "info :1 module.a"},
		{ruleVersion, inRoot, call("a", git+"?depth=1"), "warning :1 module.a"},
		{ruleVersion, inRoot, call("a", "git@example.test:acme/a.git"), "warning :1 module.a"},
		{ruleVersion, inRoot, call("a", "github.com/acme/a"), "warning :1 module.a"},
		{ruleVersion, inRoot, call("a", git+"?ref=main"), "info :1 module.a"},
		{ruleVersion, inRoot, version("1.2.0") + version("= 1.2.0") + version("v1.2") + version("1.2.0-rc.1") + version(">= 1, 1.2.0"), ""},
		{ruleVersion, inRoot, call("a", git+"//x?depth=1&ref=v1") + call("b", "github.com/acme/a/b?ref=0a1b2c"), ""},
		{ruleVersion, inRoot, call("a", "./a/b") + call("b", "../a/b/c") + call("c", "s3::https://example.test/a.zip"), ""},
		{ruleVersion, inRoot, call("a", "a/b/c", "version = var.pinned"), ""},
	} {
		t.Run(fmt.Sprint(c.rule, i), func(t *testing.T) {
			r := files{c.file: c.code}.review(t, ".")
			expect(t, r, "parse-error")
			if c.want == "" {
				expect(t, r, c.rule)
			} else {
				expect(t, r, c.rule, strings.Replace(c.want, " :", " "+c.file+":", 1))
			}
		})
	}
}

func TestAGitSourceIsNeverQuoted(t *testing.T) {
	r := files{"main.tf": call("a", "git::https://me:s3cret@example.test/a.git")}.review(t, ".")
	if len(r.Findings) != 1 || strings.Contains(fmt.Sprint(r), "s3cret") {
		t.Errorf("got %+v", r)
	}
}

func TestAnOverrideFileCounts(t *testing.T) {
	r := files{"main.tf": call("a", "a/b/c") + call("b", "a/b/c"), "override.tf": `module "a" { version = "1.0.0" }`}.review(t, ".")
	expect(t, r, ruleVersion, "warning main.tf:4 module.b")
}

func TestNestedModule(t *testing.T) {
	const cluster, passOn = "modules/cluster/main.tf", `output "id" { value = module.net.id }`
	nests := call("net", "../network") + object
	for name, c := range map[string]struct {
		files files
		level string
	}{
		"one consumer":            {files{cluster: nests}, "info"},
		"outputs passed on":       {files{cluster: nests + passOn}, "warning"},
		"an output of its own":    {files{cluster: nests + `output "id" { value = "${module.net.id}-${random_id.this.hex}" }`}, "info"},
		"another caller":          {files{cluster: nests, "main.tf": call("net", "./modules/network")}, "warning"},
		"only an example calls":   {files{cluster: nests, "examples/a/main.tf": call("net", "../../modules/network")}, "info"},
		"a published module":      {files{cluster: call("net", "a/b/c") + passOn}, "info"},
		"for_each with more":      {files{cluster: call("net", "../network", "for_each = var.a") + object}, "info"},
		"a shim":                  {files{cluster: call("net", "../network", "for_each = var.a") + passOn}, ""},
		"its own submodule":       {files{cluster: call("net", "./modules/net") + passOn, "modules/cluster/modules/net/main.tf": object}, ""},
		"a private helper":        {files{cluster: call("net", "../_net") + passOn, "modules/_net/main.tf": object}, ""},
		"a helper with no object": {files{cluster: call("net", "../names") + passOn, "modules/names/main.tf": "locals {}"}, ""},
		"the label mixin":         {files{"modules/cluster/context.tf": call("net", "a/b/c")}, ""},
		"composed in the root":    {files{cluster: object, "main.tf": call("net", "./modules/network") + call("c", "./modules/cluster")}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			c.files["modules/network/main.tf"] = object
			var want []string
			if c.level != "" {
				want = []string{c.level + " " + cluster + ":1 module.net"}
			}
			expect(t, c.files.review(t, "."), ruleNested, want...)
		})
	}
}

func TestModuleLayout(t *testing.T) {
	const variable, output = "variable \"a\" { description = \"A.\" }\n", "output \"b\" {\n description = <<-E\n B.\n E\n}\n"
	for name, c := range map[string]struct {
		changes files // to a well-kept module; "gone" deletes a file
		want    []string
	}{
		"well kept":          {},
		"split variables":    {changes: files{"variables.network.tf": variable, "output.tf": output, "context.tf": `variable "c" {}`}},
		"a stray variable":   {files{"main.tf": object + variable + variable}, []string{"warning main.tf:2 var.a"}},
		"a stray output":     {files{"variables.tf": output}, []string{"warning variables.tf:1 output.b"}},
		"one is silenced":    {files{"main.tf": "# tflab:ignore module-layout\n" + variable + `variable "c" { description = "C." }`}, []string{"warning main.tf:3 var.c"}},
		"blank descriptions": {files{"variables.tf": `variable "a" { description = " " }`, "outputs.tf": `output "b" {}`}, []string{"warning outputs.tf:1 output.b", "warning variables.tf:1 var.a"}},
		"no README":          {files{"README.md": "gone"}, []string{"warning main.tf:1"}},
		"an empty README":    {files{"README.md": ""}, []string{"warning main.tf:1"}},
		"an inner README":    {files{"modules/a/a.tf": object}, []string{"info modules/a/a.tf:1"}},
		"tests, no example":  {files{"examples/a/main.tf": "gone", "test/main.tf": call("a", "../")}, []string{"warning main.tf:1"}},
		"a root is left be":  {changes: files{"examples/a/main.tf": "gone", "README.md": "gone", "main.tf": `variable "a" {}`}},
		"no example, said once": {files{"examples/a/main.tf": "gone", "modules/a/main.tf": object, "modules/a/README": "A",
			"modules/b/main.tf": object, "modules/b/readme.md": "B"}, []string{"info modules/a/main.tf:1"}},
	} {
		t.Run(name, func(t *testing.T) {
			all := files{"main.tf": object, "variables.tf": variable, "outputs.tf": output, "README.md": "# A", "examples/a/main.tf": call("a", "../..")}
			maps.Copy(all, c.changes)
			maps.DeleteFunc(all, func(_, content string) bool { return content == "gone" })
			expect(t, all.review(t, "."), ruleLayout, c.want...)
		})
	}
}
