package learner

import (
	"bytes"
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"tflab/internal/classroom"
	"tflab/internal/suggest"
	"tflab/labs/class/internal/joincode"
	"tflab/labs/class/internal/wire"
	"tflab/labs/internal/store"
)

// ErrNotJoined means that this home is in no class.
var ErrNotJoined error = notJoinedError{}

// notJoinedError makes its message late, when the course that its command must name is known.
type notJoinedError struct{}

func (notJoinedError) Error() string {
	return "you are not in a class: join one with `" + suggest.Tflab("class", "join", "CODE", "--name", "NAME") + "`"
}

// membership is member.json: who the learner is, what they last had to report, and what the host last said.
type membership struct {
	Version int `json:"version"`
	// Seed comes from the one in learner.json, which outlives any class.
	Seed    []byte `json:"seed"`
	Code    string `json:"code"`
	Address string `json:"address"`

	Report     wire.Report `json:"report"`
	Delivered  int64       `json:"delivered"`        // the newest Seq that the host has acknowledged
	HostSilent bool        `json:"silent,omitempty"` // the last report got no answer in time
	LastReply  wire.Reply  `json:"heard"`
	Shown      shownStamps `json:"shown"`
}

// shownStamps holds the stamps of the last message of each kind that News returned.
type shownStamps struct {
	Note    int64 `json:"note"`
	Pointer int64 `json:"pointer"`
	Poll    int64 `json:"poll"`

	Countdown int64 `json:"countdown,omitempty"`
	Drill     int64 `json:"drill,omitempty"`
	Reply     int64 `json:"reply,omitempty"`
}

func readMembership(path string) (membership, error) {
	var m membership
	err := store.Read(path, wire.Version, &m)
	if _, badCode := joincode.Parse(m.Code); err == nil && (badCode != nil || len(m.Seed) == 0) {
		err = fmt.Errorf("%s %w", path, store.ErrDamaged)
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return m, ErrNotJoined
	case errors.Is(err, store.ErrDamaged):
		return m, fmt.Errorf("%w: join the class again. Your progress is safe", err)
	}
	return m, err
}

// editMembership writes only if edit changed something.
func editMembership(path string, edit func(*membership) error) (membership, error) {
	// Reading before locking creates no lock file in the home of a learner who is in no class.
	m, err := readMembership(path)
	if err != nil {
		return m, err
	}
	err = store.Locked(path, func() error {
		if m, err = readMembership(path); err != nil {
			return err
		}
		before := toJSON(m)
		if err := edit(&m); err != nil || bytes.Equal(before, toJSON(m)) {
			return err
		}
		return store.Write(path, m)
	})
	return m, err
}

func toJSON[T membership | wire.Report](v T) []byte {
	data, _ := json.Marshal(v) // plain data can't fail
	return data
}

func (m membership) secret() joincode.Secret {
	code, _ := joincode.Parse(m.Code) // checked when it was read
	return code.Secret
}

// key differs for each class, so that two hosts can't tell they have the same learner.
func (m membership) key() ed25519.PrivateKey {
	seed := sha256.Sum256(m.secret().Derive("learner", m.Seed))
	return ed25519.NewKeyFromSeed(seed[:])
}

func (m membership) sign() (wire.Envelope, error) { return wire.Sign(m.Report, m.key(), m.secret()) }

func (m membership) pending() bool { return m.Delivered < m.Report.Seq }

func (m membership) handUp() bool { return m.Report.HandUp(m.LastReply.Lowered) }

// hear keeps a reply, with the room's times moved to this machine's clock.
func (m *membership) hear(reply wire.Reply, now time.Time) {
	room, last := &reply.Room, m.LastReply.Room
	// Each time is moved only once, so that a reply with no news changes nothing on disk.
	if room.Countdown.Stamp == last.Countdown.Stamp {
		room.Countdown = last.Countdown
	} else if room.Countdown.Stamp != 0 {
		room.Countdown.Ends = now.Add(min(room.Countdown.Ends.Sub(reply.Now), classroom.MaxCountdown))
	}
	if room.Drill.Stamp == last.Drill.Stamp {
		room.Drill = last.Drill
	} else if room.Drill.Stamp != 0 {
		room.Drill.Given = now.Add(room.Drill.Given.Sub(reply.Now))
	}
	reply.Now = time.Time{}
	if reply.Level > m.LastReply.Level && m.LastReply.Seat > 0 {
		m.Report.Seq = wire.NextStamp(m.Report.Seq) // the host was upgraded, and its record lacks what it used to ignore
	}
	m.LastReply = reply
	if !m.handUp() {
		m.Report.Help = wire.Help{} // the host has dropped it too, so this needs no new report
	}
}

// revise changes the report, and gives it a new sequence number if it then differs.
func (m *membership) revise(change func(*wire.Report)) {
	before := toJSON(m.Report)
	change(&m.Report)
	if !bytes.Equal(before, toJSON(m.Report)) {
		m.Report.Seq = wire.NextStamp(m.Report.Seq)
	}
}
