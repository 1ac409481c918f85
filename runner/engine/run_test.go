package engine_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"tflab/runner/engine"
	"tflab/runner/enginetest"
)

// folder is a linked working directory.
type folder struct {
	*engine.Runner
	*engine.Scratch
	t   *testing.T
	dir string
}

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func newFolder(t *testing.T, modules fs.FS) folder {
	t.Parallel()
	f := folder{Runner: must(enginetest.Engine(t).Start(modules))(t), t: t, dir: t.TempDir()}
	t.Cleanup(func() { f.Close() })
	f.write(engine.LockFile, string(f.Lock(nil, true)))
	if err := f.Link(f.dir, nil); err != nil {
		t.Fatal(err)
	}
	f.Scratch = must(f.Runner.Scratch(f.dir))(t)
	return f
}

func (f folder) write(name, text string) {
	if err := os.WriteFile(filepath.Join(f.dir, name), []byte(text), 0o644); err != nil {
		f.t.Fatal(err)
	}
}

func (f folder) run(args ...string) *engine.Result {
	return must(f.Capture(f.t.Context(), engine.Command{Dir: f.dir, Args: args}))(f.t)
}

func (f folder) state() *engine.State {
	return must(engine.ParseState(must(os.ReadFile(filepath.Join(f.dir, engine.StateFile)))(f.t)))(f.t)
}

func equal[T any](t *testing.T, got []T, describe func(T) string, want ...string) {
	t.Helper()
	var lines []string
	for _, item := range got {
		lines = append(lines, strings.Join(strings.Fields(describe(item)), " "))
	}
	if !slices.Equal(lines, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(lines, "\n"), strings.Join(want, "\n"))
	}
}

const before = `
resource "terraform_data" "deleted" { count = 1 }
resource "terraform_data" "forgotten" { for_each = toset(["a \"b\""]) }
resource "terraform_data" "old" {}
resource "terraform_data" "replaced" { triggers_replace = 1 }
resource "terraform_data" "updated" { input = { sizes = [1, 2] } }
output "answer" { value = 42 }
`

const after = `
resource "terraform_data" "created" {}
resource "terraform_data" "new" {}
resource "terraform_data" "updated" { input = "x" }
resource "terraform_data" "replaced" {
  triggers_replace = 2
  lifecycle { create_before_destroy = true }
}
moved {
  from = terraform_data.old
  to   = terraform_data.new
}
removed {
  from = terraform_data.forgotten
  lifecycle { destroy = false }
}
resource "random_id" "imported" { byte_length = 1 }
import {
  to = random_id.imported
  id = "AQ"
}
`

func TestStateAndPlansAreReadAsTheEngineWroteThem(t *testing.T) {
	f, ctx := newFolder(t, nil), t.Context()
	f.write("main.tf", before)
	must(f.Apply(ctx, engine.Options{}))(t)
	state := f.state()
	equal(t, state.Objects, func(o engine.Object) string { return o.Address }, strings.Split(strings.TrimSpace(f.run("state", "list").Output), "\n")...)
	updated, _ := state.Find("terraform_data.updated")
	if _, found := state.Find("terraform_data.deleted"); found || updated.Attributes.Get("input.sizes.1") != 2.0 ||
		updated.Attributes.Get("input.sizes.2") != nil || state.Outputs["answer"] != 42.0 {
		t.Errorf("state: %+v", state)
	}

	f.write("main.tf", after)
	plan := must(f.Plan(ctx, engine.Options{}))(t)
	describe := func(c engine.Change) string { return fmt.Sprint(c.Action, " ", c.Address, " ", c.MovedFrom) }
	want := []string{
		"import random_id.imported", "create terraform_data.created", "delete terraform_data.deleted[0]", `forget terraform_data.forgotten["a \"b\""]`,
		"move terraform_data.new terraform_data.old", "replace terraform_data.replaced", "update terraform_data.updated",
	}
	equal(t, plan.Changes, describe, want...)
	reason := plan.Changes[5].Reason

	// The saved plan tells the same story as the stream.
	if err := f.ReadValues(ctx, plan); err != nil {
		t.Fatal(err)
	}
	equal(t, plan.Changes, describe, want...)
	if c := plan.Changes[5]; c.Reason != reason || reason != "replace_because_cannot_update" || !c.Values.CreateFirst || c.Values.Before["triggers_replace"] != 1.0 {
		t.Errorf("the replacement: %+v, %+v; the stream's reason was %q", c, c.Values, reason)
	}

	applied := must(f.ApplySaved(ctx, plan))(t)
	events := slices.DeleteFunc(applied.Events, func(e engine.Event) bool { return e.Address != "terraform_data.replaced" || e.At.IsZero() })
	equal(t, events, func(e engine.Event) string { return fmt.Sprint(e.Action, " ", e.Phase) }, "create started", "create completed", "delete started", "delete completed")
	if !strings.HasPrefix(applied.Summary, "Apply complete!") {
		t.Errorf("summary: %q", applied.Summary)
	}
}

