package host

import (
	"slices"
	"time"

	"tflab/internal/classroom"
	"tflab/labs/class/internal/wire"
)

// Votes is how the room answered one question. The question is the course's, or else Own.
type Votes struct {
	wire.Poll
	Asked time.Time             `json:"asked"`
	Own   classroom.OwnQuestion `json:"own,omitzero"`
	// Tally counts learners by the id of their choice. classroom.ChoiceID gives the ids of Own's choices.
	Tally map[string]int `json:"tally"`
}

// votes lists every question that was put to the room, in order. The last may still be open.
func (s settings) votes(records []record) []Votes {
	poll := s.Room.Poll
	if poll.Stamp == 0 || s.voteClosed() {
		return s.Votes
	}
	open := Votes{Poll: poll, Asked: time.UnixMilli(poll.Stamp).UTC(), Own: s.Room.Own, Tally: map[string]int{}}
	for _, r := range records {
		if r.Report.Vote.Asked == poll.Stamp {
			open.Tally[r.Report.Vote.Choice]++
		}
	}
	return append(slices.Clip(s.Votes), open)
}

// voteClosed reports whether the tally of the room's question is final.
func (s settings) voteClosed() bool {
	return len(s.Votes) > 0 && s.Votes[len(s.Votes)-1].Poll == s.Room.Poll
}

// closeVotes keeps the tally of the room's question as it stands. Later votes do not count.
func (h *Host) closeVotes(s *settings) {
	records, _ := h.records.all()
	s.Votes = s.votes(bySeat(records))
}
