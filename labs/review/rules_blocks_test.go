package review

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// The blocks below use only terraform_data, so that the engine needs no provider for them.
const dataA, dataB, dataC = "terraform_data.a", "terraform_data.b", "terraform_data.c"

func dataCode(name string, body ...string) string {
	return fmt.Sprintf("resource \"terraform_data\" %q {\n%s\n}\n", name, strings.Join(body, "\n"))
}

func movedCode(from, to string) string {
	return fmt.Sprintf("moved {\nfrom = %s\nto = %s\n}\n", from, to)
}

func removedCode(from string, destroy any, body ...string) string {
	return fmt.Sprintf("removed {\nfrom = %s\nlifecycle { destroy = %v }\n%s\n}\n", from, destroy, strings.Join(body, "\n"))
}

func importCode(to string) string { return fmt.Sprintf("import {\nto = %s\nid = \"x\"\n}\n", to) }

const (
	createFirst = "lifecycle { create_before_destroy = true }"
	farewell    = "provisioner \"local-exec\" {\nwhen = destroy\ncommand = \"echo bye\"\n}"
	someValue   = "variable \"v\" { default = true }\nvariable \"names\" { default = [\"x\"] }\n"
)

// blockModules are the local modules that the cases can call.
var blockModules = files{
	"m/main.tf":       dataCode("a"),
	"renamed/main.tf": dataCode("b") + movedCode(dataA, dataB),
	"aliased/main.tf": "terraform {\nrequired_providers {\nrandom = { source = \"hashicorp/random\", configuration_aliases = [random.west] }\n}\n}\n",
}

// A blockCase is a root module with one finding at a level, or a near miss with no finding at all.
type blockCase struct {
	rule  string
	level Level
	code  string
}

func triggeredBy(entry string) string {
	return dataCode("b", "count = 1", "lifecycle { replace_triggered_by = ["+entry+"] }")
}