func TestAFailedReplacementLeavesTaintedAndDeposedObjects(t *testing.T) {
	f := newFolder(t, nil)
	f.write("main.tf", `resource "terraform_data" "a" {}`)
	must(f.Apply(t.Context(), engine.Options{}))(t)
	f.write("main.tf", `resource "terraform_data" "a" {
  lifecycle { create_before_destroy = true }
  provisioner "local-exec" { command = "exit 1" }
}`)
	applied := must(f.Apply(t.Context(), engine.Options{Replace: []string{"terraform_data.a"}}))(t)
	state := f.state()
	current, _ := state.Find("terraform_data.a")
	if applied.OK() || applied.Events[len(applied.Events)-1].Phase != engine.Failed || len(state.Objects) != 2 || !current.Tainted || current.Deposed {
		t.Errorf("%+v\n%+v", applied, state)
	}
}

func TestDiagnosticsReadTheSameFromTextAndFromJSON(t *testing.T) {
	f := newFolder(t, nil)
	f.write("main.tf", "\r\nresource \"terraform_data\" \"a\" {\r\n  inptu = 1\r\n}\r\n")
	describe := func(d engine.Diagnostic) string {
		return fmt.Sprintf("%s|%s:%d|%s| %s|%s", d.Summary, d.File, d.Line, d.Context, d.Code, d.Detail)
	}
	for _, result := range []*engine.Result{must(f.Plan(t.Context(), engine.Options{}))(t), f.run("validate"), f.run("validate", "-no-color")} {
		equal(t, result.Errors(), describe,
			`Unsupported argument|main.tf:3|resource "terraform_data" "a"| inptu = 1|An argument named "inptu" is not expected here. Did you mean "input"?`)
	}
}

func TestModulesArePublishedByVersion(t *testing.T) {
	modules := fstest.MapFS{}
	for _, v := range []string{"1.0.0", "1.2.0", "2.0.0"} {
		modules["acme/app/local/"+v+"/main.tf"] = &fstest.MapFile{Data: fmt.Appendf(nil, `resource "terraform_data" "v" { input = %q }`, v), Mode: 0o444}
	}
	f := newFolder(t, modules)
	call := func(name, version string) *engine.Result {
		f.write("main.tf", fmt.Sprintf("module \"m\" {\n  source = \"%s/acme/%s/local\"\n  version = %q\n}", engine.ModuleHost, name, version))
		return f.run("get")
	}
	for _, refused := range []*engine.Result{call("app", "~> 3.0"), call("other", "1.0.0")} {
		if refused.OK() || len(refused.Errors()) != 1 {
			t.Errorf("should fail once:\n%s", refused.Output)
		}
	}
	got := call("app", "~> 1.0")
	must(f.Apply(t.Context(), engine.Options{}))(t)
	if o, _ := f.state().Find("module.m.terraform_data.v"); o.Attributes["input"] != "1.2.0" {
		t.Errorf("%+v after:\n%s", o, got.Output)
	}
}

func TestSweepRemovesOnlyAnAbandonedFolderOfARunner(t *testing.T) {
	runner := must((&engine.Engine{}).Start(nil))(t)
	defer runner.Close()
	abandoned, foreign := filepath.Join(t.TempDir(), "tflab-1"), filepath.Join(t.TempDir(), "tflab-notes")
	if err := errors.Join(os.CopyFS(abandoned, os.DirFS(runner.TempDir())), os.Mkdir(foreign, 0o755)); err != nil {
		t.Fatal(err)
	}
	for dir, want := range map[string]string{runner.TempDir(): "false true", abandoned: "true false", foreign: "true true"} {
		done := engine.Sweep(dir)
		if _, err := os.Stat(dir); fmt.Sprint(done, err == nil) != want {
			t.Errorf("%s: done %v, %v", dir, done, err)
		}
	}
}

func TestAnUnreadableStateIsNamed(t *testing.T) {
	for text, want := range map[string]error{
		"": engine.ErrStateEmpty, " \n": engine.ErrStateEmpty, `{"version": 4, "resou`: engine.ErrStateDamaged,
		"{}": engine.ErrStateDamaged, `{"version": 3}`: engine.ErrStateDamaged, `{"version": 4}`: nil,
	} {
		if _, err := engine.ParseState([]byte(text)); !errors.Is(err, want) {
			t.Errorf("%q: got %v, want %v", text, err, want)
		}
	}
}

func TestParseOptions(t *testing.T) {
	got, ok := engine.ParseOptions(strings.Fields("-var a=1 -var=b=2 -replace=x.y -refresh=false -auto-approve"))
	if !ok || !reflect.DeepEqual(got, engine.Options{Vars: []string{"a=1", "b=2"}, Replace: []string{"x.y"}, NoRefresh: true}) {
		t.Errorf("%+v, %v", got, ok)
	}
	for _, args := range []string{"-var", "-out=plan", "saved.tfplan"} {
		if _, ok := engine.ParseOptions([]string{args}); ok {
			t.Errorf("Options can't hold %s", args)
		}
	}
}
