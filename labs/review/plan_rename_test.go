package review

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestRealRenamesGetMovedBlocksThatWork(t *testing.T) {
	p := newProject(t)
	files{
		"app/main.tf":     "resource \"terraform_data\" \"a\" { count = 2 }\nresource \"terraform_data\" \"b\" {}",
		"one/main.tf":     `resource "terraform_data" "one" { input = "one" }`,
		"emptied/main.tf": `resource "terraform_data" "kept" { input = "kept" }`,
		"filled/main.tf":  `resource "terraform_data" "kept" { input = "kept" }`,
	}.write(t, p.dir)
	data := func(name, body string) string {
		return fmt.Sprintf("resource \"terraform_data\" %q {\n%s\n}\n", name, body)
	}
	const (
		keyed = "for_each = toset([\"x\", \"y\"])\ninput = \"%s-${each.key}\""
		file  = "resource \"local_file\" \"lost\" {\n filename = \"lost.txt\"\n content = \"a\"\n}\n"
	)
	p.code(file + call("old", "./app", `for_each = toset(["eu", "us"])`) + call("single", "./one", "") + call("emptied", "./emptied", "") +
		data("users", fmt.Sprintf(keyed, "user")) + data("roles", fmt.Sprintf(keyed, "role")) +
		data("list", "count = 2\ninput = \"list-${[\"y\", \"x\"][count.index]}\""))
	p.run(0, "apply", "-auto-approve")
	if err := os.Remove(filepath.Join(p.dir, "lost.txt")); err != nil {
		t.Fatal(err)
	}
	files{"emptied/main.tf": ""}.write(t, p.dir)
	renamed := file + call("new", "./app", `for_each = toset(["eu", "us"])`) + call("single", "./one", `for_each = toset(["k"])`) +
		call("emptied", "./emptied", "") + call("filled", "./filled", "") +
		data("people", fmt.Sprintf(keyed, "user")) + data("groups", fmt.Sprintf(keyed, "role")) + data("list", fmt.Sprintf(keyed, "list"))
	p.code(renamed)
	r := reviewPlan(t, p.plan(0))
	if !slices.Equal(r.Vanished, []Place{{Address: "local_file.lost"}}) {
		t.Errorf("vanished: %v", r.Vanished)
	}
	fixes := map[string]string{}
	for _, f := range r.Findings {
		words := strings.Fields(f.Fix)
		if len(words) != 9 || strings.Contains(f.Message, "removed block") {
			t.Fatalf("got %+v", f)
		}
		fixes[words[4]+" > "+words[7]] = f.Fix
	}
	want := []string{
		"module.emptied.terraform_data.kept > module.filled.terraform_data.kept", "module.old > module.new", `module.single > module.single["k"]`,
		`terraform_data.list[0] > terraform_data.list["y"]`, `terraform_data.list[1] > terraform_data.list["x"]`,
		"terraform_data.roles > terraform_data.groups", "terraform_data.users > terraform_data.people",
	}
	if got := slices.Sorted(maps.Keys(fixes)); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	p.code(renamed + strings.Join(slices.Collect(maps.Values(fixes)), ""))
	if r := reviewPlan(t, p.plan(0)); len(r.Findings) > 0 || r.Creates != 1 || r.Updates != 0 {
		t.Errorf("with the moved blocks: %+v", r)
	}
}

func TestAnUnclearRenameHasNoFix(t *testing.T) {
	gone := func(address, reason, before string) string {
		return fmt.Sprintf(`{"address":%q,"action_reason":"delete_because_%s","change":{"actions":["delete"],"before":%s}}`, address, reason, before)
	}
	added := func(address, after string) string {
		return fmt.Sprintf(`{"address":%q,"change":{"actions":["create"],"after":%s}}`, address, after)
	}
	old := gone("a.old", "no_resource_config", `{"name":"x"}`)
	for _, c := range []struct{ plan, advice string }{
		{planOf(old, added("a.b", `{}`), added("a.c", `{}`)), "If one of a.b and a.c is its new address"},
		{planOf(old, gone("a.older", "no_resource_config", `{}`), added("a.b", `{}`)), "If a.b is its new address"},
		{planOf(old, added("a.b", `{"name":"y"}`)), "If a.b is its new address"},
		{planOf(old, added("b.b", `{"name":"x"}`)), ""},
		{planOf(gone(`a.user["ann"]`, "each_key", `{"name":"ann"}`), added(`a.user["bob"]`, `{"name":"bob"}`)), ""},
		{`{"resource_drift":[` + deletion("a.b") + "]," + planOf(old, added("a.b", `{}`))[1:], ""},
	} {
		for _, f := range reviewPlan(t, c.plan).Findings {
			if f.Fix != "" || !strings.Contains(f.Message, c.advice) || strings.Contains(f.Message, "write a moved") != (c.advice != "") {
				t.Errorf("%s gave %+v", c.plan, f)
			}
		}
	}
}
