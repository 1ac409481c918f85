package tutor_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"tflab/labs/course"
	"tflab/labs/outcome"
	"tflab/labs/progress"
	"tflab/labs/tutor"
)

const day = 24 * time.Hour

const readTemplate = `kind = "read"
topic = "pets"
name = pick(["cat", "dog"])
description = "This keeps the ${name}."
outcomes = ["nothing", "destroy"]
hints = ["Look for the block."]
explanation = "It is in the diff."
case "deleted" {
  diff = ["-resource \"random_pet\" \"${name}\" {} #!\n+locals {}"]
  objects = [{ address = "random_pet.${name}", gets = "destroy", wanted = ["nothing"] }]
  reason = "Its block is deleted."
}
case "kept" {
  diff = ["resource \"random_pet\" \"${name}\" {} #!\n+locals {}"]
  objects = [{ address = "random_pet.${name}", gets = "nothing" }]
  reason = "Its block stays."
}
`

// drillCourse has one lab with a question, a quiz, a read drill on "pets" and a fix drill on "more".
func drillCourse() fstest.MapFS {
	const question = "question \"q\" {\nprompt = \"Is it?\"\nchoice \"a\" {\ntext = \"Yes\"\nwhy = \"It is.\"\nright = true\n}\n" +
		"choice \"b\" {\ntext = \"No\"\nwhy = \"It is.\"\n}\n}\n"
	files := courseOf("a", question)
	for name, text := range map[string]string{
		"t/a/lesson.md": "# Own lab\n\nSummary.\n\n## Step\n\n<!-- ask: q -->\n",
		"t/track.hcl":   "title = \"T\"\nlabs = [\"a\"]\n" + question,
		"_drills/topics.hcl": "topic \"pets\" {\ntitle = \"Pets\"\nlabs = [\"a\"]\n}\n" +
			"topic \"more\" {\ntitle = \"More pets\"\nlabs = []\nquiz = [\"t/q\"]\n}\n",
		"_drills/read/drill.hcl":      readTemplate,
		"_drills/fix/drill.hcl":       "kind = \"fix\"\ntopic = \"more\"\nname = pick([\"b\", \"c\"])\ncase \"only\" {}\n",
		"_drills/fix/starter/main.tf": "resource \"random_pet\" \"a\" {}\n",
		"_drills/fix/lab.hcl": `grading = 2
			task = "Add random_pet.{{ name }}."
			check "added" {
				title = "It is there"
				condition = managed("random_pet.{{ name }}") && survived("random_pet.a")
				failure = "It isn't."
				hints = ["Add it."]
			}
			solution "add" {
				write "more.tf" { content = "resource \"random_pet\" \"{{ name }}\" {}" }
				tf "apply" {}
			}`,
	} {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return files
}

// practiser is a learner with a clock that a test sets.
type practiser struct {
	*learner
	now time.Time
}

func newPractiser(t *testing.T, files fs.FS) *practiser {
	p := &practiser{reopen(t, tutorOptions(t, files), "a"), time.Date(2030, 1, 1, 9, 0, 0, 0, time.UTC)}
	p.SetClock(func() time.Time { return p.now })
	return p
}

func (p *practiser) drill(topic string) string {
	p.t.Helper()
	entry, dir, err := p.NewDrill(p.t.Context(), tutor.PracticeOptions{Topic: topic})
	p.must(err)
	p.lab, p.dir = entry.ID, dir
	return entry.ID
}

// read does a read drill, with a wrong answer to its last question unless right is set.
func (p *practiser) read(right bool) {
	p.t.Helper()
	id := p.drill("pets")
	lesson, err := p.Lesson(id)
	p.must(err)
	for i, q := range lesson.Questions {
		mark, err := p.Mark(p.t.Context(), id, q.ID, "a")
		p.must(err)
		last := i == len(lesson.Questions)-1
		choice := slices.IndexFunc(q.Choices, func(c course.Choice) bool { return (c.ID == mark.Correct) == (right || !last) })
		mark, err = p.Answer(p.t.Context(), id, q.ID, q.Choices[choice].ID)
		if p.must(err); (mark.Scene != nil) != last {
			p.t.Errorf("the real plan should come with the last answer alone, and question %d has %v", i+1, mark.Scene)
		}
	}
}

func (p *practiser) due() (ids []string) {
	p.t.Helper()
	topics, err := p.Topics()
	p.must(err)
	for _, topic := range topics {
		if topic.Due {
			ids = append(ids, topic.ID)
		}
	}
	return ids
}

func (p *practiser) wantDue(when string, ids ...string) {
	p.t.Helper()
	if got := p.due(); !slices.Equal(got, ids) {
		p.t.Fatalf("%s, the due topics are %q, want %q", when, got, ids)
	}
}

func (p *practiser) solveFix() {
	p.t.Helper()
	p.write("more.tf", "resource \"random_pet\" \"b\" {}\nresource \"random_pet\" \"c\" {}\n")
	p.tf("apply", "-auto-approve")
	p.passes()
}

func TestAMissedTopicReturnsUntilItIsPutOffForWeeks(t *testing.T) {
	t.Parallel()
	p := newPractiser(t, drillCourse())
	p.wantDue("at the start")
	_, err := p.Answer(t.Context(), "a", "q", "b")
	p.must(err)
	p.wantDue("after a missed prediction", "pets")
	p.read(false)
	p.wantDue("after a missed drill", "pets")

	for _, days := range []time.Duration{1, 3, 7, 21, 60} {
		p.read(true)
		p.read(true) // it is not due, so this one changes nothing
		p.now = p.now.Add(days*day - time.Minute)
		p.wantDue(fmt.Sprintf("just short of %d days", days))
		p.now = p.now.Add(time.Minute)
		p.wantDue(fmt.Sprintf("after %d days", days), "pets")
	}
	p.read(true)
	topics, err := p.Topics()
	p.must(err)
	p.says(topics[0].When, "in 9 weeks")

	p.now = p.now.Add(-400 * day)
	p.wantDue("after the clock went back by years", "pets")
	p.read(true)
	p.now = p.now.Add(-time.Hour)
	p.wantDue("after it went back by an hour")
	p.now = p.now.Add(59 * day)
	p.wantDue("with the streak kept")

	p.read(false)
	p.read(true)
	p.now = p.now.Add(day)
	p.wantDue("a day after it was missed again", "pets")
}

func TestEachKindOfSlipMakesItsTopicDue(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		slip  func(*practiser) error
		topic string
	}{
		"a quiz answer": {func(p *practiser) error { _, err := p.Answer(p.t.Context(), "t", "q", "b"); return err }, "more"},
		"a solution":    {func(p *practiser) error { _, err := p.Solution(p.t.Context(), "a"); return err }, "pets"},
		"a hint": {func(p *practiser) error {
			p.start().tf("state", "rm", "random_pet.a")
			_, err := p.Hint(p.t.Context(), "a", "")
			return err
		}, "pets"},
		"a hint in a drill": {func(p *practiser) error {
			_, err := p.Hint(p.t.Context(), p.drill("more"), "")
			p.solveFix()
			return err
		}, "more"},
		"a loss in a drill, though undone": {func(p *practiser) error {
			p.drill("more")
			p.tf("apply", "-auto-approve", "-replace=random_pet.a")
			p.write("more.tf", "resource \"random_pet\" \"b\" {}\nresource \"random_pet\" \"c\" {}\n")
			p.tf("apply", "-auto-approve")
			p.check()
			p.reset()
			p.solveFix()
			return nil
		}, "more"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newPractiser(t, drillCourse())
			p.must(c.slip(p))
			p.wantDue("afterwards", c.topic)
			entry, _, err := p.NewDrill(t.Context(), tutor.PracticeOptions{})
			if p.must(err); entry.Drill.Topic.ID != c.topic {
				t.Errorf("the next drill is on %s", entry.Drill.Topic.ID)
			}
			overview, err := p.HandbookOverview()
			p.must(err)
			p.says(overview, "Topics worth another go", "(`"+c.topic+"`)")
		})
	}
}