// planCases are those on which a plan must agree: it fails for an error, and succeeds for anything else.
var planCases = []blockCase{
	{ruleRemovedDeclared, Error, dataCode("a") + removedCode(dataA, false)},
	{ruleRemovedDeclared, Error, dataCode("a", "count = 0") + removedCode(dataA, false)},
	{ruleRemovedDeclared, Error, call("m", "./m") + removedCode("module.m", false)},
	{ruleRemovedDeclared, Error, call("m", "./m", "count = 1") + removedCode("module.m."+dataA, false)},
	{ruleRemovedDeclared, "", call("m", "./m") + dataCode("b") + removedCode("module.m."+dataB, false) + removedCode(dataA, false)},

	{ruleRemovedKey, Error, removedCode(dataA+`["k"]`, false)},
	{ruleRemovedKey, Error, removedCode(`module.m[0].`+dataA, false)},
	{ruleRemovedKey, "", dataCode("a", "for_each = {}") + movedCode(dataA+`["k"]`, dataB) + removedCode(dataB, false)},

	{ruleRemovedInvalid, Error, removedCode(`"terraform_data.a"`, false)},
	{ruleRemovedInvalid, Error, removedCode("data.local_file.a", false)},

	{ruleMovedInvalid, Error, dataCode("a", "count = 0") + dataCode("b") + movedCode(dataA, dataB)},
	{ruleMovedInvalid, Error, dataCode("a", "count = 1") + dataCode("b") + movedCode(dataA+"[0]", dataB)},
	{ruleMovedInvalid, Error, call("m", "./m") + dataCode("b") + movedCode("module.m."+dataA, dataB)},
	{ruleMovedInvalid, Error, dataCode("c") + movedCode(dataA, dataC) + movedCode(dataB, dataC)},
	{ruleMovedInvalid, Error, dataCode("b") + dataCode("c") + movedCode(dataA, dataB) + movedCode(dataA, dataC)},
	{ruleMovedInvalid, Error, dataCode("b") + movedCode(`"terraform_data.a"`, dataB)},
	{ruleMovedInvalid, Error, call("m", "./m") + movedCode(dataA, "module.m")},
	{ruleMovedInvalid, Error, dataCode("c") + movedCode(dataA+"[0]", dataC) + movedCode(dataB+"[0]", dataC)},
	{ruleMovedInvalid, "", dataCode("b") + movedCode(dataA, dataB) + movedCode(dataB+"[0]", dataB)},
	{ruleMovedInvalid, "", dataCode("a", "count = 1") + movedCode(dataA, dataA+"[0]")},
	{ruleMovedInvalid, "", dataCode("a", "count = 1") + dataCode("b") + movedCode(dataA+"[1]", dataB)},
	{ruleMovedInvalid, "", dataCode("a", "count = var.v ? 0 : 1") + dataCode("b") + movedCode(dataA+"[0]", dataB)},
	{ruleMovedInvalid, "", dataCode("c") + movedCode(dataA, dataC) + movedCode(dataA, dataC)},

	{ruleMovedNowhere, Warning, dataCode("b") + movedCode(dataA, dataC)},
	{ruleMovedNowhere, "", dataCode("c") + movedCode(dataA, dataB) + movedCode(dataB, dataC)},
	{ruleMovedNowhere, "", call("m", "./renamed") + movedCode(dataA, "module.m."+dataA)},

	{ruleImportNowhere, Error, dataCode("b") + importCode(dataA)},
	{ruleImportNowhere, Error, call("m", "./m") + importCode("module.m."+dataB)},
	{ruleImportNowhere, "", call("m", "./m") + importCode("module.m."+dataA)},

	{ruleComputed, Error, dataCode("a", "lifecycle { create_before_destroy = var.v }")},
	{ruleComputed, Error, dataCode("a", "lifecycle { ignore_changes = var.names }")},
	{ruleComputed, Error, triggeredBy("var.v")},
	{ruleComputed, "", dataCode("a", "count = 1", "lifecycle { create_before_destroy = 1 == 1 }") + triggeredBy(dataA+"[count.index]")},

	{ruleProvisioner, Error, removedCode(dataA, true, `provisioner "local-exec" { command = "echo bye" }`)},

	{ruleVersionUnusable, Error, call("m", "./m", `version = "1.0.0"`)},

	{ruleNotPassed, Error, call("m", "./aliased")},
	{ruleNotPassed, "", call("m", "./aliased", "providers = { random.west = random }") + provider},
	{ruleNotPassed, "", call("m", "./aliased", `providers = { "random.west" = "random" }`) + provider},
}

func namedCode(kind string, body ...string) string {
	return fmt.Sprintf("resource %q \"n\" {\n%s\n%s\n}\n", kind, strings.Join(body, "\n"), createFirst)
}

