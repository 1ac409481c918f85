package tfconfig

import (
	"reflect"
	"testing"
)

func TestInstances(t *testing.T) {
	keys := func(keys ...string) Instances { return Instances{By: ByForEach, Known: true, Keys: keys} }
	someCount, someKeys := Instances{By: ByCount}, Instances{By: ByForEach}
	for argument, want := range map[string]Instances{
		``:                                      {Known: true},
		`count = 2`:                             {By: ByCount, Known: true, Count: 2},
		`count = "0"`:                           {By: ByCount, Known: true},
		`count = var.on ? 1 : 0`:                someCount,
		`count = -1`:                            someCount,
		`count = 1.5`:                           someCount,
		`count = null`:                          someCount,
		`for_each = { b = var.b, "a c" = 1 }`:   keys("a c", "b"),
		`for_each = tomap({ a = 1 })`:           keys("a"),
		`for_each = (toset(["b", "a", "b"]))`:   keys("a", "b"),
		`for_each = {}`:                         keys(),
		`for_each = { (var.a) = 1 }`:            someKeys,
		`for_each = toset(["a", var.b])`:        someKeys,
		`for_each = toset(var.names)`:           someKeys,
		`for_each = toset([["a"]]...)`:          someKeys,
		`for_each = merge({ a = 1 })`:           someKeys,
		`for_each = { for a in var.a : a => a}`: someKeys,
		`"count": 3`:                            {By: ByCount, Known: true, Count: 3},
		`"count": "${var.n}"`:                   someCount,
		`"for_each": {"a": "${var.a}"}`:         keys("a"),
		`"for_each": {"${var.a}": 1}`:           someKeys,
		`"for_each": "${toset([\"a\"])}"`:       keys("a"),
	} {
		files := map[string]string{"main.tf": "resource \"a\" \"b\" {\n" + argument + "\n}\nmodule \"c\" {\n" + argument + "\n}\n"}
		if argument != "" && argument[0] == '"' {
			files = map[string]string{"main.tf.json": `{"resource": {"a": {"b": {` + argument + `}}}, "module": {"c": {` + argument + `}}}`}
		}
		m, diags := load(files)
		if diags != nil || !reflect.DeepEqual(m.Resources[0].Instances, want) || !reflect.DeepEqual(m.Calls[0].Instances, want) {
			t.Errorf("%s: got %+v and %+v (%v), want %+v", argument, m.Resources[0].Instances, m.Calls[0].Instances, diags, want)
		}
	}
}

func TestOverrideFilesMergeInstancesAndPreventDestroy(t *testing.T) {
	block := func(name, body string) string { return "resource \"a\" \"" + name + "\" {\n" + body + "\n}\n" }
	const on, off = "lifecycle { prevent_destroy = true }", "lifecycle { prevent_destroy = false }"
	m, _ := load(map[string]string{
		"main.tf":     block("kept", on+"\ncount = 1") + block("lifted", on+"\ncount = 1") + block("added", "") + `module "c" { count = 1 }`,
		"override.tf": block("added", on) + block("kept", "lifecycle {}") + block("lifted", off+"\ncount = 2") + `module "c" { count = var.n }`,
	})
	kept, lifted, added := m.Resources[0], m.Resources[1], m.Resources[2]
	if at := kept.PreventDestroy; at == nil || at.Filename != "m/main.tf" || at.Start.Line != 2 || kept.Instances.Count != 1 {
		t.Errorf("got %+v", kept)
	}
	if lifted.PreventDestroy != nil || lifted.Instances.Count != 2 {
		t.Errorf("got %+v", lifted)
	}
	if at := added.PreventDestroy; at == nil || at.Filename != "m/override.tf" || m.Calls[0].Instances.Known {
		t.Errorf("got %+v and %+v", added, m.Calls[0])
	}
}
