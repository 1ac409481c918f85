package host

import (
	"errors"
	"sync"

	"tflab/internal/classroom"
	"tflab/labs/class/internal/wire"
)

var errHandDown = errors.New("that learner's hand has come down")

// hands holds what goes with raised hands and must not outlast them. It is only ever in memory.
type hands struct {
	mu     sync.Mutex
	shared map[string]wire.Help // by learner
	// projected is the request whose work is on the projector.
	projected helpRequest
}

// helpRequest names what a learner's hand carried at one time.
type helpRequest struct {
	learner string
	stamp   int64
}

// keepWork holds the work that came with a report, or drops what the learner's record no longer asks for.
func (h *Host) keepWork(id string, sent wire.Help) {
	h.hands.mu.Lock()
	defer h.hands.mu.Unlock()
	// The record is read under the lock, so that a late report can't bring back the work of a lowered hand.
	switch current := h.records.get(id).Report.Help.Stamp; {
	case current != 0 && current == sent.Stamp && sent.Work != nil:
		if h.hands.shared == nil {
			h.hands.shared = map[string]wire.Help{}
		}
		h.hands.shared[id] = sent
	case current != h.hands.shared[id].Stamp:
		delete(h.hands.shared, id)
	}
}

// Work is what a learner shares now, or nil.
func (h *Host) Work(learner string) *classroom.Work {
	h.keepWork(learner, wire.Help{}) // a result file may have lowered the hand
	h.hands.mu.Lock()
	defer h.hands.mu.Unlock()
	return h.hands.shared[learner].Work
}

// markShared adds to a board what the records do not hold.
func (h *Host) markShared(b *Board) {
	h.hands.mu.Lock()
	defer h.hands.mu.Unlock()
	for i, l := range b.Learners {
		b.Learners[i].Shared = l.Request != 0 && h.hands.shared[l.ID].Stamp == l.Request
		// Work that was shared later is not projected, since the instructor has not read it.
		if b.Learners[i].Shared && h.hands.projected == (helpRequest{l.ID, l.Request}) {
			b.Projected = l.ID
		}
	}
}

func (h *Host) project(learner string) error {
	h.hands.mu.Lock()
	defer h.hands.mu.Unlock()
	help, shared := h.hands.shared[learner]
	if learner != "" && !shared {
		return errHandDown
	}
	h.hands.projected = helpRequest{learner, help.Stamp}
	return nil
}

func (h *Host) lowerHand(learner string) error {
	defer h.keepWork(learner, wire.Help{})
	return h.records.update(learner, func(r record) (record, bool) {
		up := r.handUp()
		r.Lowered, r.Report.Help = r.Report.Hand, wire.Help{}
		return r, up
	})
}

func (h *Host) reply(learner, text string) error {
	if text = wire.CleanLine(text, wire.MaxNote); text == "" {
		return errors.New("the reply is empty")
	}
	if h.records.get(learner).ID == "" {
		return errors.New("the reply was not sent, because that learner is not in this class")
	}
	noted := h.currentSettings().Room.Note.Stamp
	return h.records.update(learner, func(r record) (record, bool) {
		r.Reply, r.Answered = wire.Notice{Stamp: wire.NextStamp(max(r.Reply.Stamp, noted)), Text: text}, r.lastAsked()
		return r, true
	})
}
