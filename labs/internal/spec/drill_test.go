package spec

import (
	"cmp"
	"os"
	"slices"
	"strings"
	"testing"

	"tflab/labs/course"
	"tflab/labs/internal/evidence"
	"tflab/runner/engine"

	"github.com/hashicorp/go-version"
)

func builtInDrills(t *testing.T, kind course.DrillKind) (*Course, []*Template) {
	t.Helper()
	c, err := Load(os.DirFS("../../../content/course"))
	if err != nil {
		t.Fatal(err)
	}
	templates, err := c.Templates()
	if err != nil {
		t.Fatal(err)
	}
	return c, slices.DeleteFunc(templates, func(t *Template) bool { return t.Kind != kind })
}

func mustLoad(t *testing.T, d Drill) *Lab {
	t.Helper()
	lab, err := d.Load()
	if err != nil {
		t.Fatalf("%s, seed %d: %v", d.Template.ID, d.Seed, err)
	}
	return lab
}

// TestNoFixedStrategyPassesTheReadDrills takes the right answers from each worked solution, which `course verify` holds to the real plan.
func TestNoFixedStrategyPassesTheReadDrills(t *testing.T) {
	_, templates := builtInDrills(t, course.ReadDrill)
	byLength := func(a, b course.Choice) int { return cmp.Compare(len(a.Text), len(b.Text)) }
	strategies := map[string]func(course.Question) string{
		"longest":  func(q course.Question) string { return slices.MaxFunc(q.Choices, byLength).ID },
		"shortest": func(q course.Question) string { return slices.MinFunc(q.Choices, byLength).ID },
	}
	for i := range 5 {
		strategies["always "+letter(i)] = func(q course.Question) string { return q.Choices[min(i, len(q.Choices)-1)].ID }
	}
	const drills = 260
	wins, safe := map[string]int{}, 0
	e := &evidence.Evidence{Engine: &engine.Engine{Name: engine.Terraform, Version: version.Must(version.NewVersion("1.15.5"))}}
	for seed := range drills {
		lab, right := mustLoad(t, Drill{templates[seed%len(templates)], int64(seed)}), map[string]string{}
		for _, step := range lab.Solutions[0].Steps {
			var err error
			if right[step.Label], err = e.Text(step.Choice); err != nil {
				t.Fatal(err)
			}
		}
		if right[approveQuestion] == "a" {
			safe++
		}
		for name, choose := range strategies {
			wrong := func(q course.Question) bool { return choose(q) != right[q.ID] }
			if !slices.ContainsFunc(lab.Questions, wrong) {
				wins[name]++
			}
			if right[approveQuestion] == "b" && !slices.ContainsFunc(lab.Questions, func(q course.Question) bool { return q.ID != approveQuestion && wrong(q) }) {
				wins["always reject, and otherwise "+name]++
			}
		}
	}
	t.Logf("of %d drills, %d are safe, and the strategies get these wholly right: %v", drills, safe, wins)
	for name, n := range wins {
		if n > drills/10 {
			t.Errorf("%s gets %d of %d wholly right", name, n, drills)
		}
	}
	if safe < drills/4 || safe > drills*2/5 {
		t.Errorf("%d of %d are safe, and about a third should be", safe, drills)
	}
}

func TestEveryDiffIsShortAndEverySeedIsRepeatable(t *testing.T) {
	_, templates := builtInDrills(t, course.ReadDrill)
	for _, template := range templates {
		for seed := range int64(25) {
			d, lines := Drill{template, seed}, 0
			lab := mustLoad(t, d)
			for _, file := range lab.Diff {
				lines += len(file.Lines)
			}
			if lines < 10 || lines > 40 {
				t.Errorf("%s, seed %d, case %s: the diff has %d lines", template.ID, seed, d.Case().ID, lines)
			}
			if again, _ := d.Files(); again.Digest() != lab.Files.Digest() {
				t.Errorf("%s, seed %d: a second expansion differs", template.ID, seed)
			}
		}
	}
}

func TestNoFixDrillNamesItsFeature(t *testing.T) {
	_, templates := builtInDrills(t, course.FixDrill)
	features := strings.Fields("`removed` `moved` import lifecycle create_before_destroy prevent_destroy ignore_changes replace_triggered_by for_each")
	for _, template := range templates {
		for seed := range int64(20) {
			lab := mustLoad(t, Drill{template, seed})
			shown := lab.Task + lab.Title + lab.ID
			for _, title := range lab.CheckTitles {
				shown += title
			}
			if i := slices.IndexFunc(features, func(f string) bool { return strings.Contains(shown, f) }); i >= 0 {
				t.Errorf("%s, seed %d names %s", template.ID, seed, features[i])
			}
		}
	}
}

func TestEveryLabAndQuizQuestionHasATopic(t *testing.T) {
	c, _ := builtInDrills(t, course.ReadDrill)
	for _, track := range c.Tracks {
		for _, lab := range track.Labs {
			if !slices.ContainsFunc(c.Topics, func(topic *course.Topic) bool { return slices.Contains(topic.Labs, lab) }) {
				t.Errorf("no topic has the lab %s", lab.ID)
			}
		}
		for _, q := range track.Quiz {
			if !slices.ContainsFunc(c.Topics, func(topic *course.Topic) bool { return slices.Contains(topic.Quiz[track.ID], q.ID) }) {
				t.Errorf("no topic has the question %s/%s", track.ID, q.ID)
			}
		}
	}
}