// otherCases need another provider, a newer engine, or more than one plan.
var otherCases = []blockCase{
	// Terraform 1.15 accepts the prefix "resource.", and 1.7 does not.
	{ruleMovedInvalid, "", call("m", "./m", "for_each = toset([\"a.b\"])") + movedCode("resource."+dataA, `module.m["a.b"].resource.`+dataA)},

	{ruleRemovedInvalid, Error, removedCode(dataA, false) + removedCode(dataA, true)},
	{ruleRemovedInvalid, "", removedCode(dataA, false) + removedCode(dataA, false) + removedCode(dataB, true)},

	{ruleMovedNowhere, Warning, call("m", "./m") + movedCode("module.old", "module.new")},
	{ruleMovedNowhere, Warning, dataCode("b") + movedCode(dataA, dataA+"[0]")},
	{ruleMovedNowhere, Warning, call("m", "./m") + movedCode(dataA, "module.m."+dataA) + movedCode(dataB, "module.n."+dataB)},
	{ruleMovedNowhere, Info, object + movedCode(dataA, dataB)},
	{ruleMovedNowhere, Info, dataCode("c") + movedCode(dataA, dataB) + movedCode("terraform_data.d", dataC)},
	{ruleMovedNowhere, Info, call("m", "./m") + movedCode("module.gone."+dataA, "module.gone."+dataB)},
	{ruleMovedNowhere, Warning, call("m", "./m") + movedCode(dataB, "module.m."+dataB)},
	{ruleMovedNowhere, Warning, call("m", "./m", "for_each = var.names") + movedCode(dataA, "module.m."+dataA)},
	{ruleMovedNowhere, Warning, dataCode("a", "count = 1") + movedCode(dataB, dataA+`["k"]`)},
	{ruleMovedNowhere, Info, dataCode("a", "for_each = { k = 1 }") + movedCode(dataA+"[0]", dataA+`["j"]`)},
	{ruleMovedNowhere, "", dataCode("a", `for_each = { "k \"1\"" = 1, "$${x}" = 2 }`) + movedCode(dataB, dataA+`["k \"1\""]`) + movedCode(dataC, dataA+`["$${x}"]`)},
	{ruleMovedNowhere, "", dataCode("a", "for_each = var.names") + movedCode(dataA+"[0]", dataA+`["j"]`)},
	{ruleMovedNowhere, "", dataCode("b", "for_each = var.names") + movedCode(dataA, dataB)},
	{ruleMovedNowhere, "", call("m", "a/b/c", `version = "1.0.0"`) + movedCode(dataA, "module.m."+dataB)},
	{ruleMovedNowhere, "", dataCode("a") + movedCode("module.old", "module.new") + movedCode("module.new."+dataA, dataA)},

	{ruleImportNowhere, "", call("m", "a/b/c", `version = "1.0.0"`) + importCode("module.m."+dataB)},
	{ruleImportNowhere, "", call("m", "./m", "for_each = var.names") + importCode("module.m[each.key]."+dataA)},

	{ruleComputed, Info, dataCode("a", "lifecycle { prevent_destroy = var.v }")},
	{ruleComputed, "", `resource "a_volume" "a" {` + "\nlifecycle { ignore_changes = [local[0].path] }\n}"},
	{ruleComputed, Info, removedCode(dataA, "var.v")},

	{ruleProvisioner, Warning, removedCode(dataA, false, farewell)},
	{ruleProvisioner, Warning, dataCode("a", farewell, createFirst)},
	{ruleProvisioner, "", removedCode(dataA, true, farewell) + dataCode("b", farewell)},
	{ruleProvisioner, "", dataCode("a", `provisioner "local-exec" { command = "echo hello" }`, createFirst)},

	{ruleVersionUnusable, Error, call("m", "github.com/acme/a?ref=v1", `version = "1.0.0"`)},
	{ruleVersionUnusable, "", call("m", "a/b/c", `version = "1.0.0"`)},

	{ruleTriggerID, Warning, dataCode("a", "input = var.v") + triggeredBy(dataA+".id")},
	{ruleTriggerID, Warning, dataCode("a", "count = 1", "input = var.v") + triggeredBy(dataA+"[count.index].id")},
	{ruleTriggerID, Info, `resource "aws_launch_template" "a" {}` + "\n" + triggeredBy("aws_launch_template.a.id")},
	{ruleTriggerID, "", dataCode("a", "input = var.v") + triggeredBy(dataA+", "+dataA+".output")},
	{ruleTriggerID, "", dataCode("a", "input = 1", "triggers_replace = var.v") + triggeredBy(dataA+".id")},
	{ruleTriggerID, "", `resource "aws_lambda_function" "a" {}` + "\n" + strings.Replace(triggeredBy("aws_lambda_function.a.id"), "terraform_data", "aws_lambda_permission", 1)},
	{ruleTriggerID, "", dataCode("a", "input = var.v") + triggeredBy(dataA+".id, "+dataA+".output")},
	{ruleTriggerID, "", object + triggeredBy("random_id.this.id")},

	{ruleIgnoreObject, Warning, dataCode("a", "input = { n = 1 }", `lifecycle { ignore_changes = [input["n"]] }`)},
	{ruleIgnoreObject, "", dataCode("a", "input = { n = 1 }", `lifecycle { ignore_changes = [input.n] }`)},
	{ruleIgnoreObject, "", dataCode("a", "input = tomap({ n = 1 })", `lifecycle { ignore_changes = [input["n"]] }`)},

	{ruleFixedName, Warning, namedCode("local_file", `filename = "${path.module}/${local.name}"`) + `locals { name = "a" }`},
	{ruleFixedName, Warning, namedCode("local_file", `filename = random_id.this.hex`) + object},
	{ruleFixedName, Info, namedCode("aws_security_group", `name = "web"`)},
	{ruleFixedName, Info, namedCode("aws_security_group", `name = "${var.env}-web"`, "tags = { env = var.env }")},
	{ruleFixedName, "", namedCode("aws_security_group", `name_prefix = "web"`, "name = null")},
	{ruleFixedName, "", namedCode("aws_security_group", `name = "web-${var.release}"`)},
	{ruleFixedName, "", namedCode("local_file", `filename = "a-${var.port}"`, "content = var.port")},
	{ruleFixedName, "", namedCode("local_file", `filename = filemd5("a")`)},
	{ruleFixedName, "", namedCode("local_file", `filename = random_id.s.hex`) + `resource "random_id" "s" { keepers = { a = var.v } }`},
	{ruleFixedName, "", namedCode("local_file", `filename = local.a`) + "locals {\na = local.b\nb = local.a\n}"},
	{ruleFixedName, "", namedCode("aws_instance", `key_name = "ops"`) + namedCode("aws_lambda_layer_version", `filename = "a.zip"`)},
	{ruleFixedName, "", `resource "local_file" "n" { filename = "a" }`},

	{ruleVolatile, Info, dataCode("a", "input = { at = timestamp() }")},
	{ruleVolatile, "", dataCode("a", "input = { at = timestamp() }", "lifecycle { ignore_changes = [input.at] }")},
	{ruleVolatile, "", dataCode("a", "input = uuid()", `lifecycle { ignore_changes = ["input"] }`)},
	{ruleVolatile, "", dataCode("a", "triggers_replace = timestamp()", farewell)},

	{ruleCountedList, Info, dataCode("a", "count = length(var.names)", "input = var.names[count.index]") +
		dataCode("b", "count = length(var.names)", "input = element(var.names, count.index)")},
	{ruleCountedList, "", dataCode("a", "count = length(var.names)", "input = count.index")},
	{ruleCountedList, "", dataCode("a", "count = length(var.names) > 0 ? 1 : 0", "input = var.names[count.index]")},
}

