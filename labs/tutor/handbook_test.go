package tutor_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tflab/content"
	"tflab/internal/markdown"
	"tflab/labs/home"
	"tflab/labs/tutor"
)

func (l *learner) handbook() string {
	l.t.Helper()
	text, err := l.Handbook(l.t.Context(), l.lab)
	l.must(err)
	return text
}

func (l *learner) lacks(text string, words ...string) {
	l.t.Helper()
	for _, word := range words {
		if strings.Contains(text, word) {
			l.t.Errorf("%q is in: %s", word, text)
		}
	}
}

func (l *learner) answer(question, choice string) {
	l.t.Helper()
	_, err := l.Answer(l.t.Context(), l.lab, question, choice)
	l.must(err)
}

func TestTheHandbookKeepsThePassingCodeAndTheMistakes(t *testing.T) {
	t.Parallel()
	l := begin(t, tinyCourse, "note")
	l.check()
	l.write("terraform.tfvars", "text = \"typing\"\n")
	_, err := l.Check(t.Context(), l.lab, tutor.CheckOptions{OnSave: true})
	l.must(err)
	l.says(l.handbook(), "has nothing on") // neither the starter nor a save is a mistake

	l.tf("apply", "-auto-approve")
	l.check()
	l.answer("which", "b")
	l.answer("which", "a")
	l.says(l.handbook(), "not passed", "The note says done", "It says typing.", "Your answer:** That", "It isn't.", "right answer:** This", "It is.")

	l.write("copy.tfstate", "a secret")
	l.solve().passes()
	l.write("terraform.tfvars", "text = \"broken\"\n")
	l.check()
	l.must(l.Reset(t.Context(), l.lab, true))
	l.says(l.handbook(), `+text = "done"`, "What you ran", "It says typing.")
	l.lacks(l.handbook(), "broken", "a secret", "not passed", "Nothing is left to apply")
}

func TestTheLearnersTextStaysTextInTheHandbook(t *testing.T) {
	t.Parallel()
	l := begin(t, tinyCourse, "note")
	l.write("terraform.tfvars", `text = "\n`+"```"+`\n# MINE \u001b[2J"`+"\n")
	l.tf("apply", "-auto-approve")
	l.check()
	l.write("MINE```.tf", "/*\n```\n`````\n# MINE \x1b]0;title\a \u202e\r\n~~~\n<b>MINE</b>\n*/\n")
	l.solve().passes()

	text, mine := l.handbook(), 0
	l.lacks(text, "\x1b", "\a", "\r", "\u202e")
	for _, line := range markdown.Lines(text) {
		if strings.Contains(line.Text, "MINE") {
			if mine++; line.Kind != markdown.Code {
				t.Errorf("%q is outside a fence", line.Text)
			}
		} else if strings.Contains(line.Text, "Checks that you failed") && line.Kind != markdown.Heading {
			t.Error("a fence was left open")
		}
	}
	if mine != 4 {
		t.Errorf("want a name, two lines of code and a message, got %d lines in: %s", mine, text)
	}
}

func TestTheHandbookHasTheCodeOfEveryRoot(t *testing.T) {
	t.Parallel()
	l := begin(t, os.DirFS("testdata/roots"), "split")
	solution, err := l.Solution(t.Context(), l.lab)
	l.must(err)
	for _, beat := range solution.Beats {
		for _, d := range beat.Diffs {
			if d.Created {
				l.write(d.Path, strings.ReplaceAll("\n"+strings.Join(d.Lines[1:], "\n")+"\n", "\n+", "\n"))
			}
		}
	}
	l.tf("-chdir=taker", "apply", "-auto-approve")
	before, rest, _ := strings.Cut(l.read("giver/main.tf"), `resource "random_id" "key"`)
	_, after, _ := strings.Cut(rest, "}\n")
	l.write("giver/main.tf", before+after)
	l.tf("apply", "-auto-approve")
	l.passes()
	l.reset()
	want := []string{"# giver/removed.tf is new", "+removed {", "# taker/key.tf is new", "+import {", `-resource "random_id" "key"`}
	l.says(l.handbook(), want...)
	l.must(os.Remove(l.record("passed.json")))
	l.says(l.handbook(), want...)
}

