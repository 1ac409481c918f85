package review

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tflab/runner/engine"
	"tflab/runner/enginetest"
)

// A project is a folder in which the engine under test runs.
type project struct {
	t      *testing.T
	dir    string
	runner *engine.Runner
}

func newProject(t *testing.T) *project {
	t.Parallel()
	runner, err := enginetest.Engine(t).Start(nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { runner.Close() })
	return &project{t, t.TempDir(), runner}
}

func (p *project) code(src string) {
	files{"main.tf": src}.write(p.t, p.dir)
	p.run(0, "init")
}

func (p *project) run(wantCode int, args ...string) string {
	p.t.Helper()
	var out, stderr bytes.Buffer
	code, err := p.runner.Exec(p.t.Context(), engine.Command{Dir: p.dir, Args: args, Stdout: &out, Stderr: &stderr, Scratch: true})
	if err != nil || code != wantCode {
		p.t.Fatalf("%v: exit %d, %v\n%s%s", args, code, err, &out, &stderr)
	}
	return out.String()
}

func (p *project) plan(wantCode int, args ...string) string {
	p.t.Helper()
	p.run(wantCode, append([]string{"plan", "-out=tfplan"}, args...)...)
	return p.run(0, "show", "-json", "tfplan")
}

func reviewPlan(t *testing.T, plan string, allow ...string) *PlanReport {
	t.Helper()
	report, err := Plan(strings.NewReader(plan), allow)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// expectChanges wants exactly these changes, each "ACTION ADDRESS" with words from its message.
func expectChanges(t *testing.T, r *PlanReport, want map[string]string) {
	t.Helper()
	if len(r.Changes) != len(want) {
		t.Errorf("got %d changes, want %d", len(r.Changes), len(want))
	}
	for _, c := range r.Changes {
		if words, ok := want[fmt.Sprint(c.Action, " ", c.Address)]; !ok || !strings.Contains(c.Order+" "+c.Message, words) {
			t.Errorf("got %+v, want %q", c, words)
		}
		found := slices.ContainsFunc(r.Findings, func(f Finding) bool {
			return f.Address == c.Address && f.Rule == "plan-"+string(c.Action) && f.Lab != ""
		})
		if found != (c.Action == Delete || c.Action == Replace) {
			t.Errorf("%+v: is a finding: %v", c, found)
		}
	}
}

func TestRealPlanWithEveryAction(t *testing.T) {
	p := newProject(t)
	files{"app/main.tf": `resource "terraform_data" "inner" {}`}.write(t, p.dir)
	stack := func(release int, keys string) string {
		return fmt.Sprintf(`
resource "terraform_data" "gap" { triggers_replace = sensitive({ s3cret = "s3cret%[1]d" }) }
resource "terraform_data" "overlap" {
  triggers_replace = %[1]d
  lifecycle { create_before_destroy = true }
}
resource "terraform_data" "template" { input = %[1]d }
resource "terraform_data" "worker" {
  lifecycle { replace_triggered_by = [terraform_data.template] }
}
resource "terraform_data" "asked" {}
resource "terraform_data" "tainted" {}
resource "terraform_data" "list" { count = 3 - %[1]d }
resource "terraform_data" "keyed" { for_each = toset([%[2]s]) }
`, release, keys)
	}
	p.code(stack(1, `"kept", "a\"b\\ $${é}\n"`) + call("app", "./app", `for_each = toset(["eu"])`) + `
resource "terraform_data" "handed" {}
resource "terraform_data" "old" {}
resource "terraform_data" "old_too" {}
resource "random_pet" "before" {}`)
	p.run(0, "apply", "-auto-approve")
	p.run(0, "taint", "terraform_data.tainted")
	p.code(stack(2, `"kept"`) + `
removed {
  from = terraform_data.handed
  lifecycle { destroy = false }
}
resource "terraform_data" "new" {}
moved {
  from = terraform_data.old
  to   = terraform_data.new
}
resource "terraform_data" "new_too" { triggers_replace = 1 }
moved {
  from = terraform_data.old_too
  to   = terraform_data.new_too
}
resource "random_id" "found" { byte_length = 3 }
import {
  to = random_id.found
  id = "s3cr"
}
resource "random_pet" "after" {}`)
	plan := p.plan(0, "-replace=terraform_data.asked")

	r := reviewPlan(t, plan)
	expectChanges(t, r, map[string]string{
		"forget terraform_data.handed":                  "goes on existing",
		"delete random_pet.before":                      "If random_pet.after is its new address",
		"delete terraform_data.list[1]":                 "count no longer",
		`delete terraform_data.keyed["a\"b\\ $${é}\n"]`: "left for_each",
		`delete module.app["eu"].terraform_data.inner`:  "the code no longer declares it",
		"replace terraform_data.gap":                    "delete-then-create Replaced, because triggers_replace can't",
		"replace terraform_data.overlap":                "create-then-delete Replaced, because triggers_replace can't",
		"replace terraform_data.worker":                 "replace_triggered_by",
		"replace terraform_data.asked":                  "-replace",
		"replace terraform_data.tainted":                "tainted",
		"move terraform_data.new":                       "from terraform_data.old.",
		"move terraform_data.new_too":                   "from terraform_data.old_too.",
		"replace terraform_data.new_too":                "deleted first",
		"import random_id.found":                        "enters state",
	})
	if r.Passed() || r.Creates != 1 || r.Updates != 1 || !strings.Contains(plan, "s3cret") || strings.Contains(fmt.Sprint(r), "s3cr") {
		t.Errorf("got %+v", r)
	}

	// Each address, as it was printed, allows its own finding.
	var all []string
	for _, f := range r.Findings {
		all = append(all, f.Address)
	}
	if r := reviewPlan(t, plan, all...); len(r.Findings)+len(r.Notes) > 0 {
		t.Errorf("with everything allowed: %+v", r.Report)
	}
}

func TestRealPlanWithADeposedObject(t *testing.T) {
	p := newProject(t)
	const server = `resource "local_file" "server" {
  filename = %q
  content  = "up"
  lifecycle { create_before_destroy = true }
}
resource "terraform_data" "check" {
  triggers_replace = local_file.server.filename
  lifecycle {
    precondition {
      condition     = local_file.server.id == "" || local_file.server.filename == "v1"
      error_message = "The new server is down."
    }
  }
}`
	p.code(fmt.Sprintf(server, "v1"))
	p.run(0, "apply", "-auto-approve")
	p.code(fmt.Sprintf(server, "v2"))
	p.run(1, "apply", "-auto-approve")
	p.code(strings.Replace(fmt.Sprintf(server, "v2"), `== "v1"`, `!= ""`, 1))
	r := reviewPlan(t, p.plan(0, "-target=local_file.server"))
	expectChanges(t, r, map[string]string{"delete local_file.server": "deposed object"})
	if len(r.Changes) != 1 || r.Changes[0].Deposed == "" {
		t.Errorf("got %+v", r.Changes)
	}
}

func TestRealErroredPlanAndTheWrongFiles(t *testing.T) {
	p := newProject(t)
	const guarded = "resource \"terraform_data\" \"db\" {\n triggers_replace = %d\n lifecycle { prevent_destroy = true }\n}"
	p.code(fmt.Sprintf(guarded, 1))
	noState := p.run(0, "show", "-json")
	p.run(0, "apply", "-auto-approve")
	if r := reviewPlan(t, p.plan(0)); len(r.Findings)+len(r.Changes)+len(r.Notes) > 0 {
		t.Errorf("an empty plan gave %+v", r)
	}
	read := func(name string) string {
		content, err := os.ReadFile(filepath.Join(p.dir, name))
		if err != nil {
			t.Fatal(err)
		}
		return string(content)
	}
	for want, input := range map[string]string{
		"a binary plan": read("tfplan"), "a state file": read("terraform.tfstate"), "given no plan file": p.run(0, "show", "-json"),
		"streams": p.run(0, "plan", "-json"), "not a JSON object": p.run(0, "show", "tfplan"), "not a plan": noState,
	} {
		_, err := Plan(strings.NewReader(input), nil)
		expectText(t, err, want)
		expectText(t, err, "terraform show -json tfplan")
	}

	p.code(fmt.Sprintf(guarded, 2))
	r := reviewPlan(t, p.plan(1), "terraform_data.db")
	if r.Passed() || len(r.Findings) != 1 || r.Findings[0].Rule != "plan-errored" {
		t.Errorf("an errored plan gave %+v", r)
	}
}
