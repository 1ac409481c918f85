package learner

import (
	"slices"

	"tflab/internal/classroom"
	"tflab/labs/class/internal/wire"
	"tflab/labs/progress"
)

// updateReport puts the learner's progress in the report, and how they stand with what the room has before it.
// It remembers every check that has failed, since the record holds only the latest.
func (m *Member) updateReport(r *wire.Report, record *progress.Record, room wire.Room) {
	p := wire.ProgressOf(record)
	for i, l := range p.Labs {
		p.Labs[i].Missed = r.Lab(l.ID).Missed
		if l.Attempts > 0 { // every starter fails, and that is nobody's mistake
			p.Labs[i].Missed = wire.CleanIDs(slices.Concat(p.Labs[i].Missed, l.Failing))
		}
	}
	// Answering the room's question in its lesson counts as a vote.
	poll := room.Poll
	key := wire.AnswerKey(poll.Owner, poll.Question)
	if choice := p.Answers[key]; poll.Stamp != 0 && choice != "" && choice != r.Answers[key] && r.Vote.Asked != poll.Stamp {
		r.Vote = wire.Vote{Asked: poll.Stamp, Choice: choice}
	}
	r.Progress, r.Level, r.Lacks, r.Drilled = p, wire.Level, m.lacking(room), drilled(record, room.Drill)
}

func (m *Member) lacking(room wire.Room) []string {
	if m.HasLab == nil {
		return nil
	}
	return slices.DeleteFunc(wire.CleanIDs(slices.Concat(room.Labs, []string{room.Pointer.Text})), m.HasLab)
}

// drilled is the result of the room's drill, and of no other.
func drilled(record *progress.Record, given classroom.Drill) wire.Drilled {
	if n := len(record.Placements); given.Topic == "" && n > 0 && record.Placements[n-1].At.After(given.Given) {
		return wire.Drilled{Given: given.Stamp}
	}
	for _, drill := range record.Drills {
		if drill.Topic == given.Topic && drill.Seed == given.Seed && drill.Result != "" {
			return wire.Drilled{Given: given.Stamp, Unaided: drill.Result == progress.Unaided}
		}
	}
	return wire.Drilled{}
}
