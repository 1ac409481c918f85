package class

// Room is what the instructor has put before everyone. It holds text and ids, and nothing that runs.
type Room struct {
	// Labs are the day's labs, in order. None means the whole course.
	Labs    []string `json:"labs,omitempty"`
	Note    Notice   `json:"note,omitzero"`
	Pointer Notice   `json:"pointer,omitzero"` // its text is a lab's id
	Poll    Poll     `json:"poll,omitzero"`
}

// Notice is a note or a pointer. Empty text means none.
type Notice struct {
	Stamp int64  `json:"stamp"` // differs each time one is sent
	Text  string `json:"text"`
}

// QuestionRef names a question of the course.
type QuestionRef struct {
	Owner    string `json:"owner"` // the lab or, for a quiz, the track
	Question string `json:"question"`
}

func (q QuestionRef) key() string { return q.Owner + "/" + q.Question }

// Poll is a question put to the room. A zero Stamp means none.
type Poll struct {
	Stamp int64 `json:"stamp"`
	QuestionRef
}

// reply is the host's answer to a report.
type reply struct {
	Version int    `json:"version"`
	Error   string `json:"error,omitempty"`
	Seat    int    `json:"seat,omitempty"`
	Lowered int64  `json:"lowered,omitempty"` // the raised hand that the instructor has dealt with
	Room    Room   `json:"room,omitzero"`
}

// clean protects a learner's terminal from the host.
func (r *reply) clean() {
	r.Error = line(r.Error, 2*MaxNote)
	room := &r.Room
	room.Labs = room.Labs[:min(len(room.Labs), maxLabs)]
	for i, id := range room.Labs {
		room.Labs[i] = line(id, maxID)
	}
	room.Note.Text, room.Pointer.Text = line(room.Note.Text, MaxNote), line(room.Pointer.Text, maxID)
	room.Poll.Owner, room.Poll.Question = line(room.Poll.Owner, maxID), line(room.Poll.Question, maxID)
}
