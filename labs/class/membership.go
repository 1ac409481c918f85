package class

import (
	"bytes"
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"tflab/labs/class/internal/joincode"
	"tflab/labs/internal/store"
)

// ErrNotJoined means that this home is in no class.
var ErrNotJoined = errors.New("you are not in a class: join one with `tflab class join CODE --name NAME`")

// membership is member.json: who the learner is, what they last had to report, and what the host last said.
type membership struct {
	Version int `json:"version"`
	// Seed comes from the one in learner.json, which outlives any class.
	Seed    []byte `json:"seed"`
	Code    string `json:"code"`
	Address string `json:"address"`

	Report    report `json:"report"`
	Delivered int64  `json:"delivered"` // the newest Seq that the host has acknowledged
	Silent    bool   `json:"silent,omitempty"`
	Heard     reply  `json:"heard"`
	Shown     shown  `json:"shown"`
}

// shown holds the stamps of what plain commands have printed.
type shown struct {
	Note    int64 `json:"note"`
	Pointer int64 `json:"pointer"`
	Poll    int64 `json:"poll"`
}

func readMembership(path string) (membership, error) {
	var m membership
	err := store.Read(path, format, &m)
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
	// Looking first keeps a lone learner's home free of class files.
	m, err := readMembership(path)
	if err != nil {
		return m, err
	}
	err = store.Locked(path, func() error {
		if m, err = readMembership(path); err != nil {
			return err
		}
		before := encoded(m)
		if err := edit(&m); err != nil || bytes.Equal(before, encoded(m)) {
			return err
		}
		return store.Write(path, m)
	})
	return m, err
}

func encoded[T membership | report](v T) []byte {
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

func (m membership) seal() (envelope, error) { return seal(m.Report, m.key(), m.secret()) }

func (m membership) pending() bool { return m.Delivered < m.Report.Seq }

func (m membership) handUp() bool { return m.Report.Hand != 0 && m.Report.Hand != m.Heard.Lowered }

// revise changes the report, and numbers it anew if it then differs.
func (m *membership) revise(change func(*report)) {
	before := encoded(m.Report)
	change(&m.Report)
	if !bytes.Equal(before, encoded(m.Report)) {
		m.Report.Seq = stamp(m.Report.Seq)
	}
}

// observe takes in the learner's progress. It remembers failures, which a later snapshot would hide.
func (r *report) observe(p snapshot, poll Poll) {
	p.Labs = slices.Clone(p.Labs)
	for i, l := range p.Labs {
		p.Labs[i].Missed = r.lab(l.ID).Missed
		if l.Attempts > 0 { // every starter fails, and that is nobody's mistake
			p.Labs[i].Missed = cleanIDs(slices.Concat(p.Labs[i].Missed, l.Failing))
		}
	}
	// Answering the room's question in its lesson counts as a vote.
	if choice := p.Answers[poll.key()]; poll.Stamp != 0 && choice != "" && choice != r.Answers[poll.key()] && r.Vote.Asked != poll.Stamp {
		r.Vote = vote{poll.Stamp, choice}
	}
	r.snapshot = p
}
