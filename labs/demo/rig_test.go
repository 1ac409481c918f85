package demo_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"tflab/labs/demo"
	"tflab/labs/home"
	"tflab/labs/internal/filetree"
	"tflab/labs/tutor"
	"tflab/runner/enginetest"
)

const starter = `
resource "random_id" "batch" {
  byte_length = 4
}

resource "local_file" "report" {
  filename = "out/report.txt"
  content  = random_id.batch.hex
}
`

// handOver has no demo block, so it gets the usual arc.
const handOver = `
task = "Let go of the report, and keep the file."

check "kept" {
  title     = "The report is kept, and unmanaged"
  condition = intact("out/report.txt") && !managed("local_file.report")
  failure   = "It is lost, or still managed."
}
mistake "deleted" {
  fails = "kept"
  notes = "The apply is green."
  remove "resource.local_file.report" {}
  tf "apply" {}
}
solution "forget" {
  tf "version" { when = !engine.terraform && !engine.tofu }
  tf "state rm local_file.report" { notes = "Nobody reviews this." }
  remove "resource.local_file.report" {}
}
question "tool" {
  prompt = "Which command changes state?"
  choice "a" {
    text = "plan"
    why  = "It only looks."
  }
  choice "b" {
    text  = "apply"
    right = true
    why   = "It acts."
  }
}
`

// rig is a demo of a lab called "lab".
type rig struct {
	*testing.T
	*tutor.Demo
	home    home.Dir
	teacher *tutor.Tutor
}

func newRig(t *testing.T, lab string) *rig {
	t.Parallel()
	e, files := enginetest.Engine(t), fstest.MapFS{}
	for name, text := range map[string]string{
		"course.hcl":            "format = 1\nid = \"c\"\ntitle = \"C\"\ntracks = [\"t\"]",
		"t/track.hcl":           "title = \"T\"\nlabs = [\"lab\"]",
		"t/lab/lesson.md":       "# The lab\n\nSummary.\n\n## Step\n\n<!-- ask: tool -->",
		"t/lab/lab.hcl":         lab,
		"t/lab/starter/main.tf": starter,
	} {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	r := &rig{T: t, home: home.Dir(enginetest.Home(t))}
	teacher, err := tutor.Open(tutor.Options{Home: r.home, Course: files, Engine: string(e.Name) + "@" + e.Version.String(), Source: "conda-forge"})
	r.must(err)
	t.Cleanup(func() { r.must(teacher.Close()) })
	r.teacher = teacher
	r.Demo, err = teacher.Demo(t.Context(), "lab")
	r.must(err)
	return r
}

func (r *rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

// find gives the first step whose name has every word.
func (r *rig) find(words ...string) int {
	r.Helper()
	i := slices.IndexFunc(r.Steps(), func(s demo.Step) bool {
		return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(s.String(), word) })
	})
	if i < 0 {
		r.Fatalf("no step has %q: %v", words, r.Steps())
	}
	return i
}

func (r *rig) goTo(step int) *demo.Slide {
	r.Helper()
	slide, err := r.Go(r.Context(), step)
	r.must(err)
	return slide
}

func (r *rig) dir() string {
	_, dir, err := r.Workspace()
	r.must(err)
	return dir
}

// disk reads the workspace as it really is.
func (r *rig) disk() filetree.Tree {
	files, err := filetree.Read(r.dir())
	r.must(err)
	return files
}

func (r *rig) write(name, text string) {
	r.must(os.WriteFile(filepath.Join(r.dir(), name), []byte(text), fs.ModePerm))
}

func (r *rig) run(line string) *demo.Slide {
	r.Helper()
	slide, err := r.Type(r.Context(), line)
	r.must(err)
	return slide
}

func output(s *demo.Slide) string { return s.Beats[len(s.Beats)-1].Run.Output }
