package wire

import (
	"encoding/json"
	"errors"
	"time"

	"tflab/internal/classroom"
)

// Room is what the instructor shows to a learner. It holds only text, ids and times, and nothing that can be run.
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
	// Reply is for one learner only.
	Reply Notice `json:"reply,omitzero"`
}

// Notice is a note, a reply or a pointer. Empty text means none.
type Notice struct {
	Stamp int64  `json:"stamp"` // differs each time one is sent
	Text  string `json:"text"`
}

// QuestionRef names a question of the course.
type QuestionRef struct {
	Owner    string `json:"owner"` // the lab or, for a quiz, the track
	Question string `json:"question"`
}

// Poll is a question put to the room. A zero Stamp means none.
type Poll struct {
	Stamp int64 `json:"stamp"`
	QuestionRef
}

// Reply is the host's answer to a report.
type Reply struct {
	Version int    `json:"version"`
	Error   string `json:"error,omitempty"`
	Seat    int    `json:"seat,omitempty"`
	Lowered int64  `json:"lowered,omitempty"` // the stamp of the raised hand that the instructor has dealt with
	Room    Room   `json:"room,omitzero"`
	Level   int    `json:"level,omitempty"`
	// Now is the host's time, by which a learner moves the room's times to their own clock.
	Now time.Time `json:"now,omitzero"`
}

// ParseReply reads a reply and cleans its text, which protects a learner's terminal from the host.
func ParseReply(data []byte) (Reply, error) {
	var r Reply
	if json.Unmarshal(data, &r) != nil || r.Version != Version {
		return Reply{}, errors.New("the host's reply makes no sense: use the same version of tflab as the instructor")
	}
	r.Error = CleanLine(r.Error, 2*MaxNote)
	room := &r.Room
	room.Labs = room.Labs[:min(len(room.Labs), maxLabs)]
	for i, id := range room.Labs {
		room.Labs[i] = CleanLine(id, maxID)
	}
	room.Note.Text, room.Pointer.Text = CleanLine(room.Note.Text, MaxNote), CleanLine(room.Pointer.Text, maxID)
	room.Poll.Owner, room.Poll.Question = CleanLine(room.Poll.Owner, maxID), CleanLine(room.Poll.Question, maxID)
	room.Countdown.Lab, room.Drill.Topic = CleanLine(room.Countdown.Lab, maxID), CleanLine(room.Drill.Topic, maxID)
	room.Own, room.Reply.Text = CleanQuestion(room.Own), CleanLine(room.Reply.Text, MaxNote)
	return r, nil
}

// CleanQuestion makes a question safe to print. It gives none if no prompt, or fewer than two choices, are left.
func CleanQuestion(q classroom.OwnQuestion) classroom.OwnQuestion {
	clean := classroom.OwnQuestion{Prompt: CleanLine(q.Prompt, MaxNote)}
	for _, choice := range q.Choices {
		if choice = CleanLine(choice, MaxNote); choice != "" && len(clean.Choices) < classroom.MaxChoices {
			clean.Choices = append(clean.Choices, choice)
		}
	}
	if clean.Prompt == "" || len(clean.Choices) < 2 {
		return classroom.OwnQuestion{}
	}
	return clean
}
