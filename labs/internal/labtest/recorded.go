package labtest

import (
	"embed"
	"encoding/json"
	"io/fs"
	"testing"

	"tflab/labs/internal/evidence"
	"tflab/labs/internal/facts"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/journal"
	"tflab/runner/engine"
)

//go:embed testdata
var testdata embed.FS

// RecordedLab is the id of the one lab in RecordedCourse.
const RecordedLab = "cache"

// RecordedCourse has the solutions and mistakes that the recordings are of.
func RecordedCourse() fs.FS {
	course, _ := fs.Sub(testdata, "testdata/course")
	return course
}

// Recording is what one real engine made of each case. `go test ./labs/internal/grade -record` writes one.
type Recording struct {
	Engine   *engine.Engine
	Baseline Texts
	Cases    map[string]Case
}

// Case is a workspace after a script, with its plan and its probes.
type Case struct {
	Files Texts
	// SettledState is empty unless the plan has no changes.
	SettledState string
	Journal      journal.Journal
	Plan         *engine.Result
	Probes       map[string]*engine.Result
}

// Texts is a file tree that reads well as JSON.
type Texts map[string]string

// Tree gives the files.
func (t Texts) Tree() filetree.Tree {
	tree := filetree.Tree{}
	for name, text := range t {
		tree[name] = filetree.Text(text)
	}
	return tree
}

// Recordings reads them all. They need no engine.
func Recordings(t testing.TB) (all []Recording) {
	t.Helper()
	names, _ := fs.Glob(testdata, "testdata/recorded/*.json")
	if len(names) == 0 {
		t.Fatal("there are no recordings")
	}
	for _, name := range names {
		data, err := testdata.ReadFile(name)
		Must(t, err)
		var r Recording
		Must(t, json.Unmarshal(data, &r))
		all = append(all, r)
	}
	return all
}

// Evidence is what a case's checks would read, without the journal.
func (r Recording) Evidence(name string) *evidence.Evidence {
	c := r.Cases[name]
	now := facts.Of(c.Files.Tree())
	e := evidence.Of(r.Engine, facts.Roots{facts.DefaultRoot}, now.Files, r.Baseline.Tree())
	e.Roots[0].Plan, e.Probes = &facts.Run{Result: c.Plan, Before: now, After: now}, map[string]evidence.Probe{}
	for id, result := range c.Probes {
		probe := evidence.Probe{Last: &facts.Run{Result: result, Args: []string{"plan"}, Before: now, After: now}}
		if !result.OK() {
			probe.Failed = []*facts.Run{probe.Last}
		}
		e.Probes[id] = probe
	}
	return e
}
