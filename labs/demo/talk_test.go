package demo_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tflab/labs/course"
	"tflab/labs/demo"
	"tflab/labs/internal/store"
)

// open makes the rig play a talk.
func (r *rig) open(talk string) error {
	file := filepath.Join(string(r.home), "talk.hcl")
	r.must(os.WriteFile(file, []byte(talk), 0o644))
	d, err := r.teacher.Talk(r.Context(), file)
	if err == nil {
		r.Demo = d
	}
	return err
}

func (r *rig) names() (names []string) {
	for _, step := range r.Steps() {
		names = append(names, step.Name)
	}
	return names
}

func TestAChosenStepShowsTheTrueState(t *testing.T) {
	r := newRig(t, handOver)
	r.must(r.open(`
slide "Welcome" {
  notes = "Smile."
  lab   = "lab"
}
demo "lab" {
  steps = ["solution.forget/checks", "mistake.deleted/result", "rewind", "ask.tool"]
  notes = "Mine."
}`))
	want := []string{"Welcome", "solution.forget/checks", "rewind", "mistake.deleted/result", "rewind", "ask.tool/question", "ask.tool/answer"}
	if !slices.Equal(r.names(), want) {
		t.Fatalf("the steps are %q", r.names())
	}
	if checks := r.goTo(1); !checks.Verdict.Passed || checks.Notes[0] != "Mine." {
		t.Errorf("the checks are %+v, with the notes %q", checks.Verdict, checks.Notes)
	}
	// Each rewind restores what the room has just seen: the solution kept the file, and the mistake did not.
	if afterSolution, afterMistake := r.goTo(2).World[0], r.goTo(4).World[0]; afterSolution.State.Note != "back" || afterSolution.Disk.Note != "" || afterMistake.Disk.Note != "back" {
		t.Errorf("the rewinds show %+v and %+v", afterSolution, afterMistake)
	}
	shown := r.goTo(3).World[0].Disk
	if _, there := r.disk()["out/report.txt"]; there || shown.Note != "DELETED" {
		t.Errorf("after the mistake, the file shows as %+v, and exists: %v", shown, there)
	}
	if welcome := r.goTo(0); welcome.Heading() != "Welcome" || welcome.Next.ID != "lab" || !slices.Equal(welcome.Notes, []string{"Smile."}) {
		t.Errorf("the first slide is %+v", welcome)
	}
	if _, err := r.Type(t.Context(), "plan"); err == nil {
		t.Error("a command ran on a slide that has no workspace")
	}
}

func TestThePrintedTalkFilePlaysEveryStep(t *testing.T) {
	r := newRig(t, handOver)
	const title = `A "${title}"`
	want := slices.Concat([]string{title}, r.names(), []string{"Thank you"})
	file := demo.TalkFile(title, r.Steps())
	for _, saved := range []string{file, "\ufeff" + strings.ReplaceAll(file, "\n", "\r\n")} {
		r.must(r.open(saved))
		if !slices.Equal(r.names(), want) || r.Title != title {
			t.Errorf("%q has the steps %q, from:\n%s", r.Title, r.names(), saved)
		}
	}
}

func TestAMistakeInATalkNamesItsLineAndTheFix(t *testing.T) {
	r := newRig(t, handOver)
	for second, want := range map[string]string{
		`demo "lap" {}`: "Did you mean lab?",
		`demo "lab" { steps = ["mistake.delete"] }`: `Did you mean "mistake.deleted"?`,
		`demo "lab" { steps = [intro] }`:            "in double quotes",
		`demo "lab" { steps = "intro" }`:            "must be a list",
		`demo "lab" { steps = [] }`:                 "leave it out",
		`demo "lab" { step = ["intro"] }`:           `Did you mean "steps"?`,
		`demo "t" { steps = ["intro"] }`:            "t is a track",
		`slide "A" { lab = "lap" }`:                 "Did you mean lab?",
		`slide "" {}`:                               "needs a title",
		`slide "A" { text = "${var.a}" }`:           "write $${…}",
		"version = 2\nvideo {}":                     "Upgrade tflab",
		`version = "one"`:                           "Write version = 1",
	} {
		var faults course.Faults
		err := r.open("demo \"lab\" {}\n" + second)
		if !errors.As(err, &faults) || len(faults) != 1 || faults[0].Line != 2 || !strings.Contains(faults[0].Message, want) {
			t.Errorf("%s gives %v", second, err)
		}
	}
	if err := r.open(`slide "Alone" {}`); err == nil || !strings.Contains(err.Error(), "plays no lab") {
		t.Errorf("a talk of slides alone gives %v", err)
	}
}

func TestABookmarkFollowsItsStepThroughAnEdit(t *testing.T) {
	r := newRig(t, handOver)
	opensAt := func(steps string, want int) {
		t.Helper()
		r.must(r.open(`demo "lab" { steps = [` + steps + `] }`))
		if got, err := r.Bookmark().Step(); got != want || err != nil {
			t.Errorf("[%s] opens at %d (%v), want %d", steps, got, err, want)
		}
	}
	opensAt(`"intro", "say-1", "say-1", "intro"`, 0)
	r.must(r.Bookmark().Set(2))
	opensAt(`"intro", "say-1", "say-1", "intro"`, 2)
	opensAt(`"intro", "ask.tool", "say-1", "intro"`, 3)
	opensAt(`"intro", "ask.tool"`, 0)
	r.must(r.Bookmark().Set(2))
	opensAt(`"intro", "ask.tool", "say-1"`, 0) // it had been played to its end

	file := filepath.Join(string(r.home), "demo", "places.json")
	r.must(os.WriteFile(file, []byte("{"), 0o644))
	r.must(r.Bookmark().Set(1))
	opensAt(`"intro", "ask.tool"`, 1)

	const newer = `{"version": 2}`
	r.must(os.WriteFile(file, []byte(newer), 0o644))
	err := r.Bookmark().Set(1)
	if now, _ := os.ReadFile(file); !errors.Is(err, store.ErrNewer) || string(now) != newer {
		t.Errorf("a newer file gives %v, and now holds %s", err, now)
	}
}
