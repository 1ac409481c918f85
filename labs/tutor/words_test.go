package tutor_test

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"tflab/labs/tutor"
)

// withWording is the tiny course, with more text at the end of the lab.hcl of `note`.
func withWording(t *testing.T, more string) fs.FS {
	t.Helper()
	course := fstest.MapFS{}
	err := fs.WalkDir(tinyCourse, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(tinyCourse, name)
		if strings.HasSuffix(name, "/note/lab.hcl") {
			data = append(data, more...)
		}
		course[name] = &fstest.MapFile{Data: data}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return course
}

const noteShowcase = `
showcase {
  title = "Replace the note"
  tf "apply -replace=terraform_data.note" { expect = length(run.actions) == 1 }
  say { text = "Only the note changed." }
}
`

func TestALossIsDescribedInTheLatestWordsOfTheLab(t *testing.T) {
	t.Parallel()
	l := begin(t, tinyCourse, "note")
	l.write("main.tf", "")
	l.says(l.check().Plan.Changes[0].OnCloud, "On a real cloud, this would be a server or a service")

	const loss = "On a real cloud, the note would be lost."
	l.opts.Course = withWording(t, `on_cloud = { "terraform_data.note" = "`+loss+`" }`+noteShowcase)
	l = reopen(t, l.opts, "note")
	if l.Outdated("note") {
		t.Error("on_cloud and a showcase made the workspace outdated")
	}
	l.says(l.check().Plan.Changes[0].OnCloud, loss)
	plan, err := l.Plan(t.Context(), "note")
	l.must(err)
	l.says(plan.Changes[0].OnCloud, loss)
	applied, err := l.Apply(t.Context(), plan)
	l.must(err)
	l.says(applied.Changes[0].OnCloud, loss)
	if c := applied.Changes[0]; c.TextTo == 0 || !strings.Contains(strings.Split(applied.Output, "\n")[c.TextFrom], c.Address) {
		t.Errorf("got the lines %d to %d of:\n%s", c.TextFrom, c.TextTo, applied.Output)
	}
}

func TestAShowcasePlaysPassingCodeInACopy(t *testing.T) {
	t.Parallel()
	l := begin(t, withWording(t, noteShowcase), "note")
	lesson, err := l.Lesson("note")
	l.must(err)
	l.says(lesson.Showcase, "Replace the note")
	if _, err := l.Showcase(t.Context(), "note"); !errors.Is(err, tutor.ErrNotPassing) {
		t.Fatalf("before a pass, got %v", err)
	}

	before := l.solve().picture()
	played, err := l.Showcase(t.Context(), "note")
	l.must(err)
	l.holds(before, "after the showcase")
	l.says(played.Last().Timeline.Narrate(), "destroyed terraform_data.note", "created terraform_data.note")
	l.says(played.Beats[len(played.Beats)-1].Say, "Only the note changed.")

	t.Run("it stops before a caption that would be false", func(t *testing.T) {
		l := l.in(t)
		l.write("more.tf", `resource "terraform_data" "follower" { input = terraform_data.note.id }`)
		l.tf("apply", "-auto-approve")
		played, err := l.Showcase(t.Context(), "note")
		l.must(err)
		if len(played.Beats) != 2 {
			t.Fatalf("got %+v, want the apply and one caption", played.Beats)
		}
		l.says(played.Beats[1].Say, "the showcase stops")
	})
	t.Run("it doesn't reach a file outside the copy", func(t *testing.T) {
		l, outside := l.in(t), t.TempDir()+"/kept.txt"
		l.write("more.tf", "resource \"local_file\" \"far\" {\n  content = terraform_data.note.id\n  filename = \""+
			strings.ReplaceAll(outside, `\`, "/")+"\"\n}\n")
		l.tf("apply", "-auto-approve")
		was, err := os.ReadFile(outside)
		l.must(err)
		_, err = l.Showcase(t.Context(), "note")
		l.says(err, "local_file.far", "outside the copy")
		if now, _ := os.ReadFile(outside); string(now) != string(was) {
			t.Errorf("the file went from %q to %q", was, now)
		}
	})
}

func (l *learner) history() (words []string) {
	l.t.Helper()
	snapshots, err := l.History(l.t.Context(), l.lab)
	l.must(err)
	for _, s := range snapshots {
		words = append(words, s.What)
	}
	return words
}

func TestTheHistorySaysWhatEachStepDid(t *testing.T) {
	t.Parallel()
	l := begin(t, tinyCourse, "note")
	const file = "resource \"local_file\" \"f\" {\n  filename = \"out/f\"\n  content = \"x\"\n}\n"
	apply := func(args ...string) { l.tf(append([]string{"apply", "-auto-approve"}, args...)...) }
	var want []string
	var pictures []picture
	for _, step := range []struct {
		what        string
		prepare, do func()
	}{
		{"apply: updated terraform_data.note", func() { l.write("terraform.tfvars", `text = "done"`) }, func() { apply() }},
		{
			"apply: replaced terraform_data.note, and created local_file.f",
			func() { l.write("f.tf", file) }, func() { apply("-replace=terraform_data.note") },
		},
		{"apply: wrote out/f", func() { l.remove("out/f") }, func() { apply() }},
		{"state mv: moved terraform_data.note", nil, func() { l.tf("state", "mv", "terraform_data.note", "terraform_data.other") }},
		{"state rm: forgot terraform_data.other", nil, func() { l.tf("state", "rm", "terraform_data.other") }},
		{"undo: reverted the state rm, and went to snapshot 5", nil, l.undo},
		{"redo: brought back the state rm, and went to snapshot 6", nil, func() { _, err := l.Redo(t.Context(), "note"); l.must(err) }},
		{
			"apply: destroyed local_file.f, and created terraform_data.n[0], terraform_data.n[1], terraform_data.n[2] and 3 other objects",
			func() { l.write("f.tf", `resource "terraform_data" "n" { count = 5 }`) }, func() { apply() },
		},
		{"taint: marked an object as tainted, so that the next apply replaces it", nil, func() { l.tf("taint", "terraform_data.note") }},
		{"restore: went to snapshot 2", nil, func() { l.must(l.Restore(t.Context(), "note", 2)) }},
		{"reset to the start", nil, l.reset},
		{"reset to a new start", nil, func() { l.must(l.Reset(t.Context(), "note", true)) }},
	} {
		if step.prepare != nil {
			step.prepare()
		}
		want, pictures = append(want, step.what), append(pictures, l.picture())
		step.do()
	}
	if got := l.history(); !slices.Equal(got, want) {
		t.Fatalf("got:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
	for i, before := range pictures {
		l.must(l.Restore(t.Context(), "note", i+1))
		l.holds(before, "back before "+want[i])
	}
	if got := l.history()[:len(want)]; !slices.Equal(got, want) {
		t.Errorf("restoring changed the words to:\n%s", strings.Join(got, "\n"))
	}
}
