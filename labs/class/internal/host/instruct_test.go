package host

import (
	"errors"
	"net/http"
	"reflect"
	"strings"
	"testing"
	"time"

	"tflab/internal/classroom"
	"tflab/labs/class/internal/classtest"
	"tflab/labs/class/internal/wire"
	"tflab/labs/internal/store"
	"tflab/labs/progress"
)

func TestEachPollsFinalTallyIsKept(t *testing.T) {
	h, dir := newHost(t)
	l := classtest.Join(t, h.Code(), "Learner")
	vote := func(choice string) { must(t, errors.Join(l.Vote(l.Report(t).Room.Poll, choice), l.Sync(t.Context()))) }
	must(t, h.Do(instruction{Verb: classroom.Ask, Owner: "one", Question: "guess"}))
	vote("b")
	must(t, h.Do(instruction{Verb: classroom.FreezeTally}))
	if vote("a"); !reflect.DeepEqual(h.Board().Tally, map[string]int{"b": 1}) {
		t.Errorf("a vote counted after the answer was shown: %v", h.Board().Tally)
	}
	wantError(t, h.Do(instruction{Verb: classroom.AskOwn, Text: "Lunch?", Choices: []string{"Now", " "}}), "at least two choices")
	must(t, h.Do(instruction{Verb: classroom.AskOwn, Text: "Lunch?", Choices: []string{"Now", "Later"}}))
	vote("a")
	must(t, errors.Join(h.Do(instruction{Verb: classroom.EndPoll}), h.Do(instruction{Verb: classroom.EndPoll}), h.Close()))

	got := serve(t, dir, testClass).currentSettings().votes(nil)
	if len(got) != 2 || got[0].Question != "guess" || got[0].Tally["b"] != 1 || got[1].Own.Prompt != "Lunch?" || got[1].Tally["a"] != 1 {
		t.Errorf("got %+v", got)
	}
}

func TestOnlyTheRoomsDrillIsCounted(t *testing.T) {
	h, _ := newHost(t)
	l := classtest.Join(t, h.Code(), "Learner")
	counts := func(done, unaided int) {
		t.Helper()
		l.Report(t)
		if l.Report(t); h.Board().Drilled != done || h.Board().Unaided != unaided {
			t.Errorf("%d are done and %d unaided, want %d and %d", h.Board().Drilled, h.Board().Unaided, done, unaided)
		}
	}
	must(t, h.Do(instruction{Verb: classroom.GiveDrill, Topic: "moves"}))
	seed := l.Report(t).Room.Drill.Seed
	l.Record.Drills = map[string]progress.Drill{"other": {Topic: "moves", Seed: seed + 1, Result: progress.Unaided}}
	counts(0, 0)
	l.Record.Drills["given"] = progress.Drill{Topic: "moves", Seed: seed, Result: progress.Unaided}
	counts(1, 1)

	l.Record.Placements = []progress.Placement{{At: time.Now().Add(-time.Hour)}}
	must(t, h.Do(instruction{Verb: classroom.GiveDrill}))
	counts(0, 0)
	l.Record.Placements = append(l.Record.Placements, progress.Placement{At: time.Now().Add(time.Minute)})
	counts(1, 0)
}

func TestTheHostLearnsAtOnceOfALabThatALearnerLacks(t *testing.T) {
	h, _ := newHost(t)
	l := classtest.Join(t, h.Code(), "Learner")
	l.HasLab = func(id string) bool { return id != "three" }
	for _, step := range []struct{ lab, lacks string }{{"two", ""}, {"three", "three"}, {"", ""}} {
		must(t, h.Do(instruction{Verb: classroom.PointTo, Owner: step.lab}))
		if s := l.Report(t); s.Pending || strings.Join(h.Board().Learners[0].Lacks, "") != step.lacks {
			t.Errorf("pointing to %q: got %+v", step.lab, h.Board().Learners[0])
		}
	}
}

func TestAnAttachedBoardActsOnTheHostAndOutlastsIt(t *testing.T) {
	h, dir := newHost(t)
	l := classtest.Join(t, h.Code(), "Learner")
	must(t, errors.Join(l.AskForHelp(t.Context(), "Why?", workSaying("my code")), l.Sync(t.Context())))
	attached, err := Attach(dir)
	must(t, err)
	defer attached.Close()
	must(t, attached.Do(instruction{Verb: classroom.SendNote, Text: "Hello"}))
	wantError(t, attached.Do(instruction{Verb: classroom.CountDown, Length: 9 * time.Hour}), "from 1 to 480 minutes")
	if got := attached.Work(attached.Board().Learners[0].ID); got.Lines[0].Text != "my code" || l.Report(t).Room.Note.Text != "Hello" {
		t.Errorf("got %+v", got)
	}

	var desk deskFile
	must(t, store.Read(deskPath(dir), wire.Version, &desk))
	req, err := http.NewRequestWithContext(t.Context(), http.MethodPost, "http://"+desk.Address, strings.NewReader("{}"))
	must(t, err)
	req.Header.Set("Authorization", wire.Authorization(h.secret))
	resp, err := attached.client.Do(req)
	must(t, err)
	if resp.Body.Close(); resp.StatusCode != http.StatusUnauthorized || !strings.HasPrefix(desk.Address, "127.0.0.1:") {
		t.Errorf("the join code got %d at %s", resp.StatusCode, desk.Address)
	}

	must(t, h.Close())
	if b := attached.Board(); !b.Stopped || len(b.Learners) != 1 {
		t.Errorf("while the host is stopped: %+v", b)
	}
	_, err = Attach(dir)
	wantError(t, err, "no class is running")
	serve(t, dir, testClass)
	if b := attached.Board(); b.Stopped || b.Fault != nil || b.Room.Note.Text != "Hello" {
		t.Errorf("after the restart: %+v", b)
	}
}
