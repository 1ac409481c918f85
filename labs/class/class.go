// Package class runs a classroom: a Host gathers what each Member reports, and tells the room what to do next.
//
// A report is a signed copy of all of one learner's progress, and the host keeps the newest. So a report
// can be repeated, lost or carried over as a file, and a learner catches up by sending one more.
//
// This package forwards to internal/host and internal/learner, which share internal/wire. Its types are
// declared here, and are not aliases, because apidiff counts a type that moves to another package as changed.
package class

import (
	"tflab/internal/classroom"
	"tflab/labs/class/internal/wire"
)

// MaxNote is the most characters that a note, a reply or a question may have.
const MaxNote = wire.MaxNote

// Room is what the instructor shows to every learner.
type Room struct {
	// Labs are the day's labs, in order. An empty list means the whole course.
	Labs    []string `json:"labs,omitempty"`
	Note    Notice   `json:"note,omitzero"`
	Pointer Notice   `json:"pointer,omitzero"` // its text is a lab's id
	Poll    Poll     `json:"poll,omitzero"`
	// Own is the poll's question, if that is not one of the course's.
	Own       classroom.OwnQuestion `json:"own,omitzero"`
	Countdown classroom.Countdown   `json:"countdown,omitzero"`
	Drill     classroom.Drill       `json:"drill,omitzero"`
	// Reply is for one learner only, and is never on the board.
	Reply Notice `json:"reply,omitzero"`
}

// Notice is a note, a reply or a pointer. Empty text means none.
type Notice wire.Notice

// QuestionRef names a question of the course.
type QuestionRef wire.QuestionRef

// Poll is a question put to the room. A zero Stamp means none.
type Poll struct {
	Stamp int64 `json:"stamp"`
	QuestionRef
}

func roomOf(r wire.Room) Room {
	return Room{
		Labs: r.Labs, Note: Notice(r.Note), Pointer: Notice(r.Pointer), Poll: Poll{r.Poll.Stamp, QuestionRef(r.Poll.QuestionRef)},
		Own: r.Own, Countdown: r.Countdown, Drill: r.Drill, Reply: Notice(r.Reply),
	}
}
