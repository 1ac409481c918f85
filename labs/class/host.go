package class

import (
	"time"

	"tflab/internal/classroom"
	"tflab/labs/class/internal/host"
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
	// VoteClosed is set once the room has seen the answer. Later answers do not count.
	VoteClosed bool
	// Fault is why the last report could not be saved, if it could not.
	Fault error
	// Stopped is set while an attached Host can't reach the running one. The rest is then as it was last seen, and Fault says why.
	Stopped bool
	// Course is the id of the class's course.
	Course string
	// Public is the address that learners must give with --host, if there is one.
	Public      string
	NamesHidden bool
	// Projected is the id of the learner whose shared work is on the projector, if any.
	Projected string
	// Drilled counts those who have a result in the room's drill, and Unaided those of them who got it right with no help.
	Drilled, Unaided int
}

// Host is a running class. It is safe for concurrent use.
type Host struct{ host running }

// running is a host in this process, or the way to one in another.
type running interface {
	Board() host.Board
	Do(classroom.Instruction) error
	Work(learner string) *classroom.Work
	Code() string
	Address() string
	Remarks() []string
	Close() error
}

// Serve resumes the class that dir holds, or starts the first one. It serves until Close.
func Serve(dir home.Dir, opts HostOptions) (*Host, error) {
	h, err := host.Serve(dir, host.Options(opts))
	if err != nil {
		return nil, err
	}
	return &Host{h}, nil
}

// Attach reaches the host that another process runs in dir, and fails if there is none. Closing it leaves that host running.
func Attach(dir home.Dir) (*Host, error) {
	attached, err := host.Attach(dir)
	if err != nil {
		return nil, err
	}
	return &Host{attached}, nil
}

// Remarks is what the instructor should know about how the host started.
func (h *Host) Remarks() []string { return h.host.Remarks() }

// Code is the join code.
func (h *Host) Code() string { return h.host.Code() }

// Address is where learners reach the host.
func (h *Host) Address() string { return h.host.Address() }

// Close stops serving. The records are on disk already.
func (h *Host) Close() error { return h.host.Close() }

// Do carries out one of the instructor's actions. The methods below are short ways to the commonest.
func (h *Host) Do(in classroom.Instruction) error { return h.host.Do(in) }

// SendNote shows text to everyone, in place of the last note. Empty text takes that back.
func (h *Host) SendNote(text string) error {
	return h.Do(classroom.Instruction{Verb: classroom.SendNote, Text: text})
}

// PointTo invites everyone to a lab. An empty id takes the pointer back.
func (h *Host) PointTo(lab string) error {
	return h.Do(classroom.Instruction{Verb: classroom.PointTo, Owner: lab})
}

// Ask puts a question to the room, with a fresh tally.
func (h *Host) Ask(q QuestionRef) error {
	return h.Do(classroom.Instruction{Verb: classroom.Ask, Owner: q.Owner, Question: q.Question})
}

// FreezeTally makes the tally final. Once the answer is shown, later votes would only copy it.
func (h *Host) FreezeTally() error { return h.Do(classroom.Instruction{Verb: classroom.FreezeTally}) }

// EndPoll takes the question off the learners' screens.
func (h *Host) EndPoll() error { return h.Do(classroom.Instruction{Verb: classroom.EndPoll}) }

// LowerHand marks a learner's raised hand as dealt with, and drops what it carried.
func (h *Host) LowerHand(learner string) error {
	return h.Do(classroom.Instruction{Verb: classroom.LowerHand, Learner: learner})
}

// HideNames records whether the projected board shows numbers in place of names.
func (h *Host) HideNames(hide bool) error {
	if hide {
		return h.Do(classroom.Instruction{Verb: classroom.HideNames})
	}
	return h.Do(classroom.Instruction{Verb: classroom.ShowNames})
}

// NamesHidden is what HideNames last set.
func (h *Host) NamesHidden() bool { return h.host.Board().NamesHidden }

// Work is what a learner shares with their raised hand, or nil.
func (h *Host) Work(learner string) *classroom.Work { return h.host.Work(learner) }

// Board sums the class up.
func (h *Host) Board() Board {
	b := h.host.Board()
	return Board{
		Room: roomOf(b.Room), Tally: b.Tally, VoteClosed: b.VoteClosed, Fault: b.Fault, Stopped: b.Stopped,
		Course: b.Course, Public: b.Public, NamesHidden: b.NamesHidden, Projected: b.Projected, Drilled: b.Drilled, Unaided: b.Unaided,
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
