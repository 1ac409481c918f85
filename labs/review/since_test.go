package review

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var fixLayout = regexp.MustCompile(`[\s{}=]+|from =|lifecycle|destroy = false`)

// brief is "RULE LEVEL FILE:LINE ADDRESS", and then the fix on one line.
func brief(f Finding) string {
	fix := fixLayout.ReplaceAllString(f.Fix, " ")
	return strings.Join(strings.Fields(fmt.Sprintf("%s %s %s:%d %s %s", f.Rule, f.Level, f.File, f.Line, f.Address, fix)), " ")
}

func TestChangesBetweenRevisions(t *testing.T) {
	const (
		x, y, protect = `input = "x"`, `input = "y"`, "lifecycle { prevent_destroy = true }"
		remote        = "acme/app/random"
		deleted       = "(deleted)"
	)
	only := func(code ...string) files { return files{"main.tf": strings.Join(code, "")} }
	moved := func(from, to string) string { return movedBlock("terraform_data."+from, "terraform_data."+to) }
	shared := func(code string) files {
		return files{"dev/main.tf": call("app", "../modules/app"), "prod/main.tf": call("app", "../modules/app", "count = 2"), "modules/app/main.tf": code}
	}
	with := func(base files, name, code string) files {
		base[name] += code
		return base
	}
	// In want, "~" stands for "terraform_data.". The files that after doesn't name stay as they are.
	for name, c := range map[string]struct {
		before, after files
		allow         []string
		want          []string
		says          string
	}{
		"another file, syntax and line ending": {before: only(resource("a"), resource("b")),
			after: files{"main.tf": deleted, "a.tf.json": `{"resource": {"terraform_data": {"a": {}}}}`, "b.tofu": strings.ReplaceAll(resource("b"), "\n", "\r\n")}},
		"a data source":   {before: only(`data "terraform_remote_state" "a" {}`), after: only()},
		"an example":      {before: files{"main.tf": "", "examples/a/main.tf": resource("a")}, after: files{"examples/a/main.tf": ""}},
		"a linked file":   {before: files{"a/main.tf": "-> ../common.txt", "common.txt": resource("a")}, after: files{"common.txt": ""}, want: []string{"dropped-resource error a/main.tf:0 ~a removed ~a"}},
		"a deletion":      {before: only(resource("a")), after: only(), want: []string{"dropped-resource error main.tf:0 ~a removed ~a"}, says: "was at main.tf:1"},
		"allowed":         {before: only(resource("a")), after: only(), allow: []string{"terraform_data.a", "a.b"}, says: "--allow a.b had no effect"},
		"a removed block": {before: only(resource("a")), after: only("removed {\n from = terraform_data.a\n lifecycle { destroy = true }\n}\n")},
		"destroy = false in the block": {before: only(resource("a", "lifecycle { destroy = false }")), after: only(),
			want: []string{"dropped-resource error main.tf:0 ~a removed ~a"}, says: "stops working"},

		"two renames told apart by their arguments": {before: only(resource("a", x), resource("b", y)), after: only(resource("c", y+" # why"), resource("d", x)),
			want: []string{"dropped-resource error main.tf:1 ~b moved ~b to ~c", "dropped-resource error main.tf:4 ~a moved ~a to ~d"}},
		"renames into JSON": {before: only(resource("a", x), resource("b", "input = var.b")),
			after: files{"main.tf": deleted, "main.tf.json": "{\"resource\": {\"terraform_data\": {\n\"c\": {\"input\": \"${var.b}\"},\n\"d\": {\"input\": \"x\"}}}}"},
			want:  []string{"dropped-resource error main.tf.json:2 ~b moved ~b to ~c", "dropped-resource error main.tf.json:3 ~a moved ~a to ~d"}},
		"several candidates": {before: only(resource("a")), after: only(resource("b"), resource("c")),
			want: []string{"dropped-resource error main.tf:0 ~a"}, says: "terraform_data.b or terraform_data.c"},
		"a different object": {before: only(resource("a", x)), after: only(resource("b", y)), want: []string{"dropped-resource error main.tf:0 ~a"}, says: "terraform_data.b is new"},
		"into a for_each": {before: only(resource("a"), resource("b")), after: only(resource("all", `for_each = toset(["a", "b"])`)),
			want: []string{`dropped-resource error main.tf:1 ~a moved ~a to ~all["a"]`, `dropped-resource error main.tf:1 ~b moved ~b to ~all["b"]`}},
		"an edited moved block": {before: only(resource("b"), moved("a", "b")), after: only(resource("c"), moved("a", "c")),
			want: []string{"dropped-resource error main.tf:0 ~b"}, says: "Another moved block names terraform_data.c"},
		"a loop of moves":        {before: only(resource("a")), after: only(moved("a", "b"), moved("b", "a")), want: []string{"dropped-resource error main.tf:0 ~b"}},
		"a move to another type": {before: only(`resource "null_resource" "a" {}`), after: only(resource("a"), movedBlock("null_resource.a", "terraform_data.a"))},
		"another type with no move": {before: only(`resource "null_resource" "a" {}`), after: only(resource("a")),
			want: []string{"dropped-resource error main.tf:0 null_resource.a"}, says: "has another type"},

		"count = 0 in an override file": {before: only(resource("a")), after: files{"override.tf": resource("a", "count = 0")},
			want: []string{"dropped-instance error main.tf:1 ~a moved ~a to ~a_retired[0] removed ~a_retired"}},
		"a switch is added": {before: only(resource("a")), after: only(resource("a", "count = var.on ? 1 : 0"))},
		"a switch is added to a call": {before: only(call("a", remote)), after: only(call("a", remote, "count = var.on ? 1 : 0")),
			want: []string{"dropped-instance error main.tf:1 module.a moved module.a to module.a[0]"}, says: "OpenTofu 1.11 moves"},
		"count to for_each": {before: only(resource("a", "count = 2")), after: only(resource("a", `for_each = toset(["x", "y"])`)),
			want: []string{"dropped-instance error main.tf:1 ~a"}, says: `terraform_data.a["x"] or terraform_data.a["y"]`},
		"count to for_each, from variables": {before: only(resource("a", "count = length(var.a)")), after: only(resource("a", "for_each = var.a")),
			want: []string{"dropped-instance error main.tf:1 ~a"}, says: "from its old key to its new one"},
		"count to for_each, from variables, with a move": {before: only(resource("a", "count = length(var.a)")), after: only(resource("a", "for_each = var.a"), moved("a[0]", `a["x"]`))},
		"keys move into a variable":                      {before: only(resource("a", "for_each = { x = 1 }")), after: only(resource("a", "for_each = var.a")), says: "literal in only one revision"},
		"a key that names the object": {before: only(resource("a", "for_each = { x = 1 }", "input = each.key")), after: only(resource("a", "for_each = { y = 1 }", "input = each.key")),
			want: []string{`dropped-instance error main.tf:1 ~a["x"]`}},
		"another block's new keys are no candidates": {before: only(resource("a", "count = 2"), resource("b")), after: only(resource("a", "count = 1"), resource("b", "for_each = { x = 1 }")),
			want: []string{"dropped-instance error main.tf:1 ~a[1] moved ~a[1] to ~a_retired_1 removed ~a_retired_1", `dropped-instance error main.tf:4 ~b moved ~b to ~b["x"]`}},
		"an enormous count": {before: only(resource("a", "count = 4000000000")), after: only(resource("a", "count = 0")), want: []string{"dropped-instance error main.tf:1 ~a"}},

		"prevent_destroy goes with its block": {before: only(resource("a", protect)), after: only(),
			want: []string{"dropped-resource error main.tf:0 ~a removed ~a"}, says: "The prevent_destroy of terraform_data.a won't stop that"},
		"prevent_destroy is lost in a move": {before: only(resource("a", protect)), after: only(resource("b"), moved("a", "b")), want: []string{"dropped-prevent-destroy warning main.tf:1 ~b"}},
		"prevent_destroy is kept in a move": {before: only(resource("a", protect)), after: only(resource("b", protect), moved("a", "b"))},
		"prevent_destroy is lifted":         {before: only(resource("a", protect)), after: only(resource("a")), want: []string{"dropped-prevent-destroy info main.tf:1 ~a"}},
		"prevent_destroy gives way to a removed block": {before: only(resource("a", protect)), after: only("removed {\n from = terraform_data.a\n}\n"),
			want: []string{"dropped-prevent-destroy warning main.tf:0 ~a"}},

		"a shared module": {before: shared(resource("a")), after: shared(resource("b")),
			want: []string{"dropped-resource error modules/app/main.tf:1 ~a moved ~a to ~b"}, says: "the calls from dev and prod."},
		"a shared module that one caller covers": {before: shared(resource("a")), after: with(shared(""), "dev/main.tf", removedBlock("module.app.terraform_data.a", false)),
			want: []string{"dropped-resource error modules/app/main.tf:0 ~a removed ~a"}, says: "the calls from prod."},
		"a shared module, allowed by its own address": {before: shared(resource("a")), after: shared(""), allow: []string{"terraform_data.a"}},
		"a shared module loses a moved block": {before: shared(resource("b") + moved("a", "b")), after: shared(resource("b")),
			want: []string{"dropped-moved warning modules/app/main.tf:0 ~a moved ~a to ~b"}},
		"a moved block goes with its resource":   {before: shared(resource("b") + moved("a", "b")), after: shared(removedBlock("terraform_data.b", false))},
		"a moved block's old name is used again": {before: shared(resource("b") + moved("a", "b")), after: shared(resource("b") + resource("a", "count = var.n"))},
		"a moved block that Terraform implies":   {before: shared(resource("a", "count = 1") + moved("a", "a[0]")), after: shared(resource("a", "count = 1"))},
		"a root module loses a moved block":      {before: only(resource("b"), moved("a", "b")), after: only(resource("b"))},
		"a renamed call hides a rename": {before: files{"main.tf": call("a", "./m"), "m/main.tf": resource("a")}, after: files{"main.tf": call("b", "./m"), "m/main.tf": resource("b")},
			want: []string{"dropped-resource error m/main.tf:1 ~a moved ~a to ~b", "dropped-resource error main.tf:1 module.a moved module.a to module.b"}},
		"a module's folder is renamed": {before: files{"main.tf": call("a", "./m"), "m/main.tf": resource("a")}, after: files{"main.tf": call("a", "./n"), "m/main.tf": deleted, "n/main.tf": resource("a")}},
		"a call's source is another module": {before: files{"main.tf": call("a", "./m"), "m/main.tf": resource("a")}, after: files{"main.tf": call("a", "./n"), "n/main.tf": ""},
			want: []string{"dropped-resource error n/main.tf:0 ~a removed ~a"}, says: "The code in n has taken the place of that in m."},
		"a call that creates nothing": {before: files{"main.tf": call("a", "./m"), "m/main.tf": `output "a" { value = 1 }`}, after: only()},
		"a flattened call": {before: files{"main.tf": call("a", "./m"), "m/main.tf": resource("a", x) + resource("b", y)}, after: only(resource("c", x)),
			want: []string{"dropped-resource error main.tf:1 module.a moved module.a.~a to ~c removed module.a.~b"}},
		"a loop of calls": {before: files{"main.tf": call("a", "./m"), "m/main.tf": call("a", "../m") + resource("a")}, after: files{"m/main.tf": call("a", "../m")},
			want: []string{"dropped-resource error m/main.tf:0 ~a removed ~a"}},
		"from local to remote":   {before: files{"main.tf": call("a", "./m"), "m/main.tf": resource("a")}, after: only(call("a", remote)), says: "The source of module.a in the reviewed folder has changed"},
		"into a remote module":   {before: only(resource("a")), after: only(call("m", remote), movedBlock("terraform_data.a", "module.m.terraform_data.a"))},
		"out of a remote module": {before: only(call("m", remote)), after: only(resource("a"), movedBlock("module.m.terraform_data.a", "terraform_data.a")), says: "name parts of it"},

		"a file that doesn't parse now":    {before: only(resource("a")), after: only(resource("a"), "}"), says: "a file there has an error"},
		"a block without its name":         {before: only(resource("a")), after: only(`resource "terraform_data" {}`), says: "a file there has an error"},
		"a module that doesn't parse now":  {before: shared(resource("a")), after: shared("{"), says: "Nothing in modules/app was compared"},
		"a file that didn't parse before":  {before: files{"a.tf": "{", "main.tf": resource("a")}, after: files{"a.tf": "", "main.tf": ""}, want: []string{"dropped-resource error main.tf:0 ~a removed ~a"}, says: "In the earlier revision"},
		"a deleted root module":            {before: files{"a/main.tf": resource("a"), "b/main.tf": ""}, after: files{"a/main.tf": deleted}, want: []string{"dropped-root info a:0"}},
		"renamed copies of a root module":  {before: files{"dev/main.tf": resource("a"), "prod/main.tf": resource("a")}, after: files{"dev/main.tf": deleted, "prod/main.tf": deleted, "envs/dev/main.tf": resource("a"), "envs/prod/main.tf": resource("a")}, says: "envs/prod was compared with prod"},
		"to another root, with its import": {before: files{"a/main.tf": resource("a", x)}, after: files{"a/main.tf": "", "b/main.tf": resource("a", x) + "import {\n to = terraform_data.a\n id = 1\n}\n"}, want: []string{"dropped-resource error a/main.tf:0 ~a removed ~a"}, says: "is new in b"},
		"to another root, forgotten":       {before: files{"a/main.tf": call("m", remote)}, after: files{"a/main.tf": removedBlock("module.m", false), "b/main.tf": call("m", remote)}, want: []string{"missing-import warning b/main.tf:1 module.m"}},
		"another root's different object":  {before: files{"a/main.tf": resource("a", x)}, after: files{"a/main.tf": removedBlock("terraform_data.a", false), "b/main.tf": resource("a", y)}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := commit(t, t.TempDir(), c.before)
			c.after.write(t, dir)
			for name, code := range c.after {
				if code == deleted {
					_ = os.Remove(filepath.Join(dir, name))
				}
			}
			r := since(t, dir, "HEAD", c.allow...)
			var got []string
			said := slices.Clone(r.Notes)
			for _, f := range changeFindings(r) {
				got, said = append(got, strings.ReplaceAll(brief(f), "terraform_data.", "~")), append(said, f.Message)
				if found, _ := filepath.Glob("../../content/course/*/" + f.Lab + "/lab.hcl"); len(found) != 1 {
					t.Errorf("there is no lab %q", f.Lab)
				}
			}
			if !slices.Equal(got, c.want) || c.says == "" && len(r.Notes) > 0 {
				t.Errorf("\n got %q\nwant %q\nsaid %q", got, c.want, said)
			}
			expectText(t, said, c.says)
		})
	}
}

func TestCallsThatMultiplyAreComparedOnceOrRefused(t *testing.T) {
	t.Parallel()
	all := files{"m40/main.tf": resource("a")}
	for i := range 40 {
		next := fmt.Sprint("../m", i+1)
		all[fmt.Sprintf("m%d/main.tf", i)] = call("a", next) + call("b", next)
	}
	dir := commit(t, t.TempDir(), all)
	expect(t, since(t, dir, "HEAD"), ruleDropped)
	expectText(t, sinceError(t, files{"m40/main.tf": ""}.write(t, dir), "HEAD"), "too many addresses")
}
