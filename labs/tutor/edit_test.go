package tutor_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tflab/labs/tutor"
)

func (l *learner) browse(name string) tutor.File {
	l.t.Helper()
	files, err := l.Browse(l.lab)
	l.must(err)
	return files[slices.IndexFunc(files, func(f tutor.File) bool { return f.Path == name })]
}

func TestOnlyWhatSavesAgainWholeIsEditable(t *testing.T) {
	t.Parallel()
	l := begin(t, tinyCourse, "note")
	for saved, why := range map[string]string{
		"\uFEFFa\r\nb\n\t日本":          "",
		"\xff\xfea\x00":               "UTF-8",
		"caf\xe9":                     "UTF-8",
		"a\x1b[2J":                    "control characters",
		strings.Repeat("a\n", 40<<10): "64 kB",
	} {
		l.write("x.txt", saved)
		if got := l.browse("x.txt").NotEditable; (got == "") != (why == "") || !strings.Contains(got, why) {
			t.Errorf("%.20q: got %q, want %q", saved, got, why)
		}
	}
}

func TestASaveOverAChangeFromOutsideKeepsThatChange(t *testing.T) {
	t.Parallel()
	l := begin(t, tinyCourse, "note")
	l.write("x.tf", "# first\r\n")
	draft := tutor.NewDraft(l.browse("x.tf"))
	draft.Text = "# mine\n"
	l.write("x.tf", "# theirs\r\n")
	overwrote, err := l.Save(t.Context(), l.lab, draft)
	if !overwrote || err != nil || l.read("x.tf") != "# mine\r\n" {
		t.Fatalf("got %v, %v and %q", overwrote, err, l.read("x.tf"))
	}
	_, err = l.Undo(t.Context(), l.lab)
	if err != nil || l.read("x.tf") != "# theirs\r\n" {
		t.Errorf("undo gave %v and %q", err, l.read("x.tf"))
	}
}

func TestTwoEditorsKeepADraftEach(t *testing.T) {
	t.Parallel()
	l := begin(t, tinyCourse, "note")
	for _, text := range []string{"one", "two"} {
		draft := tutor.NewDraft(l.browse("main.tf"))
		draft.Text = text
		l.must(l.KeepDraft(l.lab, draft))
	}
	var texts []string
	for next := reopen(t, l.opts, l.lab); len(texts) < 3; {
		draft, err := next.RecoverDraft(l.lab)
		if l.must(err); draft == nil {
			break
		}
		texts = append(texts, draft.Text)
		_, err = next.Save(t.Context(), l.lab, *draft)
		l.must(err)
	}
	if slices.Sort(texts); !slices.Equal(texts, []string{"one", "two"}) {
		t.Errorf("recovered %q", texts)
	}
}

func TestStoredDrafts(t *testing.T) {
	t.Parallel()
	l := begin(t, tinyCourse, "note")
	store := func(record string) (*tutor.Draft, error) {
		l.must(os.RemoveAll(l.record("drafts")))
		l.must(os.Mkdir(l.record("drafts"), 0o755))
		l.must(os.WriteFile(l.record("drafts/A.json"), []byte(record), 0o600))
		return l.RecoverDraft(l.lab)
	}
	if d, err := store(`{"version":1,"path":"a.tf","base":"x","text":"y"}`); err != nil || d.Path != "a.tf" || d.Base != "x" || d.Text != "y" {
		t.Errorf("version 1 gave %+v, %v", d, err)
	}
	_, err := store(`{"version":2}`)
	l.says(err, "newer tflab")
	for _, damaged := range []string{`{"vers`, `{"version":1,"path":"../outside.tf","text":"y"}`} {
		d, err := store(damaged)
		if aside, _ := filepath.Glob(l.record("drafts/A.json.damaged-*")); d != nil || err != nil || len(aside) != 1 {
			t.Errorf("%s gave %+v, %v and %q", damaged, d, err, aside)
		}
	}
}

func TestFilesAreMadeRenamedAndDeletedWithoutLoss(t *testing.T) {
	t.Parallel()
	l := begin(t, tinyCourse, "note")
	l.write("dir/a.tf", "# a\n")
	before := l.picture()
	for typed, want := range map[string]string{
		"../x.tf": "not a file inside", "/x.tf": "not a file inside", "new/": "not a file inside", "x.tf~": "ignores files", ".git/x": "ignores files",
		"main.tf": "conflicts with", "MAIN.tf": "conflicts with", "dir": "conflicts with", "main.tf/x.tf": "conflicts with",
	} {
		_, err := l.NewFile(l.lab, typed)
		l.says(err, want)
		if typed != "dir" {
			_, err = l.RenameFile(t.Context(), l.lab, "dir/a.tf", typed)
			l.says(err, want)
		}
	}
	l.holds(before, "after names that were refused")
	renamed, err := l.RenameFile(t.Context(), l.lab, "dir/a.tf", "./other/b.tf")
	if l.must(err); renamed != "other/b.tf" || l.read(renamed) != "# a\n" {
		t.Errorf("renamed to %q", renamed)
	}
	l.must(l.DeleteFile(t.Context(), l.lab, renamed))
	l.says(l.DeleteFile(t.Context(), l.lab, renamed), "no longer in the workspace")
	for _, want := range []string{"deletion of other/b.tf", "renaming of dir/a.tf"} {
		if what, err := l.Undo(t.Context(), l.lab); what != want || err != nil {
			t.Errorf("undo gave %q, %v", what, err)
		}
	}
	l.holds(before, "after two undos")
}

func TestSyntaxError(t *testing.T) {
	for _, c := range []struct {
		name, text string
		line       int
	}{
		{"a.tf", "a {\n}\n", 0}, {"a.tf", "a {\n  b = \n}\n", 2}, {"a.tf", "\n\na = “b”\n", 3},
		{"a.tf.json", "{\n\"a\" 1}", 2}, {"a.tfvars", "a = [", 1}, {"README.md", "a = [", 0},
	} {
		if p := tutor.SyntaxError(c.name, c.text); (p == nil) != (c.line == 0) || p != nil && p.Line != c.line {
			t.Errorf("%s %q: got %+v, want line %d", c.name, c.text, p, c.line)
		}
	}
}