// reviewRoot reviews the code as a root module, and gives the findings in its own file.
func reviewRoot(t *testing.T, dir, code string) []Finding {
	t.Helper()
	blockModules.write(t, dir)
	r, err := Tree(t.Context(), files{"main.tf": someValue + code}.write(t, dir))
	if err != nil {
		t.Fatal(err)
	}
	return slices.DeleteFunc(r.Findings, func(f Finding) bool { return f.File != "main.tf" })
}

func TestRulesOnBlocks(t *testing.T) {
	for i, c := range slices.Concat(planCases, otherCases) {
		t.Run(fmt.Sprint(c.rule, i), func(t *testing.T) {
			got := reviewRoot(t, t.TempDir(), c.code)
			if c.level == "" && len(got) > 0 || c.level != "" && (len(got) != 1 || got[0].Rule != c.rule || got[0].Level != c.level || got[0].Lab == "") {
				t.Errorf("got %+v, want level %q, for:\n%s", got, c.level, c.code)
			}
			if got := reviewRoot(t, t.TempDir(), "# tflab:ignore-module "+c.rule+"\n"+c.code); len(got) > 0 {
				t.Errorf("a comment left %+v", got)
			}
		})
	}
}

func TestBlocksInJSON(t *testing.T) {
	r := files{"main.tf.json": `{
		"resource": {"terraform_data": {"a": {"input": "${var.v}"}, "b": {"lifecycle": {"replace_triggered_by": ["terraform_data.a.id"]}}}},
		"moved": [{"from": "terraform_data.x", "to": "terraform_data.y"}],
		"removed": [{"from": "terraform_data.a", "lifecycle": {"destroy": false},
			"provisioner": [{"local-exec": {"when": "destroy", "command": "true"}}]}]}`}.review(t, ".")
	expect(t, r, ruleTriggerID, "warning main.tf.json:2 "+dataB)
	expect(t, r, ruleMovedNowhere, "warning main.tf.json:3 terraform_data.x")
	expect(t, r, ruleRemovedDeclared, "error main.tf.json:4 "+dataA)
	expect(t, r, ruleProvisioner, "warning main.tf.json:5 "+dataA)
}

