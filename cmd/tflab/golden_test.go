package main

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"github.com/kballard/go-shellquote"
	"github.com/rogpeppe/go-internal/txtar"

	"tflab/internal/suggest"
	"tflab/runner/engine"
	"tflab/runner/enginetest"
)

var updateGolden = flag.Bool("golden.update", false, "rewrite the transcripts in testdata/golden")

// TestGolden pins the plain output and the JSON. Each archive holds a transcript, and the files that it copies.
// A line that starts with "» " is a command: tflab's arguments, `put FILE LAB/PATH`, or `env NAME=VALUE`.
func TestGolden(t *testing.T) {
	e := enginetest.Engine(t)
	if e.Name != engine.Terraform || !strings.HasPrefix(e.Version.String(), "1.15.") {
		t.Skip("the transcripts quote Terraform 1.15")
	}
	archives, _ := filepath.Glob(filepath.Join("testdata", "golden", "*.txtar"))
	if len(archives) == 0 {
		t.Fatal("there are no transcripts")
	}
	for _, path := range archives {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) {
			t.Parallel()
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			want, got := string(archive.Comment), replay(t, e, archive)
			if *updateGolden {
				archive.Comment = []byte(got)
				err = os.WriteFile(path, txtar.Format(archive), 0o644)
			} else if got != want {
				t.Error(udiff.Unified("want", "got", want, got))
			}
			if err != nil {
				t.Fatal(err)
			}
		})
	}
}

func replay(t *testing.T, e *engine.Engine, archive *txtar.Archive) string {
	home := enginetest.Home(t)
	env := append(os.Environ(), "TFLAB_HOME="+home, "TFLAB_SOURCE=conda-forge", "TFLAB_ENGINE=terraform@"+e.Version.String())
	env = append(env, "LC_ALL=C.UTF-8")
	course, err := filepath.Abs(filepath.Join("testdata", "golden", "course"))
	if err != nil {
		t.Fatal(err)
	}
	files := map[string][]byte{}
	for _, f := range archive.Files {
		files[f.Name] = f.Data
	}
	var transcript strings.Builder
	for line := range strings.Lines(string(archive.Comment)) {
		typed, isCommand := strings.CutPrefix(line, "» ")
		if !isCommand {
			continue
		}
		transcript.WriteString(line)
		args, err := shellquote.Split(typed)
		if err != nil {
			t.Fatal(err)
		}
		switch args[0] {
		case "env":
			env = append(env, args[1])
		case "put":
			target := filepath.Join(home, "courses", "outside-golden", "workspaces", args[2])
			if err := os.WriteFile(target, files[args[1]], 0o644); err != nil {
				t.Fatal(err)
			}
		default:
			cmd := exec.Command("tflab", append([]string{"--course", "course", "--trust"}, args...)...)
			var stdout, stderr bytes.Buffer
			cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = filepath.Join("testdata", "golden"), env, &stdout, &stderr
			if err := cmd.Run(); cmd.ProcessState == nil {
				t.Fatal(err)
			}
			output := fmt.Sprintf("%s[stderr]\n%s[exit %d]\n\n", &stdout, &stderr, cmd.ProcessState.ExitCode())
			transcript.WriteString(steady(strings.NewReplacer(home, "HOME", suggest.Command(course), "course", e.Version.String(), "VERSION").Replace(output)))
		}
	}
	return transcript.String()
}

// unsteady matches what differs from run to run: random values, times, and the order of Terraform's parallel work.
var unsteady = []struct {
	pattern *regexp.Regexp
	standIn string
}{
	{regexp.MustCompile(`(?m)^\S+: (Refreshing state|Reading|Creating|Destroying|Modifying|\w+ complete after).*\n`), ""},
	{regexp.MustCompile(`(?m)^(\s*[-+~]? +(id|dec|b64_\w+|content_\w+) += )".*"`), `$1"…"`},
	{regexp.MustCompile(`\b[0-9a-f]{8}\b`), "HEX"},
	{regexp.MustCompile(`\d{4}-\d\d-\d\d[T ][\d:.]+(Z|[-+][\d:]+)?`), "TIME"},
}

var (
	parallelLines = regexp.MustCompile(`(?m)(^(\S+: Plan to|  \d+\. (creat|updat|destroy)\w+) .*\n)+`)
	eventNumber   = regexp.MustCompile(`(?m)^  \d+\. `)
)

func steady(output string) string {
	for _, u := range unsteady {
		output = u.pattern.ReplaceAllString(output, u.standIn)
	}
	return parallelLines.ReplaceAllStringFunc(output, func(run string) string {
		return strings.Join(slices.Sorted(strings.Lines(eventNumber.ReplaceAllString(run, "  N. "))), "")
	})
}