func TestAPassedLabsTopicIsDueADayLater(t *testing.T) {
	t.Parallel()
	p := newPractiser(t, drillCourse())
	p.start().passes()
	p.wantDue("on the day of the pass")
	p.now = p.now.Add(day)
	p.wantDue("a day later", "pets")
}

func TestADrillChangesNoLabAndOutlivesItsTemplate(t *testing.T) {
	t.Parallel()
	p := newPractiser(t, drillCourse())
	id := p.drill("more")
	p.write("notes.txt", "mine")

	p.opts.Course = courseOf("a", "scene \"it\" {\ntf \"plan\" { expect = run.ok }\n}")
	later := &practiser{learner: reopen(t, p.opts, id)}
	later.solveFix()
	record, err := later.Progress()
	later.must(err)
	if current, _ := later.Default(t.TempDir()); current != id || len(record.Labs) > 0 || record.Drills[id].Result != progress.Unaided {
		t.Errorf("the current id is %s, and the record is %+v", current, record)
	}
	later.says(later.learner.read("notes.txt"), "mine")
}

func TestOnlyOldFinishedDrillsAreCleared(t *testing.T) {
	t.Parallel()
	p := newPractiser(t, drillCourse())
	p.drill("more")
	unfinished := p.dir
	var finished []string
	for range 22 {
		p.now = p.now.Add(-day) // their order must not depend on the clock
		p.must(p.ReviewDrill(p.drill("pets")))
		finished = append(finished, p.dir)
	}
	p.drill("pets")
	for i, dir := range append(finished, unfinished) {
		if _, err := os.Stat(dir); (err == nil) != (i >= 2) {
			t.Errorf("drill %d of 22, or the unfinished one: %v", i+1, err)
		}
	}
	_, err := reopen(t, p.opts, "a").Lesson(filepath.Base(finished[0]))
	p.says(err, "last 20 finished drills")
}

