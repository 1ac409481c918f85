package class

import (
	"time"

	"tflab/labs/class/internal/host"
	"tflab/labs/class/internal/wire"
	"tflab/labs/home"
)

// Refresh is how often a screen should ask for the Board.
const Refresh = 250 * time.Millisecond

// ErrNoClass means that this home has never hosted a class.
var ErrNoClass = host.ErrNoClass

type (
	// HostOptions says which class to host, and where.
	HostOptions host.Options
	// Learner is one row of the board.
	Learner host.Learner
	// LabCount is how far the room is with one of the day's labs.
	LabCount host.LabCount
	// Mistake is a check, and how many learners fail it out of those whom its lab has graded.
	Mistake host.Mistake
)

// Board is the class at one moment.
type Board struct {
	Room     Room
	Learners []Learner // by seat
	Labs     []LabCount
	// Failing is what learners are failing in the labs they are on now, commonest first.
	Failing []Mistake
	// Mistakes is every check that anyone has failed, commonest first.
	Mistakes []Mistake
	// Tally counts the answers to the room's question, by choice.
	Tally map[string]int
	// Fault is why the last report could not be saved, if it could not.
	Fault error
}

// Host is a running class. It is safe for concurrent use.
type Host struct{ host *host.Host }

// Serve resumes the class that dir holds, or starts the first one. It serves until Close.
func Serve(dir home.Dir, opts HostOptions) (*Host, error) {
	h, err := host.Serve(dir, host.Options(opts))
	if err != nil {
		return nil, err
	}
	return &Host{h}, nil
}

// Remarks is what the instructor should know about how the host started.
func (h *Host) Remarks() []string { return h.host.Remarks() }

// Code is the join code.
func (h *Host) Code() string { return h.host.Code() }

// Address is where learners reach the host.
func (h *Host) Address() string { return h.host.Address() }

// Close stops serving. The records are on disk already.
func (h *Host) Close() error { return h.host.Close() }

// SendNote shows text to everyone, in place of the last note. Empty text takes that back.
func (h *Host) SendNote(text string) error { return h.host.SendNote(text) }

// PointTo invites everyone to a lab. An empty id takes the pointer back.
func (h *Host) PointTo(lab string) error { return h.host.PointTo(lab) }

// Ask puts a question to the room, with a fresh tally.
func (h *Host) Ask(q QuestionRef) error { return h.host.Ask(wire.QuestionRef(q)) }

// EndPoll takes the question off the learners' screens.
func (h *Host) EndPoll() error { return h.host.EndPoll() }

// LowerHand marks a learner's raised hand as dealt with.
func (h *Host) LowerHand(learner string) error { return h.host.LowerHand(learner) }

// HideNames records whether the board shows numbers in place of names.
func (h *Host) HideNames(hide bool) error { return h.host.HideNames(hide) }

// NamesHidden is what HideNames last set.
func (h *Host) NamesHidden() bool { return h.host.NamesHidden() }

// Board sums the class up.
func (h *Host) Board() Board {
	b := h.host.Board()
	return Board{
		Room: roomOf(b.Room), Tally: b.Tally, Fault: b.Fault,
		Learners: convert(b.Learners, func(l host.Learner) Learner { return Learner(l) }),
		Labs:     convert(b.Labs, func(l host.LabCount) LabCount { return LabCount(l) }),
		Failing:  convert(b.Failing, mistakeOf),
		Mistakes: convert(b.Mistakes, mistakeOf),
	}
}

// Hosting reports whether a host is running in dir.
func Hosting(dir home.Dir) bool { return host.Running(dir) }

func mistakeOf(m host.Mistake) Mistake { return Mistake(m) }

// convert keeps a nil list nil and an empty list empty, since JSON tells them apart.
func convert[From, To any](from []From, one func(From) To) []To {
	if from == nil {
		return nil
	}
	to := make([]To, len(from))
	for i, v := range from {
		to[i] = one(v)
	}
	return to
}
