package class

import (
	"context"
	"slices"

	"tflab/internal/classroom"
	"tflab/labs/class/internal/client"
	"tflab/labs/class/internal/joincode"
	"tflab/labs/class/internal/learner"
	"tflab/labs/class/internal/wire"
	"tflab/labs/course"
	"tflab/labs/home"
	"tflab/labs/tutor"
)

// Shared tells a learner what the instructor will see.
const Shared = "The instructor sees your name, your progress (status, attempts, hints and time\n" +
	"for each lab, and whether you read its solution), the ids of failing checks,\n" +
	"your answers, and your results in placement tests and in the room's drills.\n" +
	"Your files are never shared, unless you choose to when you raise your hand."

var (
	// ErrNotJoined means that this home is in no class.
	ErrNotJoined = learner.ErrNotJoined
	// ErrBadCode matches the error from Join when what was typed is not a join code.
	ErrBadCode = joincode.ErrInvalid
	// ErrUnreachable marks a failure that may pass by itself, so that trying again makes sense.
	ErrUnreachable = client.ErrUnreachable
)

// JoinOptions says which class to join, and as whom.
type JoinOptions learner.JoinOptions

// Status is how a learner stands in their class.
type Status struct {
	Name    string
	Course  string
	Address string
	Seat    int // 0 until the host has been reached
	Hand    bool
	Vote    string // their answer to the room's question
	Pending bool   // the host does not have the latest report yet
	Room    Room
	// Question and Shared say what their raised hand carries.
	Question string
	Shared   bool
	// HostOutdated is set if the host's tflab shows a hand, but not what it carries.
	HostOutdated bool
	// Drilled is set unless the room has a drill in which they have no result yet.
	Drilled bool
}

// AboutHand is a sentence on what the instructor sees of a raised hand.
func (s Status) AboutHand() string {
	switch {
	case s.Question == "" && !s.Shared:
		return "Your hand is up."
	case s.HostOutdated:
		return "Your hand is up, but the instructor's tflab is too old to show a question or your work."
	case !s.Shared:
		return "Your hand is up, with your question."
	case s.Question == "":
		return "Your hand is up, with your work."
	}
	return "Your hand is up, with your question and your work."
}

// Member is the learner's side of a class. Any number of processes can use one home's membership at once.
type Member struct{ member *learner.Member }

// NewMember makes the Member that reports t's progress. It reads and writes nothing yet.
func NewMember(dir home.Dir, t *tutor.Tutor) *Member {
	member := learner.New(dir, t.Course().ID, t.Progress)
	member.HasLab = func(id string) bool {
		return slices.ContainsFunc(t.Course().Labs(), func(lab *course.Lab) bool { return lab.ID == id })
	}
	return &Member{member}
}

// Close drops the connection to the host.
func (m *Member) Close() { m.member.Close() }

// Join enters a class, in place of any other. If it fails, nothing has changed.
func (m *Member) Join(ctx context.Context, opts JoinOptions) error {
	return m.member.Join(ctx, learner.JoinOptions(opts))
}

// Leave ends all reporting, after one last try. It says whether the host got that last report.
func (m *Member) Leave(ctx context.Context) (delivered bool, err error) { return m.member.Leave(ctx) }

// Sync reports the learner's progress and fetches the room. It waits a few seconds at most.
func (m *Member) Sync(ctx context.Context) error { return m.member.Sync(ctx) }

// SyncBriefly is Sync for a learner who is in the middle of something else.
func (m *Member) SyncBriefly(ctx context.Context) error { return m.member.SyncBriefly(ctx) }

// SetHand raises or lowers the learner's hand. The next report carries it.
func (m *Member) SetHand(ctx context.Context, up bool) error { return m.member.SetHand(ctx, up) }

// AskForHelp raises the learner's hand, or keeps its place if it is up, and has it carry a question and work.
// An empty question or nil work leaves what the hand carried before. The next report carries it.
func (m *Member) AskForHelp(ctx context.Context, question string, work *classroom.Work) error {
	return m.member.AskForHelp(ctx, question, work)
}

// Vote answers a poll, unless the instructor has moved on. The next report carries it.
func (m *Member) Vote(poll Poll, choice string) error {
	return m.member.Vote(wire.Poll{Stamp: poll.Stamp, QuestionRef: wire.QuestionRef(poll.QuestionRef)}, choice)
}

// Status reads what the host last said, and sends nothing.
func (m *Member) Status() (Status, error) {
	s, err := m.member.Status()
	return Status{
		Name: s.Name, Course: s.Course, Address: s.Address, Seat: s.Seat, Hand: s.Hand, Vote: s.Vote, Pending: s.Pending,
		Room: roomOf(s.Room), Question: s.Question, Shared: s.Shared, HostOutdated: s.HostOutdated, Drilled: s.Drilled,
	}, err
}

// News returns the room's messages that it has not returned before.
func (m *Member) News() (Room, error) {
	news, err := m.member.News()
	return roomOf(news), err
}

// Result is the learner's result file. After leaving, it holds what they had done by then.
func (m *Member) Result() ([]byte, error) { return m.member.Result() }

// Save writes Result to path, or into it if it is a folder, and returns the file's path.
func (m *Member) Save(path string) (string, error) { return m.member.Save(path) }

// CatchUp resends the stored report until the host has it, the learner leaves, or half an hour passes.
func CatchUp(ctx context.Context, dir home.Dir) error { return learner.CatchUp(ctx, dir) }
