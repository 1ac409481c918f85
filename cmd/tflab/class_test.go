package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tflab/labs/class"
	"tflab/labs/home"
)

func TestClassSurvivesAKilledHost(t *testing.T) {
	t.Parallel()
	course := classCourse(t)
	instructor := newLaptop(t, course)
	code, kill := instructor.host()
	var room []laptop
	for _, name := range []string{"Same", "Same", "=受講者 🎓"} {
		l := newLaptop(t, course)
		l.run(0, "class", "join", strings.ToLower(code), "--name", name)
		room = append(room, l)
	}
	room[0].pass("one")
	room[1].run(1, "check", "one")
	room[1].run(0, "hint", "one")
	instructor.exported(0, "Same,one,passed,1,0,", "Same,one,started,1,1,")

	kill()
	instructor.exported(0, "Same,one,passed,1,0,", "Same,one,started,1,1,")
	room[1].pass("one")
	room[2].pass("two")

	if again, _ := instructor.host(); again != code {
		t.Fatalf("the code went from %s to %s", code, again)
	}
	room[0].pass("two")
	// The other two run nothing more: their results must arrive by themselves.
	instructor.exported(30*time.Second, "Same,one,passed,1,0,", "Same,two,passed,1,0,", "Same,one,passed,2,1,", "Same,two,new,",
		"'=受講者 🎓,one,new,", "'=受講者 🎓,two,passed,1,0,")
	out, _ := instructor.run(0, "class", "export", "--json")
	wantText(t, out, `"mistakes": [ { "lab": "one", "check": "applied", "learners": 1, "of": 2 } ]`)
	out, _ = instructor.run(0, "class", "status")
	wantText(t, out, "is running", code, "Learners: 3")
	for _, l := range room {
		l.run(0, "class", "leave")
	}
}

func TestClassReachesALearnerOnPlainCommands(t *testing.T) {
	t.Parallel()
	l := newLaptop(t, classCourse(t))
	h, err := class.Serve(home.Dir(t.TempDir()), class.HostOptions{Course: "workshop", AllLabs: []string{"one", "two"}, Labs: []string{"two"}, Listen: "127.0.0.1:0"})
	if err != nil {
		t.Fatal(err)
	}
	defer h.Close()
	builtIn := laptop{t: t, home: l.home}
	_, stderr := builtIn.run(2, "class", "join", h.Code(), "--name", "Learner")
	wantText(t, stderr, `on the course "workshop", not "tflab"`, "--course")
	out, _ := l.run(0, "class", "join", h.Code(), "--name", "Learner")
	wantText(t, out, "your name", "never shared", "Today's labs new two: Lab two")
	_, stderr = l.run(2, "class", "answer", "a")
	wantText(t, stderr, "no question before the room")

	if err := errors.Join(h.SendNote("Back at two"), h.PointTo("two"), h.Ask(class.QuestionRef{Owner: "two", Question: "guess"})); err != nil {
		t.Fatal(err)
	}
	l.run(0, "class", "hand")
	out, _ = l.run(0, "class", "status")
	wantText(t, out, "Your hand is up", "Back at two", "tflab --course "+l.course+" lesson two", "Which command changes state?", "b) validate")
	l.run(2, "class", "answer", "z")
	l.run(0, "class", "answer", "B")
	if b := h.Board(); b.Tally["b"] != 1 || !b.Learners[0].Hand {
		t.Errorf("got %+v", b)
	}

	if err := h.SendNote("Ten more minutes"); err != nil {
		t.Fatal(err)
	}
	var told string
	for range 3 {
		out, stderr = l.run(1, "check", "one", "--json")
		told += stderr
		if strings.Contains(out, "minutes") {
			t.Errorf("the note is in the JSON: %s", out)
		}
	}
	if strings.Count(told, "Ten more minutes") != 1 || strings.Contains(told, "Back at two") {
		t.Errorf("the new note should be told once, and alone:\n%s", told)
	}

	builtIn.run(0, "class", "leave")
	l.run(1, "check", "two")
	if got := h.Board().Learners[0]; !got.Left || got.Lab != "one" {
		t.Errorf("after leaving: %+v", got)
	}
}

func TestClassByResultFiles(t *testing.T) {
	t.Parallel()
	course, stick := classCourse(t), t.TempDir()
	instructor, l := newLaptop(t, course), newLaptop(t, course)
	code, kill := instructor.host("--labs", "two, t")
	kill()
	_, stderr := l.run(2, "class", "join", code, "--name", "Learner")
	wantText(t, stderr, "can't reach the class", "--offline")
	l.pass("one")
	l.run(0, "answer", "one", "guess", "a")
	l.run(0, "class", "join", code, "--name", "Learner", "--offline")
	l.run(0, "class", "save", stick)
	if out, _ := l.run(0, "class", "save", "-"); strings.Contains(out, "private_name") || strings.Contains(out, l.home) {
		t.Errorf("the result tells of the learner's files:\n%s", out)
	}
	if err := os.WriteFile(filepath.Join(stick, "other.json"), []byte("{}"), 0o600); err != nil {
		t.Fatal(err)
	}
	out, stderr := instructor.run(2, "class", "import", stick)
	wantText(t, out+stderr, "Imported Learner: 1 passed", "other.json: it is not a tflab result")
	out, _ = instructor.run(0, "class", "import", filepath.Join(stick, "tflab-*.json"))
	wantText(t, out, "Nothing new")
	out, _ = instructor.run(0, "class", "export", "--bom")
	if rows := strings.Split(out, "\n"); !strings.HasPrefix(out, "\ufeffname,") || !strings.HasPrefix(rows[1], "Learner,two,new") || !strings.HasPrefix(rows[2], "Learner,one,passed") {
		t.Errorf("got\n%s", out)
	}
	out, _ = instructor.run(0, "class", "export", "--json")
	wantText(t, out, `"answers": { "guess": "a" }`)
}
