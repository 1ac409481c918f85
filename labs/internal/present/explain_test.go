package present_test

import (
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/go-version"
	"github.com/rogpeppe/go-internal/txtar"

	"tflab/content"
	"tflab/internal/problem"
	"tflab/internal/testscope"
	"tflab/labs/internal/facts"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/labtest"
	"tflab/labs/internal/present"
	"tflab/labs/internal/script"
	"tflab/runner/engine"
)

// A mistake is one entry of an archive in testdata/mistakes, whose name is "KIND" or "KIND CAUSE".
// Its text is main.tf, with these comments among it:
//
//	#: run init, plan     the commands; validate by default
//	#: on tofu            only these engines, or with "except", all but these
//	#: says TEXT          words that the explanation must have
//	#: file NAME          what follows is another file
//	#: then               the files so far are applied, and what follows changes them
type mistake struct {
	name       string
	kind       problem.Kind
	cause      facts.Cause
	applied    filetree.Tree
	files      filetree.Tree
	commands   []string
	on, except []string
	says       string
}

func readMistakes(t *testing.T) []mistake {
	t.Helper()
	archives, err := filepath.Glob("testdata/mistakes/*.txtar")
	labtest.Must(t, err)
	var all []mistake
	for _, name := range archives {
		archive, err := txtar.ParseFile(name)
		labtest.Must(t, err)
		for _, entry := range archive.Files {
			all = append(all, readMistake(t, entry))
		}
	}
	return all
}

func readMistake(t *testing.T, entry txtar.File) mistake {
	kind, cause, _ := strings.Cut(entry.Name, " ")
	m := mistake{
		name: entry.Name, kind: problem.Kind(kind), cause: facts.Cause(cause), commands: []string{"validate"},
		files: filetree.Tree{"main.tf": filetree.Text(""), "m/main.tf": filetree.Text("")},
	}
	file := "main.tf"
	for line := range strings.Lines(string(entry.Data)) {
		directive, isDirective := strings.CutPrefix(strings.TrimSpace(line), "#: ")
		if !isDirective {
			m.files[file] = filetree.Text(string(m.files[file].Data) + line)
			continue
		}
		switch word, rest, _ := strings.Cut(directive, " "); word {
		case "run":
			m.commands = strings.Split(rest, ", ")
		case "on":
			m.on = strings.Split(rest, ", ")
		case "except":
			m.except = strings.Split(rest, ", ")
		case "says":
			m.says = rest
		case "file":
			file, m.files[rest] = rest, filetree.Text("")
		case "then":
			m.applied = maps.Clone(m.files)
			file, m.files["main.tf"] = "main.tf", filetree.Text("")
		default:
			t.Fatalf("%s: unknown directive %q", entry.Name, directive)
		}
	}
	return m
}

func (m mistake) isMadeOn(e *engine.Engine) bool {
	release := e.Version.Segments()
	inUse := func(name string) bool {
		return name == string(e.Name) || name == fmt.Sprintf("%s %d.%d", e.Name, release[0], release[1])
	}
	return (m.on == nil || slices.ContainsFunc(m.on, inUse)) && !slices.ContainsFunc(m.except, inUse)
}

// make gives the problems of the first command that fails, or else of the last.
func (m mistake) make(t *testing.T, stage script.Stage) []facts.Problem {
	sandbox, err := stage.Open(m.files)
	labtest.Must(t, err)
	run := func(command string) *facts.Run {
		run, err := sandbox.Run(t.Context(), facts.DefaultRoot, strings.Fields(command)...)
		labtest.Must(t, err)
		return run
	}
	if m.applied != nil {
		labtest.Must(t, sandbox.Put(m.applied))
		if strings.Contains(string(m.applied["main.tf"].Data), "source") {
			run("get")
		}
		if applied := run("apply"); !applied.OK() {
			t.Fatal(applied.Output)
		}
		files := maps.Clone(sandbox.Files())
		maps.Copy(files, m.files)
		labtest.Must(t, sandbox.Put(files))
	}
	var problems []facts.Problem
	for _, command := range m.commands {
		problems = run(command).Problems()
		if slices.ContainsFunc(problems, func(p facts.Problem) bool { return p.Error }) {
			break
		}
	}
	return problems
}

var someEngine = &engine.Engine{Name: engine.Terraform, Version: version.Must(version.NewVersion("1.15.5"))}

var needNone = []problem.Kind{
	problem.InvalidVariableValue, // its detail is the variable's own error_message
	problem.InitPreamble,         // the real errors follow it
	problem.Targeting,            // it only repeats what was asked for
}

var placeholder = regexp.MustCompile("TERRAFORM|ENGINE|SUBJECT|NAME|COMMAND|PROVIDERS|``")

// Each mistake is made on the real engine, so an explanation can't drift from the message that it is for.
func TestEachKnownMistakeIsExplained(t *testing.T) {
	stage := labtest.Stage(t, content.Course(), "modules-capstone")
	e := stage.Runner.Engine
	for i, m := range readMistakes(t) {
		if sampled := i%4 == 0; !m.isMadeOn(e) || !sampled && !testscope.Exhaustive() {
			continue
		}
		t.Run(m.name, func(t *testing.T) {
			t.Parallel()
			found := false
			for _, p := range m.make(t, stage) {
				meaning := present.Problem(e, p).Meaning
				t.Logf("%s [%s %s] line %d: %s", p.Summary, p.Kind, p.Cause, p.Line, meaning)
				if meaning == "" && !slices.Contains(needNone, p.Kind) || placeholder.MatchString(meaning) {
					t.Errorf("%q (%s) is explained as %q", p.Summary, p.Detail, meaning)
				}
				found = found || p.Kind == m.kind && p.Cause == m.cause && strings.Contains(meaning, m.says)
			}
			if !found {
				t.Errorf("no problem is %q and says %q, for:\n%s", m.name, m.says, m.files["main.tf"].Data)
			}
		})
	}
}

func TestEveryKindIsExplained(t *testing.T) {
	for _, kind := range problem.Kinds() {
		meaning := present.Problem(someEngine, facts.Problem{Diagnostic: engine.Diagnostic{Kind: kind}}).Meaning
		if (meaning == "") != slices.Contains(needNone, kind) || placeholder.MatchString(meaning) {
			t.Errorf("with no cause known, %s is explained as %q", kind, meaning)
		}
	}
}

func TestEveryExplainedCauseHasAMistake(t *testing.T) {
	// No verified release lacks the removed block.
	made := []string{"unsupported-block in-removed"}
	for _, m := range readMistakes(t) {
		made = append(made, m.name)
	}
	for _, name := range present.ExplainedCauses() {
		if !slices.Contains(made, name) {
			t.Errorf("testdata/mistakes has no %q", name)
		}
	}
}

func TestALineKeepsADetailThatTheMeaningNeeds(t *testing.T) {
	for kind, kept := range map[problem.Kind]bool{problem.ConditionFailed: true, problem.PreventDestroy: false} {
		p := facts.Problem{Diagnostic: engine.Diagnostic{Kind: kind, Summary: "Failed", Detail: "Too few replicas."}}
		if line := present.Line(present.Problem(someEngine, p)); strings.Contains(line, p.Detail) != kept {
			t.Errorf("%s: got %q", kind, line)
		}
	}
}
