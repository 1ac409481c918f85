package tutor_test

import (
	"encoding/json"
	"errors"
	"flag"
	"maps"
	"os"
	"path/filepath"
	"testing"

	"pgregory.net/rapid"

	"tflab/labs/outcome"
	"tflab/labs/tutor"
)

// seeded makes rapid repeatable and quick, unless its own flags ask for more.
func seeded(t *testing.T, checks string) {
	given := map[string]bool{}
	flag.Visit(func(f *flag.Flag) { given[f.Name] = true })
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": checks, "rapid.nofailfile": "true"} {
		if f := flag.Lookup(name); !given[name] {
			_ = f.Value.Set(value)
			t.Cleanup(func() { _ = f.Value.Set(f.DefValue) })
		}
	}
}

// journey is a learner, and a model of what undo and redo must give.
type journey struct {
	*learner
	back, forth []picture
	// replaced is all that any step has replaced.
	replaced []picture
}

func newJourney(t *rapid.T, opts tutor.Options) *journey {
	if err := os.RemoveAll(filepath.Join(string(opts.Home), "courses")); err != nil {
		t.Fatal(err)
	}
	return &journey{learner: reopen(t, opts, "note").start()}
}

func (j *journey) step(before picture) {
	j.back, j.forth, j.replaced = append(j.back, before), nil, append(j.replaced, before)
}

func (j *journey) command(args ...string) {
	before := j.picture()
	_, _, _ = j.try(args...) // it may well fail, or be refused
	was, is := maps.Clone(before), j.picture()
	for _, p := range []picture{was, is} {
		maps.DeleteFunc(p, func(name, _ string) bool { return filepath.Ext(name) == ".backup" })
	}
	if !maps.Equal(was, is) {
		j.step(before)
	}
}

func (j *journey) walk(from, to *[]picture, move func() (string, error), none error) {
	before := j.picture()
	if _, err := move(); len(*from) == 0 {
		if !errors.Is(err, none) {
			j.t.Fatalf("at the end of the history, got %v", err)
		}
		j.holds(before, "at the end of the history")
	} else {
		j.must(err)
		j.holds((*from)[len(*from)-1], "after a step")
		*from, *to, j.replaced = (*from)[:len(*from)-1], append(*to, before), append(j.replaced, before)
	}
}

func (j *journey) do(t *rapid.T, action string) {
	ctx := t.Context()
	switch action {
	case "variable":
		j.write("terraform.tfvars", `text = "`+rapid.SampledFrom([]string{"done", "dune", "draft"}).Draw(t, "text")+`"`)
	case "file":
		// Some of these take the place of another's folder.
		name := rapid.SampledFrom([]string{"out/litter.txt", "out", "a", "a/b/é ü.txt", "extra.tf", "main.tf.txt"}).Draw(t, "name")
		for parent := filepath.Dir(name); parent != "."; parent = filepath.Dir(parent) {
			_ = os.Remove(j.path(parent))
		}
		j.remove(name)
		switch rapid.SampledFrom([]string{"bytes", "code", "script", "link", "gone"}).Draw(t, "kind") {
		case "bytes":
			j.write(name, string(rapid.SliceOf(rapid.Byte()).Draw(t, "bytes")))
		case "code":
			j.write(name, "resource \"terraform_data\" \"extra\" {}\r\n")
		case "script":
			j.write(name, "#!/bin/sh\n")
			j.must(os.Chmod(j.path(name), 0o700))
		case "link":
			_ = os.Symlink("nowhere", j.path(name)) // not every system allows it
		}
	case "answer":
		_, err := j.Answer(ctx, j.lab, "which", rapid.SampledFrom([]string{"a", "b"}).Draw(t, "choice"))
		j.must(err)
	case "apply":
		j.command("apply", "-auto-approve")
	case "state rm":
		j.command("state", "rm", "terraform_data.note")
	case "reset":
		j.step(j.picture())
		j.reset()
	case "undo":
		j.walk(&j.back, &j.forth, func() (string, error) { return j.Undo(ctx, j.lab) }, tutor.ErrNoUndo)
	case "redo":
		j.walk(&j.forth, &j.back, func() (string, error) { return j.Redo(ctx, j.lab) }, tutor.ErrNoRedo)
	}
}

func actions(n int, all ...string) *rapid.Generator[[]string] {
	return rapid.SliceOfN(rapid.SampledFrom(all), n, 2*n)
}

func TestAnySequenceCanBeTakenBack(t *testing.T) {
	opts := tutorOptions(t, tinyCourse)
	seeded(t, "6")
	rapid.Check(t, func(t *rapid.T) {
		j := newJourney(t, opts)
		for _, action := range actions(14, "file", "apply", "variable", "undo", "reset", "redo", "file", "state rm").Draw(t, "actions") {
			j.do(t, action)
		}
		end, steps := j.picture(), len(j.back)
		for range steps + 1 {
			j.do(t, "undo")
		}
		for range steps {
			j.do(t, "redo")
		}
		j.holds(end, "after undoing and redoing everything")

		// What undo and redo no longer lead to is still in a snapshot.
		snapshots, err := j.History(t.Context(), j.lab)
		if j.must(err); len(snapshots) != len(j.replaced) {
			t.Fatalf("%d snapshots for %d steps", len(snapshots), len(j.replaced))
		}
		for i, s := range snapshots {
			j.must(j.Restore(t.Context(), j.lab, s.Number))
			j.holds(j.replaced[i], "after a restore")
		}
	})
}

func TestAKeptVerdictEqualsAFreshOne(t *testing.T) {
	opts := tutorOptions(t, tinyCourse)
	seeded(t, "3")
	rapid.Check(t, func(t *rapid.T) {
		j := newJourney(t, opts)
		for _, action := range actions(7, "variable", "answer", "file", "apply", "undo", "reset", "state rm").Draw(t, "actions") {
			j.do(t, action)
			first := gist(j.check()) // the last step's verdict is still kept
			j.must(os.Remove(j.record("verdict.json")))
			fresh := gist(j.check())
			kept, err := j.Check(t.Context(), j.lab, tutor.CheckOptions{Partial: func(*outcome.Verdict) { t.Errorf("the verdict was not kept") }})
			if j.must(err); first != fresh || gist(kept) != fresh {
				t.Fatalf("after %s:\nfirst %s\nfresh %s\nkept  %s", action, first, fresh, gist(kept))
			}
		}
	})
}

// gist leaves out the engine's raw text, whose lines come in any order.
func gist(v *outcome.Verdict) string {
	if v.Plan != nil {
		v.Plan.Output, v.Plan.JSON = "", ""
	}
	data, _ := json.Marshal(v)
	return string(data)
}
