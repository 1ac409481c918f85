package tutor_test

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tflab/content"
	"tflab/labs/outcome"
	"tflab/labs/tutor"
)

const (
	handOverRest = `resource "random_id" "batch" {
  byte_length = 4
}
resource "local_file" "index" {
  filename = "out/index.txt"
  content  = "Index of batch ${random_id.batch.hex}\n"
}
`
	handOverBlock = `removed {
  from = local_file.report
  lifecycle {
    destroy = false
  }
}
`
)

func TestARightAnswerPassesInAnyForm(t *testing.T) {
	t.Parallel()
	l := begin(t, content.Course(), "removed-hand-over")
	l.write("main.tf", handOverRest+handOverBlock)
	l.tf("apply", "-auto-approve")
	for form, files := range map[string]map[string]string{
		"in another file": {"main.tf": handOverRest, "hand over é.tf": handOverBlock},
		"reformatted and commented": {"main.tf": "# resource \"local_file\" \"report\" {}\n// \xcf\xf0\xe8\xe2\xe5\xf2 “quoted”\n" + handOverRest +
			"/* backend \"s3\" {}\n count = 100000\n*/\nremoved{\n\tlifecycle { destroy=false } # kept\n\n\tfrom=local_file.report\n}"},
		"with CRLF and a BOM": {"main.tf": "\uFEFF" + strings.ReplaceAll(handOverRest+handOverBlock, "\n", "\r\n")},
		"as JSON":             {"main.tf": handOverRest, "removed.tf.json": `{"removed": [{"from": "local_file.report", "lifecycle": {"destroy": false}}]}`},
		"beside editors' files": {
			"main.tf": handOverRest + handOverBlock, ".main.tf.swp": "\x00", "main.tf~": "{", "#main.tf#": "{", "main.tf.bak": handOverRest, "._main.tf": "\x00",
		},
	} {
		t.Run(form, func(t *testing.T) {
			l := l.in(t)
			for name, text := range files {
				l.write(name, text)
				defer l.remove(name)
			}
			if v := l.check(); !v.Passed || len(v.Notes) > 0 {
				t.Errorf("should pass, with no note: %+v", v.Checks)
			}
		})
	}
}

func TestAProbeThatAppliesLeavesTheWorkspaceAlone(t *testing.T) {
	t.Parallel()
	l := begin(t, content.Course(), "lifecycle-name-clash")
	starter := l.read("main.tf")
	name := func(expression string) {
		l.write("main.tf", strings.Replace(starter, `"out/server.txt"`, expression, 1))
	}
	refused := func(when string) {
		t.Helper()
		if v := l.check(); v.Passed || !strings.Contains(fmt.Sprint(v.With(outcome.Fail)), "outside the copy") {
			t.Errorf("with an absolute path %s: %+v", when, v.Checks)
		}
	}
	name(`"out/server-${var.release}.txt"`)
	v, err := l.Check(t.Context(), l.lab, tutor.CheckOptions{OnSave: true})
	if l.must(err); !v.Deferred {
		t.Errorf("a save should apply nothing: %+v", v.Checks)
	}
	l.tf("apply", "-auto-approve")
	l.passes()

	name(`"` + filepath.ToSlash(l.dir) + `/out/abs-${var.release}.txt"`)
	refused("in the code")
	l.tf("apply", "-auto-approve")
	name(`"out/server-${var.release}.txt"`)
	refused("in the state")
}

func TestAbsolutePathsAreGradedWhereTheyLie(t *testing.T) {
	t.Parallel()
	l := begin(t, tinyCourse, "file")
	starter, outside := l.read("main.tf"), filepath.Join(t.TempDir(), "page.txt")
	l.write("main.tf", strings.Replace(starter, `"out/page.txt"`, `abspath("out/page.txt")`, 1))
	l.remove("terraform.tfstate") // so that the apply doesn't race to delete the same file
	l.solve().passes()

	// A file outside the workspace is in no cache key.
	l.write("main.tf", strings.Replace(starter, "out/page.txt", filepath.ToSlash(outside), 1))
	l.tf("apply", "-auto-approve")
	l.write("out/page.txt", "done")
	l.passes()
	l.must(os.Remove(outside))
	if l.check().Passed {
		t.Error("a stale pass was kept")
	}
}

// awaitText closes seen once its text has been written.
type awaitText struct {
	text string
	all  strings.Builder
	seen chan struct{}
}