func TestNothingIsCertainWhereFilesAreMissedOrTwins(t *testing.T) {
	for name, all := range map[string]files{
		"a broken file":     {"main.tf": movedCode(dataA, dataB) + importCode(dataC) + backend, "b.tf": "{"},
		"blocks to copy":    {"main.tf": movedCode(dataA, dataB) + importCode(dataC)},
		"Terragrunt's unit": {"main.tf": dataCode("d") + movedCode(dataA, dataB) + importCode(dataC), "terragrunt.hcl": terragrunt("tfr:///a/b/c")},
		"twins":             {"main.tf": dataCode("a"), "main.tofu": removedCode(dataA, false) + movedCode(dataA, dataB)},
	} {
		for _, f := range all.review(t, ".").Findings {
			if f.Rule != "parse-error" {
				t.Errorf("%s: got %+v", name, f)
			}
		}
	}
}

func TestAnOverrideFileTurnsCreateBeforeDestroyOff(t *testing.T) {
	all := files{"main.tf": dataCode("a", farewell, createFirst), "a_override.tf": dataCode("a", "lifecycle {}")}
	expect(t, all.review(t, "."), ruleProvisioner, "warning main.tf:2 "+dataA)
	all["override.tf"] = dataCode("a", "lifecycle { create_before_destroy = false }")
	expect(t, all.review(t, "."), ruleProvisioner)
}

func TestAKeyThatIsNoNameGetsAdviceThatParses(t *testing.T) {
	code := dataCode("a", `input = { "a.io/b" = 1 }`, `lifecycle { ignore_changes = [input["a.io/b"]] }`)
	expectText(t, reviewRoot(t, t.TempDir(), code), "with tomap()")
}

func TestAChildModulesOldMove(t *testing.T) {
	all := files{"main.tf": call("m", "./m"), "m/main.tf": movedCode(dataA, dataB)}
	expect(t, all.review(t, "."), ruleMovedNowhere, "info m/main.tf:1 "+dataA)
	all["main.tf"] += dataCode("b") + movedCode("module.m."+dataB, dataB)
	expect(t, all.review(t, "."), ruleMovedNowhere)
}

func TestAMisspeltTargetGetsAFixOnlyIfItIsPlain(t *testing.T) {
	typo := movedCode(dataA, "terraform_data.databse")
	for code, want := range map[string]bool{
		typo + dataCode("database"):                                               true,
		typo + dataCode("cache"):                                                  false,
		typo + dataCode("database") + dataCode("databases"):                       false,
		typo + dataCode("database") + movedCode(dataB, "terraform_data.database"): false,
		movedCode(dataA, "terraform_data.web_1") + dataCode("web_2"):              false,
	} {
		if got := reviewRoot(t, t.TempDir(), code); len(got) != 1 || (got[0].Fix != "") != want {
			t.Errorf("got %+v for:\n%s", got, code)
		}
	}
}
