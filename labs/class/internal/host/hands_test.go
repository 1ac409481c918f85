package host

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tflab/internal/classroom"
	"tflab/labs/class/internal/classtest"
	"tflab/labs/class/internal/wire"
	"tflab/labs/home"
)

type instruction = classroom.Instruction

func workSaying(text string) *classroom.Work {
	return &classroom.Work{Lab: "one", Lines: []classroom.Line{{Text: text}}}
}

// onDisk reports whether any file under dir has some text.
func onDisk(t *testing.T, dir home.Dir, text string) (found bool) {
	must(t, filepath.WalkDir(string(dir), func(path string, _ fs.DirEntry, err error) error {
		data, _ := os.ReadFile(path)
		found = found || strings.Contains(string(data), text)
		return err
	}))
	return found
}

func TestSharedWorkGoesWhenTheHandComesDown(t *testing.T) {
	for name, lower := range map[string]func(h *Host, l *classtest.Learner, id string) error{
		"the instructor lowers it": func(h *Host, l *classtest.Learner, id string) error {
			// The learner has not heard, so their next report still has the work.
			return errors.Join(h.Do(instruction{Verb: classroom.LowerHand, Learner: id}), l.Try("one", "x").Sync(t.Context()))
		},
		"the learner lowers it": func(_ *Host, l *classtest.Learner, _ string) error {
			return errors.Join(l.SetHand(t.Context(), false), l.Sync(t.Context()))
		},
		"the learner leaves": func(_ *Host, l *classtest.Learner, _ string) error {
			_, err := l.Leave(t.Context())
			return err
		},
	} {
		t.Run(name, func(t *testing.T) {
			h, dir := newHost(t)
			l := classtest.Join(t, h.Code(), "Learner")
			must(t, errors.Join(l.AskForHelp(t.Context(), "Why?", workSaying("my code")), l.Sync(t.Context())))
			got := h.Board().Learners[0]
			must(t, h.Do(instruction{Verb: classroom.Project, Learner: got.ID}))
			if !got.Shared || got.Question != "Why?" || h.Work(got.ID).Lines[0].Text != "my code" || h.Board().Projected != got.ID {
				t.Fatalf("got %+v", got)
			}
			if saved, _ := l.Result(); onDisk(t, dir, "my code") || strings.Contains(string(saved), "my code") || !onDisk(t, l.Dir, "my code") {
				t.Error("the work should be in the learner's home, and in no file of the host's and no result file")
			}
			must(t, lower(h, l, got.ID))
			b := h.Board()
			if got := b.Learners[0]; got.Hand || got.Shared || got.Question != "" || b.Projected != "" || len(h.hands.shared) > 0 {
				t.Errorf("the host still has %+v, %v", got, h.hands.shared)
			}
			if onDisk(t, l.Dir, "my code") {
				t.Error("the learner would send the work again")
			}
		})
	}
}

func TestWorkLeavesTheProjectorToAQuestionOrABreak(t *testing.T) {
	h, _ := newHost(t)
	l := classtest.Join(t, h.Code(), "Learner")
	must(t, errors.Join(l.AskForHelp(t.Context(), "", workSaying("my code")), l.Sync(t.Context())))
	for _, c := range []struct {
		instruction
		stays bool
	}{
		{instruction{Verb: classroom.Ask, Owner: "one", Question: "q"}, false},
		{instruction{Verb: classroom.AskOwn, Text: "Ready?", Choices: []string{"Yes", "No"}}, false},
		{instruction{Verb: classroom.CountDown, Length: time.Minute}, false},
		{instruction{Verb: classroom.CountDown, Owner: "one", Length: time.Minute}, true},
		{instruction{Verb: classroom.SendNote, Text: "Look"}, true},
	} {
		must(t, errors.Join(h.Do(instruction{Verb: classroom.Project, Learner: h.Board().Learners[0].ID}), h.Do(c.instruction)))
		if stays := h.Board().Projected != ""; stays != c.stays {
			t.Errorf("after %+v, the work is projected: %v", c.instruction, stays)
		}
	}
}