func TestAPassThatWasNotKeptIsFoundInTheSnapshots(t *testing.T) {
	t.Parallel()
	for name, since := range map[string]func(*learner){
		"untouched": func(*learner) {},
		"edited":    func(l *learner) { l.write("terraform.tfvars", "text = \"broken\"\n") },
		"deleted":   func(l *learner) { l.reset(); l.must(os.RemoveAll(l.dir)) },
		"applied, and then reset": func(l *learner) {
			l.write("terraform.tfvars", "text = \"broken\"\n")
			l.tf("apply", "-auto-approve")
			l.reset()
		},
	} {
		t.Run(name, func(t *testing.T) {
			l := begin(t, tinyCourse, "note")
			l.solve().passes()
			l.must(os.Remove(l.record("passed.json")))
			since(l)
			l.says(l.handbook(), `+text = "done"`)
			l.lacks(l.handbook(), "broken")
		})
	}
}

func TestCodeThatDoesNotPassIsNeverShownAsPassing(t *testing.T) {
	t.Parallel()
	l := begin(t, tinyCourse, "note")
	l.solve().passes()
	l.write("terraform.tfvars", "text = \"broken\"\n")
	for _, name := range []string{"passed.json", "snapshots"} {
		l.must(os.RemoveAll(l.record(name)))
	}
	l.says(l.handbook(), "no copy of your passing code")
	l.write("terraform.tfvars", "text = \"done\"\n")
	l.passes()
	l.says(l.handbook(), `+text = "done"`)
}

func TestAHomeOfFormat1HasAHandbook(t *testing.T) {
	t.Parallel()
	opts := tutorOptions(t, tinyCourse)
	if err := os.CopyFS(string(opts.Home), os.DirFS("testdata/home-v1")); err != nil {
		t.Fatal(err)
	}
	l := reopen(t, opts, "note")
	l.says(l.handbook(), `+text = "done"`, "Which is right?", "right answer:** This", "The note says done", "Hint: One.")
}

func TestAnOldMissOfAPredictionGetsItsRightAnswer(t *testing.T) {
	t.Parallel()
	l := reopen(t, tutorOptions(t, content.Course()), "lifecycle-tour")
	l.setProgress(`"lifecycle-tour": {"status": "started", "answers": {"what-is-applied": {"choice": "a", "misses": 1}, "gone": {"choice": "a", "misses": 1}}}`)
	l.says(l.handbook(), "prevent_destroy = true", "Your answer:** It updates the image, and skips", "right answer:** Nothing", "no longer in the course")
}

func TestTheOverviewOfAWholeCourseIsShort(t *testing.T) {
	l := reopen(t, tutor.Options{Home: home.Dir(t.TempDir()), Course: content.Course()}, "")
	var labs []string
	for _, lab := range l.Course().Labs() {
		labs = append(labs, fmt.Sprintf(`%q: {"status": "passed", "hints": {"a": %d}}`, lab.ID, lab.Number))
	}
	l.setProgress(strings.Join(labs, ","))
	text, err := l.HandbookOverview()
	l.must(err)
	l.says(text, "You have passed all", fmt.Sprintf("%d hints", len(labs)))
	if n := strings.Count(text, "\n"); n > 60 {
		t.Errorf("%d lines: %s", n, text)
	}
}

func (l *learner) setProgress(labs string) {
	dir := l.opts.Home.Course(l.Course().ID)
	l.must(os.MkdirAll(dir, 0o755))
	l.must(os.WriteFile(filepath.Join(dir, "progress.json"), []byte(`{"version": 1, "labs": {`+labs+`}}`), 0o600))
}

func TestAPassOfFormat1Opens(t *testing.T) {
	l := reopen(t, tutor.Options{Home: home.Dir(t.TempDir()), Course: tinyCourse}, "note")
	l.setProgress(`"note": {"status": "passed", "failures": {"done": "It says draft."}}`)
	l.must(os.MkdirAll(l.record(""), 0o755))
	l.must(os.WriteFile(l.record("passed.json"), []byte(`{"version": 1, "before": {"a.tf": "old\n"}, "after": {"a.tf": "new\n"}, "steps": ["apply"]}`), 0o600))
	l.says(l.handbook(), "# a.tf\n-old\n+new\n", "1. apply", "It says draft.")
}