func (w *awaitText) Write(p []byte) (int, error) {
	had := strings.Contains(w.all.String(), w.text)
	if w.all.Write(p); !had && strings.Contains(w.all.String(), w.text) {
		close(w.seen)
	}
	return len(p), nil
}

func TestCheckWorksWhileAnApplyWaitsAtItsPrompt(t *testing.T) {
	t.Parallel()
	for _, lab := range []string{"note", "blank"} {
		t.Run(lab, func(t *testing.T) {
			t.Parallel()
			l := begin(t, tinyCourse, lab)
			l.write("terraform.tfvars", `text = "done"`)
			in, typed, err := os.Pipe()
			l.must(err)
			defer in.Close()
			defer typed.Close()
			prompt, ended := &awaitText{text: "Enter a value", seen: make(chan struct{})}, make(chan error, 1)
			go func() {
				_, _, err := l.Exec(t.Context(), lab, tutor.Command{Args: []string{"apply"}, Stdin: in, Stdout: prompt})
				ended <- err
			}()
			select {
			case <-prompt.seen:
			case err := <-ended:
				t.Fatalf("the apply never asked: %v", err)
			}

			other := reopen(t, l.opts, lab)
			if v := other.check(); v.Passed || v.Checks[0].Status != outcome.Pass || len(v.Plan.Changes) != 1 || len(other.Notices()) > 0 {
				t.Errorf("beside the prompt: %+v", v)
			}
			l.says(other.Reset(t.Context(), lab, false), "another run is changing this workspace")
			_, _ = io.WriteString(typed, "yes\n")
			l.must(<-ended)
			other.passes()
		})
	}
}

func TestApplyCarriesOutOnlyThePlanThatWasShown(t *testing.T) {
	t.Parallel()
	l := begin(t, tinyCourse, "note")
	plan, err := l.Plan(t.Context(), l.lab)
	l.must(err)
	l.write("terraform.tfvars", `text = "done"`)
	before := l.picture()
	_, err = l.Apply(t.Context(), plan)
	l.says(err, tutor.ErrStalePlan.Error())
	l.holds(before, "after a stale plan")

	plan, err = l.Plan(t.Context(), l.lab)
	l.must(err)
	_, err = l.Apply(t.Context(), plan)
	l.must(err)
	l.passes()
	l.undo()
	l.holds(before, "after undoing an apply")
}

func TestASlowGradeDoesNotReplaceANewerOne(t *testing.T) {
	t.Parallel()
	l := begin(t, tinyCourse, "note").solve()
	l.write("out/litter.txt", "")
	overtaken := false
	old, err := l.Check(t.Context(), l.lab, tutor.CheckOptions{Partial: func(*outcome.Verdict) {
		if !overtaken {
			overtaken = true
			l.remove("out")
			reopen(t, l.opts, l.lab).passes()
		}
	}})
	l.must(err)
	record, err := l.Progress()
	if l.must(err); old.Passed || len(record.Labs[l.lab].Failing) > 0 {
		t.Errorf("the old grade passed: %v; progress has %+v", old.Passed, record.Labs[l.lab])
	}
	l.passes()
}

func TestEngineOutputCannotSteerTheTerminal(t *testing.T) {
	t.Parallel()
	l := begin(t, tinyCourse, "note")
	const escapes = `\u001b]0;title\u0007\u001b[2J\u009b2J\r\u202e`
	l.write("terraform.tfvars", `text = "x`+escapes+`"`)
	l.write("shout.tf", `output "text" { value = var.text }`)
	said := l.tf("apply", "-auto-approve") + l.tf("output", "-raw", "text")
	l.write("shout.tf", "output \"text\" { # \x1b[2J\n value = 1\n precondition {\n condition = var.text == \"\"\n error_message = \"loud"+escapes+"\"\n}\n}")
	_, out, err := l.try("plan")
	l.must(err)
	verdict, err := json.Marshal(l.check())
	l.must(err)
	l.says(string(verdict), "loud", "It says x")
	for _, bad := range []string{"\x1b", "\a", "\r", "\u009b", "\u202e"} {
		spelt, _ := json.Marshal(bad)
		if strings.Contains(said+out, bad) || strings.Contains(strings.ReplaceAll(string(verdict), `\\`, ""), strings.Trim(string(spelt), `"`)) {
			t.Errorf("%q got through:\n%q\n%q\n%s", bad, said, out, verdict)
		}
	}
}
