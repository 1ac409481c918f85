package host

import (
	"time"

	"tflab/internal/classroom"
	"tflab/labs/class/internal/wire"
)

// replyTo is what one learner is told.
func replyTo(r record, room wire.Room, now time.Time) wire.Reply {
	room.Reply = r.Reply
	if r.Report.Level < wire.HelpLevel {
		room = forFirstLevel(room)
	}
	return wire.Reply{Level: wire.Level, Seat: r.Seat, Lowered: r.Lowered, Room: room, Now: now.UTC()}
}

// forFirstLevel fits a room to a learner who can show only a note, a pointer and the course's questions.
func forFirstLevel(room wire.Room) wire.Room {
	if room.Reply.Stamp > room.Note.Stamp {
		room.Note = wire.Notice{Stamp: room.Reply.Stamp, Text: "(Only to you) " + room.Reply.Text}
	}
	if room.Own.Prompt != "" {
		room.Poll, room.Own = wire.Poll{}, classroom.OwnQuestion{}
	}
	return room
}