func TestThePlacementTestSortsTheLabs(t *testing.T) {
	t.Parallel()
	p := newPractiser(t, drillCourse())
	questions, err := p.PlacementTest()
	p.must(err)
	for choice, heading := range map[string]string{"b": "You can skip these labs", "a": "Take these labs", "": "Take these labs"} {
		advice, err := p.Place(t.Context(), questions, []string{choice})
		p.must(err)
		p.says(advice, heading+"\n\n- Own lab (`a`)")
	}
	p.wantDue("after a miss on a topic that was never met")
}

func TestVerifyNamesWhatIsWrongWithADrill(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ old, new, says string }{
		{`gets = "destroy"`, `gets = "nothing"`, "drill.hcl:8: seed"},
		{`gets = "destroy"`, `gets = "forget"`, "doesn't offer what random_pet."},
		{`gets = "destroy"`, `gts = "destroy"`, `drill.hcl:10: seed`},
		{`"destroy"]`, `"destroys"]`, `Did you mean "destroy"`},
		{"keeps the ${name}", "keeps the ${names}", `Did you mean "name"`},
		{`pick(["cat", "dog"])`, `"a${name}"`, "depends on itself"},
		{`pick(["cat", "dog"])`, `pick([])`, "not empty"},
		{`topic = "pets"`, `topic = "pet"`, "Did you mean pets"},
		{"{} #!", "{}", "ends in #!"},
		{"hints = ", "hnts = ", `needs the value "hints"`},
	} {
		files := drillCourse()
		files["_drills/read/drill.hcl"].Data = []byte(strings.Replace(readTemplate, c.old, c.new, 1))
		l := reopen(t, tutorOptions(t, files), "a")
		var faults course.Faults
		err := l.VerifyDrills(t.Context(), []string{"read"}, 0, func(v outcome.Verification) { faults = v.Faults })
		l.says(fmt.Sprint(err, faults), c.says)
	}
}