func TestAReplyToALearnerOfAnEarlierClassIsRefused(t *testing.T) {
	h, _ := newHost(t)
	wantError(t, h.Do(instruction{Verb: classroom.Reply, Learner: "L1", Text: "Look"}), "not in this class")
}

func TestSharedWorkReturnsAfterARestart(t *testing.T) {
	h, dir := newHost(t)
	l := classtest.Join(t, h.Code(), "Learner")
	must(t, errors.Join(l.AskForHelp(t.Context(), "Why?", workSaying("my code")), l.Sync(t.Context()), h.Close()))
	h = serve(t, dir, testClass)
	if got := h.Board().Learners[0]; got.Shared || got.Question != "Why?" {
		t.Errorf("before the next report: %+v", got)
	}
	if l.Report(t); !h.Board().Learners[0].Shared {
		t.Error("the next report did not bring the work")
	}
}

func TestAskingAgainKeepsThePlaceAndNeedsANewReply(t *testing.T) {
	h, _ := newHost(t)
	l := classtest.Join(t, h.Code(), "Learner")
	must(t, errors.Join(l.AskForHelp(t.Context(), "First", workSaying("read")), l.Sync(t.Context())))
	id := h.Board().Learners[0].ID
	raised := h.records.get(id).Raised
	must(t, errors.Join(h.Do(instruction{Verb: classroom.Reply, Learner: id, Text: "Look"}), h.Do(instruction{Verb: classroom.Project, Learner: id})))
	if got := h.Board().Learners[0]; got.Reply != "Look" {
		t.Errorf("got %+v", got)
	}
	must(t, errors.Join(l.AskForHelp(t.Context(), "", workSaying("unread")), l.Sync(t.Context())))
	b := h.Board()
	if got := b.Learners[0]; got.Reply != "" || got.Question != "First" || h.Work(id).Lines[0].Text != "unread" || !h.records.get(id).Raised.Equal(raised) {
		t.Errorf("got %+v", got)
	}
	if b.Projected != "" {
		t.Error("work that the instructor has not read is on the projector")
	}
	wantError(t, l.AskForHelp(t.Context(), strings.Repeat("é", wire.MaxNote+1), nil), "281 characters")
}

func TestWhatAHandCarriesIsCleanedAndLimited(t *testing.T) {
	h, _ := newHost(t)
	const dirty = "  a\x1b]52;c;AAAA\x07\x1b[2J\u202e\r\nb <b> =1+1"
	work := workSaying(dirty)
	for i := range 2000 {
		work.Lines = append(work.Lines, classroom.Line{Kind: "\x1b", Text: fmt.Sprint("<line> ", i)})
	}
	work.Lab = dirty
	post(t, h, signedReport(t, h, 1, wire.Report{Seq: 1, Name: "Learner", Hand: 1, Help: wire.Help{Stamp: 1, Question: dirty, Work: work}}))
	l := h.Board().Learners[0]
	got := h.Work(l.ID)
	data, _ := json.Marshal(got.Lines)
	if l.Question != "a b <b> =1+1" || got.Lab != l.Question || got.Lines[0].Text != "  a b <b> =1+1" {
		t.Errorf("got %q, %q and %q", l.Question, got.Lab, got.Lines[0].Text)
	}
	if !got.Cut || len(data) > classroom.MaxWork+1 || len(data) < classroom.MaxWork-100 {
		t.Errorf("the work has %d bytes, and Cut is %v", len(data), got.Cut)
	}
}

func TestAFirstLevelLearnerGetsTheReplyAsANote(t *testing.T) {
	room := wire.Room{Note: wire.Notice{Stamp: 5, Text: "To all"}, Poll: wire.Poll{Stamp: 6}, Own: classroom.OwnQuestion{Prompt: "Lunch?"}}
	for stamp, want := range map[int64]string{4: "To all", 7: "(Only to you) Look"} {
		got := replyTo(record{Reply: wire.Notice{Stamp: stamp, Text: "Look"}}, room, room.Countdown.Ends).Room
		if got.Note.Text != want || got.Poll.Stamp != 0 {
			t.Errorf("a reply at %d: got %+v", stamp, got)
		}
	}
}
