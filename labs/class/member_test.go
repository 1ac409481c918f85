package class

import (
	"errors"
	"net"
	"os"
	"reflect"
	"testing"
)

func TestProgressCatchesUpAfterARestart(t *testing.T) {
	h, dir := newHost(t)
	p := join(t, h, "Learner")
	must(t, h.SendNote("Back at two"))
	must(t, h.Close())
	for _, failing := range [][]string{{"intact"}, nil} {
		if err := p.try("one", failing...).SyncBriefly(t.Context()); !errors.Is(err, ErrUnreachable) {
			t.Fatalf("with the host down: %v", err)
		}
	}
	caughtUp := make(chan error)
	go func() { caughtUp <- CatchUp(t.Context(), p.dir) }()
	again := serve(t, dir, testClass)
	if again.Code() != h.Code() {
		t.Fatalf("the code went from %s to %s", h.Code(), again.Code())
	}
	must(t, <-caughtUp)
	got := results(t, dir)
	if row := got.Rows[0]; got.Learners != 1 || row.Status != "passed" || row.Attempts != 2 {
		t.Errorf("got %+v", got)
	}
	if want := []Mistake{{"one", "intact", 1, 1}}; !reflect.DeepEqual(got.Mistakes, want) {
		t.Errorf("the mistake made while the host was down: got %v", got.Mistakes)
	}
	if s, _ := p.Status(); s.Pending || s.Room.Note.Text != "Back at two" {
		t.Errorf("got %+v", s)
	}
}

func TestASilentHostIsGivenUpOn(t *testing.T) {
	h, _ := newHost(t)
	silent, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer silent.Close()
	p := newPupil(t)
	must(t, p.Join(t.Context(), JoinOptions{Code: h.Code(), Name: "Learner", Host: silent.Addr().String(), Offline: true}))
	wantError(t, p.try("one").SyncBriefly(t.Context()), "no answer")
	if s, _ := readMembership(p.path); !s.Silent || !s.pending() {
		t.Errorf("the next command would wait as long, or the result is forgotten: %+v", s)
	}
}

func TestJoiningAgainKeepsOneRecord(t *testing.T) {
	h, dir := newHost(t)
	other, _ := newHost(t)
	p := join(t, h, "Typo")
	must(t, p.Join(t.Context(), JoinOptions{Code: h.Code(), Name: "Right"}))
	if got := h.Board().Learners; len(got) != 1 || got[0].Name != "Right" {
		t.Errorf("after a change of name: %+v", got)
	}
	must(t, p.Join(t.Context(), JoinOptions{Code: other.Code(), Name: "Typo"}))
	must(t, os.WriteFile(p.path, []byte("{"), 0o600))
	wantError(t, p.Sync(t.Context()), "join the class again")
	must(t, p.Join(t.Context(), JoinOptions{Code: h.Code(), Name: "Typo"}))
	if got := results(t, dir); got.Learners != 1 || got.Rows[0].Name != "Typo" {
		t.Errorf("got %+v", got)
	}
	if h.Board().Learners[0].ID == other.Board().Learners[0].ID {
		t.Error("two hosts see the same id")
	}
}

func TestClonesOfOneMachineAreSeparateLearners(t *testing.T) {
	h, _ := newHost(t)
	image := join(t, h, "Trial")
	_, err := image.Leave(t.Context())
	must(t, err)
	for _, name := range []string{"A", "B", "Trial"} {
		clone := newPupil(t)
		must(t, os.CopyFS(string(clone.dir), os.DirFS(string(image.dir))))
		must(t, clone.Join(t.Context(), JoinOptions{Code: h.Code(), Name: name}))
	}
	if got := h.Board().Learners; len(got) != 3 || got[0].Left {
		t.Errorf("got %+v", got)
	}
}

func TestLeavingEndsReports(t *testing.T) {
	h, dir := newHost(t)
	p := join(t, h, "Learner").try("one")
	must(t, p.SetHand(t.Context(), true))
	if delivered, err := p.Leave(t.Context()); !delivered || err != nil {
		t.Fatal(delivered, err)
	}
	if err := p.try("two").Sync(t.Context()); !errors.Is(err, ErrNotJoined) {
		t.Errorf("got %v", err)
	}
	if _, err := Import(dir, saved(t, p)); err != nil {
		t.Error(err)
	}
	if l := h.Board().Learners[0]; !l.Left || l.Hand || l.Passed != 1 || results(t, dir).Rows[1].Status != "new" {
		t.Errorf("got %+v", l)
	}
}

func TestHandGoesUpAndIsLowered(t *testing.T) {
	h, _ := newHost(t)
	p := join(t, h, "Learner")
	for range 2 {
		must(t, p.SetHand(t.Context(), true))
		if !p.status(t).Hand || !h.Board().Learners[0].Hand {
			t.Fatal("the hand is not up")
		}
		must(t, h.LowerHand(h.Board().Learners[0].ID))
		if h.Board().Learners[0].Hand {
			t.Fatal("the hand is still up")
		}
	}
	if p.try("one", "x").status(t).Hand || h.Board().Learners[0].Hand {
		t.Error("a report put the hand back up")
	}
}

func TestNewsIsToldOnce(t *testing.T) {
	h, _ := newHost(t)
	p := join(t, h, "Learner")
	wantError(t, h.PointTo("nowhere"), "no lab")
	for range 2 {
		must(t, errors.Join(h.SendNote("Break"), h.PointTo("two"), p.Sync(t.Context())))
		if news, _ := p.News(); news.Note.Text != "Break" || news.Pointer.Text != "two" {
			t.Errorf("got %+v", news)
		}
		must(t, p.Sync(t.Context()))
		if news, _ := p.News(); !reflect.DeepEqual(news, Room{}) {
			t.Errorf("told again: %+v", news)
		}
	}
}

func TestTallyCountsThisAskingOnly(t *testing.T) {
	h, _ := newHost(t)
	q := QuestionRef{"one", "guess"}
	voter, reader, early := join(t, h, "A"), join(t, h, "B"), join(t, h, "C")
	early.now.Answers = map[string]string{"one/guess": "c"}
	early.status(t)
	must(t, h.Ask(q))
	poll := voter.status(t).Room.Poll
	must(t, errors.Join(voter.Vote(poll, "b"), voter.Vote(poll, "a")))
	reader.status(t)
	reader.now.Answers = map[string]string{"one/guess": "b"}
	for _, p := range []*pupil{voter, reader, early, early} {
		p.status(t)
	}
	if got := h.Board().Tally; !reflect.DeepEqual(got, map[string]int{"a": 1, "b": 1}) {
		t.Errorf("got %v", got)
	}
	must(t, h.Ask(q))
	if s := voter.status(t); s.Vote != "" || len(h.Board().Tally) > 0 {
		t.Errorf("old votes count: %+v, %v", s, h.Board().Tally)
	}
	wantError(t, voter.Vote(poll, "a"), "no longer")
}

func TestAnotherCourseIsRefused(t *testing.T) {
	h, _ := newHost(t)
	p := join(t, h, "Learner")
	p.course = "mine"
	wantError(t, p.Sync(t.Context()), `on the course "demo", not "mine"`)
	wantError(t, p.Join(t.Context(), JoinOptions{Code: h.Code(), Name: "Learner"}), `on the course "demo", not "mine"`)
}
