package class

import (
	"fmt"
	"slices"

	"tflab/labs/internal/store"
)

// SendNote shows text to everyone, in place of the last note. Empty text takes that back.
func (h *Host) SendNote(text string) error {
	return h.changeRoom(func(r *Room) { r.Note = Notice{stamp(r.Note.Stamp), line(text, MaxNote)} })
}

// PointTo invites everyone to a lab. An empty id takes the pointer back.
func (h *Host) PointTo(lab string) error {
	if lab != "" && !slices.Contains(h.current().AllLabs, lab) {
		return fmt.Errorf("the course has no lab %q", lab)
	}
	return h.changeRoom(func(r *Room) { r.Pointer = Notice{stamp(r.Pointer.Stamp), lab} })
}

// Ask puts a question to the room, with a fresh tally.
func (h *Host) Ask(q QuestionRef) error {
	return h.changeRoom(func(r *Room) { r.Poll = Poll{stamp(r.Poll.Stamp), q} })
}

// EndPoll takes the question off the learners' screens.
func (h *Host) EndPoll() error { return h.changeRoom(func(r *Room) { r.Poll = Poll{} }) }

// LowerHand marks a learner's raised hand as dealt with.
func (h *Host) LowerHand(learner string) error {
	return h.ledger.update(learner, func(r record) (record, bool) {
		up := r.handUp()
		r.Lowered = r.Report.Hand
		return r, up
	})
}

// HideNames records whether the board shows numbers in place of names.
func (h *Host) HideNames(hide bool) error {
	return h.change(func(s *settings) { s.NamesHidden = hide })
}

// NamesHidden is what HideNames last set.
func (h *Host) NamesHidden() bool { return h.current().NamesHidden }

func (h *Host) changeRoom(change func(*Room)) error {
	return h.change(func(s *settings) { change(&s.Room) })
}

func (h *Host) change(change func(*settings)) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	next := h.settings
	change(&next)
	if err := store.Write(h.folder.settingsPath(), next); err != nil {
		return err
	}
	h.settings = next
	return nil
}
