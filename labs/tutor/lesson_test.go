package tutor_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/sync/errgroup"

	"tflab/content"
	"tflab/internal/testscope"
	"tflab/labs/outcome"
	"tflab/runner/enginetest"
)

// courseOf is a course with one lab, whose first step plays the scene "it".
func courseOf(id, labHCL string) fstest.MapFS {
	file := func(text string) *fstest.MapFile { return &fstest.MapFile{Data: []byte(text)} }
	return fstest.MapFS{
		"course.hcl":                   file("format = 1\nid = \"one\"\ntitle = \"One\"\ntracks = [\"t\"]\n"),
		"t/track.hcl":                  file("title = \"T\"\nlabs = [\"" + id + "\"]\n"),
		"t/" + id + "/lesson.md":       file("# Own lab\n\nSummary.\n\n## Step\n\n<!-- live: it -->\n"),
		"t/" + id + "/starter/main.tf": file("resource \"random_pet\" \"a\" {}\n"),
		"t/" + id + "/lab.hcl": file(`task = "Keep it."
			check "kept" {
				title     = "It is kept"
				condition = managed("random_pet.a")
				failure   = "It has gone."
				hints     = ["Undo."]
			}
			solution "keep" {
				tf "apply" {}
			}
			` + labHCL),
	}
}

// withoutResults is what a prediction may show of a played scene.
func withoutResults(played *outcome.Playback) *outcome.Playback {
	for i := range played.Beats {
		played.Beats[i].Run = nil
	}
	for n := len(played.Beats); n > 0 && played.Beats[n-1].Say != ""; n-- {
		played.Beats = played.Beats[:n-1]
	}
	return played
}

func TestAPredictionShowsTheEditsAndCommandsThatAreThenRun(t *testing.T) {
	t.Parallel()
	l := reopen(t, tutorOptions(t, content.Course()), "")
	for _, lab := range l.Course().Labs() {
		sampled := slices.Contains([]string{"removed-hand-over", "modules-provider-trap"}, lab.ID)
		if !sampled && !testscope.Exhaustive() || testscope.TooOld(enginetest.Engine(t), lab.ID) {
			continue
		}
		lesson, err := l.Lesson(lab.ID)
		l.must(err)
		for _, q := range lesson.Questions {
			if q.Scene == "" {
				continue
			}
			sketch, err := l.Sketch(t.Context(), lab.ID, q.Scene)
			l.must(err)
			played, err := l.Scene(t.Context(), lab.ID, q.Scene)
			l.must(err)
			if want := withoutResults(played); !reflect.DeepEqual(sketch, want) {
				t.Errorf("%s, %s: the question shows\n%+v\nbut the scene has\n%+v", lab.ID, q.Scene, sketch, want)
			}
		}
	}
}

func TestASketchRunsTheEngineOnlyWhenItMust(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		steps, shown string
		runs         bool
	}{
		"constant text":    {`write "b.tf" { content = "# ${since("1.0") ? "new" : "old"}" }`, "+# new", false},
		"text from state":  {`write "b.tf" { content = "# ${attr("random_pet.a", "length")}" }`, "+# 2", true},
		"a generated file": {`write "out/x" { content = "by hand" }`, "+by hand", true},
	} {
		t.Run(name, func(t *testing.T) {
			l := reopen(t, tutorOptions(t, courseOf("a", "scene \"it\" {\n"+c.steps+"\ntf \"plan\" { quiet = true }\n}")), "a")
			sketch, err := l.Sketch(t.Context(), "a", "it")
			l.must(err)
			if len(sketch.Beats) != 2 || !slices.Contains(sketch.Beats[0].Diffs[0].Lines, c.shown) || !strings.HasSuffix(sketch.Beats[1].Command, " plan") {
				t.Errorf("got %+v, want %q and then a plan", sketch, c.shown)
			}
			if _, err := os.Stat(l.opts.Home.Scratch()); (err == nil) != c.runs {
				t.Errorf("a scratch folder was made: %v, want %v", err == nil, c.runs)
			}
		})
	}
}

func TestASceneRunsOnceForCallersThatAskTogether(t *testing.T) {
	t.Parallel()
	log := filepath.ToSlash(filepath.Join(t.TempDir(), "runs"))
	l := reopen(t, tutorOptions(t, courseOf("a", `scene "it" {
		write "b.tf" {
			content = <<-TF
				resource "terraform_data" "b" {
					provisioner "local-exec" { command = "echo ran >> `+log+`" }
				}
			TF
		}
		tf "apply" {}
	}`)), "a")
	lesson, err := l.Lesson("a")
	l.must(err)
	left, leave := context.WithCancel(t.Context())
	leave()
	if err := l.Prepare(left, lesson, lesson.Steps[0]); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled run gave %v", err)
	}
	var callers errgroup.Group
	for range 2 {
		callers.Go(func() error { return l.Prepare(t.Context(), lesson, lesson.Steps[0]) })
		callers.Go(func() error { _, err := l.Scene(t.Context(), "a", "it"); return err })
	}
	l.must(callers.Wait())
	if runs, err := os.ReadFile(log); strings.Count(string(runs), "ran") != 1 {
		t.Errorf("the scene's provisioner wrote %q, %v", runs, err)
	}
}

func TestATreeCanDrawALessonsOwnExample(t *testing.T) {
	t.Parallel()
	files := courseOf("a", `scene "it" {
		from = "empty"
		write "main.tf" { content = "module \"queue\" { source = \"./queue\" }\n" }
		write "queue/main.tf" { content = "resource \"terraform_data\" \"this\" {}\n" }
		tf "get" { expect = run.ok }
	}`)
	files["t/a/lesson.md"].Data = []byte("# Own lab\n\nSummary.\n\n## Step\n\n<!-- tree: scene.it -->\n")
	l := reopen(t, tutorOptions(t, files), "a")
	modules, err := l.Tree(t.Context(), "a", "scene.it")
	l.must(err)
	var names []string
	for _, line := range outcome.DrawTree(modules) {
		names = append(names, line.Name)
	}
	if want := []string{"root", "module.queue", "terraform_data.this"}; !slices.Equal(names, want) {
		t.Errorf("the tree has %q, want %q and nothing of the starter", names, want)
	}
}
