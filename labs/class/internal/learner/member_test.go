package learner_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"tflab/internal/classroom"
	"tflab/labs/class/internal/classtest"
	"tflab/labs/class/internal/client"
	"tflab/labs/class/internal/host"
	"tflab/labs/class/internal/joincode"
	"tflab/labs/class/internal/learner"
	"tflab/labs/class/internal/wire"
	"tflab/labs/home"
	"tflab/labs/internal/store"
	"tflab/labs/progress"
)

var must, wantError = classtest.Must, classtest.WantError

type instruction = classroom.Instruction

// serve hosts the class in dir on loopback, until the test ends.
func serve(t *testing.T, dir home.Dir) *host.Host {
	t.Helper()
	opts := host.Options{Course: "demo", AllLabs: []string{"one", "two", "three"}, Listen: "127.0.0.1:0"}
	h, err := host.Serve(dir, opts)
	must(t, err)
	t.Cleanup(func() { h.Close() })
	return h
}

func newHost(t *testing.T) (*host.Host, home.Dir) {
	t.Helper()
	dir := home.Dir(t.TempDir())
	return serve(t, dir), dir
}

func results(t *testing.T, dir home.Dir) host.Results {
	t.Helper()
	r, err := host.ReadResults(dir, "")
	must(t, err)
	return r
}

func memberFile(l *classtest.Learner) string { return filepath.Join(l.Dir.Class(), "member.json") }

func answerInLesson(l *classtest.Learner, choice string) {
	l.Record.Labs["one"] = progress.Lab{Answers: map[string]progress.Answer{"guess": {Choice: choice}}}
}

