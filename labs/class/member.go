package class

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"sync"

	"tflab/labs/home"
	"tflab/labs/tutor"
)

// Member is the learner's side of a class. Its state is on disk, so that any number of
// processes can use it at once.
type Member struct {
	path     string
	course   string
	progress func() (snapshot, error)

	mu     sync.Mutex
	client *client
}

// NewMember reports t's progress. It reads and writes nothing yet.
func NewMember(dir home.Dir, t *tutor.Tutor) *Member {
	return &Member{path: memberPath(dir), course: t.Course().ID, progress: func() (snapshot, error) {
		record, err := t.Progress()
		if err != nil {
			return snapshot{}, err
		}
		return snapshotOf(record), nil
	}}
}

func memberPath(dir home.Dir) string { return filepath.Join(dir.Class(), "member.json") }

func (m *Member) sibling(name string) string { return filepath.Join(filepath.Dir(m.path), name) }

// Close drops the connection to the host.
func (m *Member) Close() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.client != nil {
		m.client.close()
	}
}

// Status is how a learner stands in their class.
type Status struct {
	Name    string
	Course  string
	Address string
	Seat    int // 0 until the host has been reached
	Hand    bool
	Vote    string // their answer to the room's question
	Pending bool   // the host has yet to hear the latest
	Room    Room
}

// Status reads what was last heard, and sends nothing.
func (m *Member) Status() (Status, error) {
	s, err := readMembership(m.path)
	if err != nil {
		return Status{}, err
	} else if s.Report.Left {
		return Status{}, ErrNotJoined
	}
	status := Status{
		Name: s.Report.Name, Course: s.Report.Course, Address: s.Address, Seat: s.Heard.Seat,
		Hand: s.handUp(), Pending: s.pending(), Room: s.Heard.Room,
	}
	if s.Report.Vote.Asked == s.Heard.Room.Poll.Stamp {
		status.Vote = s.Report.Vote.Choice
	}
	return status, nil
}

// SetHand raises or lowers the learner's hand. The next report carries it.
func (m *Member) SetHand(ctx context.Context, up bool) error {
	if s, err := m.Status(); err == nil && s.Hand && up {
		// Only the host knows if that hand was lowered. Without an answer, it is still up.
		_ = m.SyncBriefly(ctx)
	}
	_, err := m.refresh(func(s *membership) error {
		if !up {
			s.Report.Hand = 0
		} else if !s.handUp() {
			s.Report.Hand = stamp(s.Report.Seq)
		}
		return nil
	})
	return err
}

// Vote answers a poll, unless the instructor has moved on. The next report carries it.
func (m *Member) Vote(poll Poll, choice string) error {
	_, err := m.refresh(func(s *membership) error {
		if poll.Stamp == 0 || poll != s.Heard.Room.Poll {
			return errors.New("that question is no longer before the room")
		}
		s.Report.Vote = vote{poll.Stamp, choice}
		return nil
	})
	return err
}

// News returns the note, pointer and poll that it has not returned before.
func (m *Member) News() (Room, error) {
	var news Room
	_, err := editMembership(m.path, func(s *membership) error {
		room := s.Heard.Room
		if room.Note.Stamp > s.Shown.Note {
			news.Note, s.Shown.Note = room.Note, room.Note.Stamp
		}
		if room.Pointer.Stamp > s.Shown.Pointer {
			news.Pointer, s.Shown.Pointer = room.Pointer, room.Pointer.Stamp
		}
		if room.Poll.Stamp > s.Shown.Poll {
			news.Poll, s.Shown.Poll = room.Poll, room.Poll.Stamp
		}
		return nil
	})
	return news, err
}

// refresh brings the stored report up to date. Progress is read under the lock,
// so that of two processes the later number never goes to the older snapshot.
func (m *Member) refresh(edit func(*membership) error) (membership, error) {
	return editMembership(m.path, func(s *membership) error {
		if s.Report.Left {
			return ErrNotJoined
		} else if s.Report.Course != m.course {
			return courseError{s.Report.Course, m.course}
		}
		p, err := m.progress()
		if err != nil {
			return fmt.Errorf("can't read your progress: %w", err)
		}
		s.revise(func(r *report) {
			r.observe(p, s.Heard.Room.Poll)
			if edit != nil {
				err = edit(s)
			}
		})
		return err
	})
}

func (m *Member) send(ctx context.Context, s membership) (reply, error) {
	e, err := s.seal()
	if err != nil {
		return reply{}, err
	}
	m.mu.Lock()
	if c := m.client; c == nil || c.address != s.Address || c.secret != s.secret() {
		m.client = newClient(s.Address, s.secret())
	}
	c := m.client
	m.mu.Unlock()
	return c.send(ctx, e)
}

// deliver sends the report, with no lock held, and stores the outcome.
func (m *Member) deliver(ctx context.Context, sent membership) error {
	heard, sendErr := m.send(ctx, sent)
	_, err := editMembership(m.path, func(s *membership) error {
		if s.secret() != sent.secret() {
			return nil // they have joined another class meanwhile
		}
		s.Silent = errors.Is(sendErr, errSilent)
		if sendErr == nil {
			s.Heard, s.Delivered = heard, max(s.Delivered, sent.Report.Seq)
		}
		return nil
	})
	if sendErr != nil {
		return sendErr
	}
	return err
}
