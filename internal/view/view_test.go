package view

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"tflab/labs/course"
	"tflab/labs/demo"
	"tflab/labs/outcome"
)

// outline spells each part by its kind, and by what a level can change in it. A gap is "_".
func outline(parts []Part) string {
	var words []string
	for _, part := range parts {
		word := strings.TrimPrefix(fmt.Sprintf("%T", part), "view.")
		switch p := part.(type) {
		case Gap:
			word = "_"
		case Command:
			word = "$" + string(p)
		case Words, ExitCode:
			word += fmt.Sprintf("(%v)", p)
		case Edit:
			word += marked(p.Brief, "(brief)")
		case Plan:
			word += "(" + p.Heading + marked(!p.Notes, ", no notes") + ")"
		case Summary:
			word += marked(p.Minor, "(minor)")
		case Output:
			word += marked(p.Minor, "(minor)")
		case Problem:
			word += "(" + strings.Join(strings.Fields(p.Summary+" "+p.File+" "+p.Detail+" "+p.Meaning), " ") + ")"
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

func marked(set bool, mark string) string {
	if set {
		return mark
	}
	return ""
}

func planned(changes int) *outcome.Run {
	return &outcome.Run{OK: true, Planned: true, Summary: "Plan", Changes: make([]outcome.Change, changes)}
}

func TestScript(t *testing.T) {
	script := &outcome.Playback{Beats: []outcome.Beat{
		{Say: "hello", Diffs: []outcome.Diff{{Path: "main.tf"}}},
		{Command: "init", Run: &outcome.Run{OK: true, Output: "1\n2\n3\n4"}},
		{Command: "output", Run: &outcome.Run{OK: true, Output: "1"}},
		{Command: "test", Run: &outcome.Run{ExitCode: 1}},
		{Command: "first", Run: planned(1)},
		{Command: "last", Run: planned(3)},
		{Command: "unrun"},
	}}
	for level, want := range map[Level]string{
		Full: "Words(hello) Edit _ $init Output _ $output Output _ $test Output ExitCode(1) _ " +
			"$first Plan(The plan) Summary _ $last Plan(The plan) Summary _ $unrun _",
		Brief: "Words(hello) Edit(brief) $init $output Output(minor) $test Output ExitCode(1) " +
			"$first Summary(minor) $last Plan(The plan) Summary $unrun",
		Recap:      "$init $output $test $first $last $unrun Plan(The plan, no notes) Summary",
		Transcript: "_ $init _ Output _ $output _ Output _ $test _ Output _ $first _ Output _ $last _ Output",
	} {
		if got := outline(Script(script, level)); got != want {
			t.Errorf("level %d:\n got %s\nwant %s", level, got, want)
		}
	}
	if got := outline(Script(&outcome.Playback{Beats: script.Beats[6:]}, Recap)); got != "$unrun" {
		t.Errorf("the recap of a script that ran nothing is %s", got)
	}
}

func TestResult(t *testing.T) {
	warning := outcome.Problem{Warning: true, Summary: "W", File: "a.tf", Detail: "detail", Meaning: "meaning"}
	routine := outcome.Problem{Warning: true, Routine: true, Summary: "R"}
	warned := &outcome.Run{OK: true, Planned: true, Applied: true, Effects: []string{"ran"}}
	warned.Problems = []outcome.Problem{routine, warning, warning}
	failed := &outcome.Run{Problems: []outcome.Problem{
		{Summary: "E", File: "a.tf", Detail: "detail", Meaning: "meaning"},
		{Summary: "E", Detail: "One.\nTwo.", Meaning: "meaning"},
	}}
	refused := &outcome.Run{Planned: true, Changes: make([]outcome.Change, 1)}
	refused.Problems = []outcome.Problem{{Summary: "E", File: "a.tf", Detail: "detail"}}
	for _, test := range []struct {
		run   *outcome.Run
		level Level
		want  string
	}{
		{warned, Log, "Plan(Applied) Effect Problem(W a.tf detail meaning) Problem(W a.tf detail meaning)"},
		{warned, Full, "Plan(Applied) Effect _ Problem(W a.tf meaning)"},
		{warned, Brief, "Plan(Applied) Effect Problem(W)"},
		{failed, Log, "Problem(E a.tf detail meaning) Problem(E One. Two. meaning)"},
		{failed, Full, "Problem(E a.tf detail meaning) _ Problem(E One. Two. meaning)"},
		{failed, Brief, "Problem(E a.tf meaning) Problem(E One)"},
		{refused, Recap, "Plan(It wanted to) Problem(E a.tf detail)"},
		{&outcome.Run{OK: true, Problems: []outcome.Problem{warning}}, Log, "Output"},
		{&outcome.Run{Planned: true, ExitCode: 2, Summary: "Plan"}, Log, "Plan(The plan) Summary ExitCode(2)"},
	} {
		if got := outline(Result(test.run, test.level)); got != test.want {
			t.Errorf("level %d:\n got %s\nwant %s", test.level, got, test.want)
		}
	}
}

func TestSlide(t *testing.T) {
	words := []outcome.Beat{{Say: "**hi**", Diffs: []outcome.Diff{{}}}}
	ran := []outcome.Beat{{Command: "plan", Run: planned(1)}}
	opening := demo.Slide{Step: demo.Step{Opens: true, Lab: &course.Lab{}}, Beats: words, World: []demo.Row{}}
	asked := demo.Slide{Beats: words, Question: &course.Question{}}
	answered := demo.Slide{Beats: ran, Question: &course.Question{}, Answer: "a"}
	strayed := demo.Slide{Beats: slices.Concat(words, ran), Fault: &course.Fault{}}
	for _, test := range []struct {
		slide demo.Slide
		level Level
		want  string
	}{
		{opening, Full, "Title _ Words(**hi**) _ Edit _ World"},
		{opening, Log, "Words(hi) Edit World"},
		{asked, Brief, "Words(**hi**) Edit(brief) _ Question"},
		{answered, Brief, "Question _ $plan Plan(The plan) Summary"},
		{answered, Full, "Question _ $plan _ Plan(The plan) Summary"},
		{answered, Transcript, "Question _ $plan Output"},
		{answered, Log, "$plan Output Question"},
		{strayed, Brief, "Words(**hi**) _ Edit(brief) _ $plan _ Plan(The plan) Summary"},
		{strayed, Log, "Words(hi) Edit $plan Output Fault"},
		{demo.Slide{Fault: &course.Fault{}}, Full, "Fault"},
		{demo.Slide{Timelines: []*outcome.Timeline{{}}, Verdict: &outcome.Verdict{}}, Full, "Timelines _ Checks"},
	} {
		if got := outline(Slide(&test.slide, test.level)); got != test.want {
			t.Errorf("level %d:\n got %s\nwant %s", test.level, got, test.want)
		}
	}
}