func TestProgressCatchesUpAfterARestart(t *testing.T) {
	h, dir := newHost(t)
	p := classtest.Join(t, h.Code(), "Learner")
	must(t, h.Do(instruction{Verb: classroom.SendNote, Text: "Back at two"}))
	must(t, h.Close())
	for _, failing := range [][]string{{"intact"}, nil} {
		if err := p.Try("one", failing...).SyncBriefly(t.Context()); !errors.Is(err, client.ErrUnreachable) {
			t.Fatalf("with the host down: %v", err)
		}
	}
	caughtUp := make(chan error)
	go func() { caughtUp <- learner.CatchUp(t.Context(), p.Dir) }()
	again := serve(t, dir)
	if again.Code() != h.Code() {
		t.Fatalf("the code went from %s to %s", h.Code(), again.Code())
	}
	must(t, <-caughtUp)
	got := results(t, dir)
	if row := got.Rows[0]; got.Learners != 1 || row.Status != "passed" || row.Attempts != 2 {
		t.Errorf("got %+v", got)
	}
	if want := []host.Mistake{{Lab: "one", Check: "intact", Learners: 1, Of: 1}}; !reflect.DeepEqual(got.Mistakes, want) {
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
	p := classtest.NewLearner(t)
	opts := learner.JoinOptions{Code: h.Code(), Name: "Learner", Host: silent.Addr().String(), Offline: true}
	must(t, p.Join(t.Context(), opts))
	wantError(t, p.Try("one").SyncBriefly(t.Context()), "no answer")
	var stored struct{ Silent bool }
	must(t, store.Read(memberFile(p), wire.Version, &stored))
	if s, _ := p.Status(); !stored.Silent || !s.Pending {
		t.Errorf("the next command would wait as long, or the result is forgotten: %+v", s)
	}
}

func TestJoiningAgainKeepsOneRecord(t *testing.T) {
	h, dir := newHost(t)
	other, _ := newHost(t)
	p := classtest.Join(t, h.Code(), "Typo")
	must(t, p.Join(t.Context(), learner.JoinOptions{Code: h.Code(), Name: "Right"}))
	if got := h.Board().Learners; len(got) != 1 || got[0].Name != "Right" {
		t.Errorf("after a change of name: %+v", got)
	}
	must(t, p.Join(t.Context(), learner.JoinOptions{Code: other.Code(), Name: "Typo"}))
	must(t, os.WriteFile(memberFile(p), []byte("{"), 0o600))
	wantError(t, p.Sync(t.Context()), "join the class again")
	must(t, p.Join(t.Context(), learner.JoinOptions{Code: h.Code(), Name: "Typo"}))
	if got := results(t, dir); got.Learners != 1 || got.Rows[0].Name != "Typo" {
		t.Errorf("got %+v", got)
	}
	if h.Board().Learners[0].ID == other.Board().Learners[0].ID {
		t.Error("two hosts see the same id")
	}
}

func TestClonesOfOneMachineAreSeparateLearners(t *testing.T) {
	h, _ := newHost(t)
	image := classtest.Join(t, h.Code(), "Trial")
	_, err := image.Leave(t.Context())
	must(t, err)
	for _, name := range []string{"A", "B", "Trial"} {
		clone := classtest.NewLearner(t)
		must(t, os.CopyFS(string(clone.Dir), os.DirFS(string(image.Dir))))
		must(t, clone.Join(t.Context(), learner.JoinOptions{Code: h.Code(), Name: name}))
	}
	if got := h.Board().Learners; len(got) != 3 || got[0].Left {
		t.Errorf("got %+v", got)
	}
}

func TestLeavingEndsReports(t *testing.T) {
	h, dir := newHost(t)
	p := classtest.Join(t, h.Code(), "Learner").Try("one")
	must(t, p.SetHand(t.Context(), true))
	if delivered, err := p.Leave(t.Context()); !delivered || err != nil {
		t.Fatal(delivered, err)
	}
	if err := p.Try("two").Sync(t.Context()); !errors.Is(err, learner.ErrNotJoined) {
		t.Errorf("got %v", err)
	}
	if _, err := host.Import(dir, p.SaveResult(t)); err != nil {
		t.Error(err)
	}
	if l := h.Board().Learners[0]; !l.Left || l.Hand || l.Passed != 1 || results(t, dir).Rows[1].Status != "new" {
		t.Errorf("got %+v", l)
	}
}

func TestHandGoesUpAndIsLowered(t *testing.T) {
	h, _ := newHost(t)
	p := classtest.Join(t, h.Code(), "Learner")
	for range 2 {
		must(t, p.SetHand(t.Context(), true))
		if !p.Report(t).Hand || !h.Board().Learners[0].Hand {
			t.Fatal("the hand is not up")
		}
		must(t, h.Do(instruction{Verb: classroom.LowerHand, Learner: h.Board().Learners[0].ID}))
		if h.Board().Learners[0].Hand {
			t.Fatal("the hand is still up")
		}
	}
	if p.Try("one", "x").Report(t).Hand || h.Board().Learners[0].Hand {
		t.Error("a report put the hand back up")
	}
}

func TestNewsIsToldOnce(t *testing.T) {
	h, _ := newHost(t)
	p := classtest.Join(t, h.Code(), "Learner")
	wantError(t, h.Do(instruction{Verb: classroom.PointTo, Owner: "nowhere"}), "no lab")
	for range 2 {
		must(t, errors.Join(h.Do(instruction{Verb: classroom.SendNote, Text: "Break"}), h.Do(instruction{Verb: classroom.PointTo, Owner: "two"}), p.Sync(t.Context())))
		if news, _ := p.News(); news.Note.Text != "Break" || news.Pointer.Text != "two" {
			t.Errorf("got %+v", news)
		}
		must(t, p.Sync(t.Context()))
		if news, _ := p.News(); !reflect.DeepEqual(news, wire.Room{}) {
			t.Errorf("told again: %+v", news)
		}
	}
}

func TestTallyCountsThisAskingOnly(t *testing.T) {
	h, _ := newHost(t)
	ask := instruction{Verb: classroom.Ask, Owner: "one", Question: "guess"}
	voter, reader := classtest.Join(t, h.Code(), "A"), classtest.Join(t, h.Code(), "B")
	early := classtest.Join(t, h.Code(), "C")
	answerInLesson(early, "c")
	early.Report(t)
	must(t, h.Do(ask))
	poll := voter.Report(t).Room.Poll
	must(t, errors.Join(voter.Vote(poll, "b"), voter.Vote(poll, "a")))
	reader.Report(t)
	answerInLesson(reader, "b")
	for _, p := range []*classtest.Learner{voter, reader, early, early} {
		p.Report(t)
	}
	if got := h.Board().Tally; !reflect.DeepEqual(got, map[string]int{"a": 1, "b": 1}) {
		t.Errorf("got %v", got)
	}
	must(t, h.Do(ask))
	if s := voter.Report(t); s.Vote != "" || len(h.Board().Tally) > 0 {
		t.Errorf("old votes count: %+v, %v", s, h.Board().Tally)
	}
	wantError(t, voter.Vote(poll, "a"), "no longer")
}

func TestAnotherCourseIsRefused(t *testing.T) {
	h, _ := newHost(t)
	p := classtest.Join(t, h.Code(), "Learner")
	p.Member = learner.New(p.Dir, "mine", func() (*progress.Record, error) { return &p.Record, nil })
	defer p.Close()
	wantError(t, p.Sync(t.Context()), `on the course "demo", not "mine"`)
	wantError(t, p.Join(t.Context(), learner.JoinOptions{Code: h.Code(), Name: "Learner"}),
		`on the course "demo", not "mine"`)
}

func TestALoneLearnersHomeStaysUntouched(t *testing.T) {
	p := classtest.NewLearner(t)
	if err := p.SyncBriefly(t.Context()); !errors.Is(err, learner.ErrNotJoined) {
		t.Errorf("got %v", err)
	}
	if files, _ := os.ReadDir(string(p.Dir)); len(files) > 0 {
		t.Errorf("wrote %v", files)
	}
}

func TestNoEscapeComesFromTheHost(t *testing.T) {
	const dirty = "a\x1b]0;title\x07\x1b[2J\u202eb"
	notice := wire.Notice{Stamp: 1, Text: dirty}
	identity := joincode.NewIdentity()
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_ = json.NewEncoder(w).Encode(wire.Reply{Version: wire.Version, Room: wire.Room{
			Labs: []string{dirty}, Note: notice, Pointer: notice,
			Poll: wire.Poll{Stamp: 1, QuestionRef: wire.QuestionRef{Owner: dirty, Question: dirty}},
			Own:  classroom.OwnQuestion{Prompt: dirty, Choices: []string{dirty, dirty}}, Reply: notice,
			Countdown: classroom.Countdown{Stamp: 1, Lab: dirty}, Drill: classroom.Drill{Stamp: 1, Topic: dirty},
		}})
	}))
	server.TLS, _ = identity.ServerTLS()
	server.StartTLS()
	defer server.Close()
	p := classtest.NewLearner(t)
	code := joincode.Code{Addr: netip.MustParseAddrPort(server.Listener.Addr().String()), Secret: identity.Secret()}
	must(t, p.Join(t.Context(), learner.JoinOptions{Code: code.String(), Name: "Learner"}))
	got := fmt.Sprint(p.Report(t).Room)
	if strings.Count(got, "ab") != 11 || strings.ContainsAny(got, "\x1b\x07\u202e") {
		t.Errorf("got %q", got)
	}
}
