// Package learner is the learner's side of a class. It joins, keeps the next report on disk, and delivers it.
package learner

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"sync"
	"time"

	"tflab/labs/class/internal/client"
	"tflab/labs/class/internal/wire"
	"tflab/labs/home"
	"tflab/labs/progress"
)

// Member is the learner's side of a class. Its state is on disk, so that any number of
// processes can use it at once. class.Member describes its methods.
type Member struct {
	path       string // of member.json
	course     string
	readRecord func() (*progress.Record, error)
	// HasLab, if set, says whether this tflab has a lab, so that the instructor learns of those that it lacks.
	HasLab func(id string) bool

	mu     sync.Mutex
	client *client.Client
}

// New makes the Member that reports the progress in a course. It reads and writes nothing yet.
func New(dir home.Dir, course string, readRecord func() (*progress.Record, error)) *Member {
	return &Member{path: filepath.Join(dir.Class(), "member.json"), course: course, readRecord: readRecord}
}

func (m *Member) fileBeside(name string) string { return filepath.Join(filepath.Dir(m.path), name) }

func (m *Member) Close() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.client != nil {
		m.client.Close()
	}
}

// Status is how a learner stands in their class. class.Status describes its fields.
type Status struct {
	Name, Course, Address, Vote   string
	Seat                          int
	Hand, Pending                 bool
	Room                          wire.Room
	Question                      string
	Shared, HostOutdated, Drilled bool
}

func (m *Member) Status() (Status, error) {
	s, err := readMembership(m.path)
	if err != nil {
		return Status{}, err
	} else if s.Report.Left {
		return Status{}, ErrNotJoined
	}
	status := Status{
		Name: s.Report.Name, Course: s.Report.Course, Address: s.Address, Seat: s.LastReply.Seat,
		Hand: s.handUp(), Pending: s.pending(), Room: s.LastReply.Room,
		Question: s.Report.Help.Question, Shared: s.Report.Help.Work != nil,
		Drilled:      s.Report.Drilled.Given == s.LastReply.Room.Drill.Stamp,
		HostOutdated: s.LastReply.Seat > 0 && s.LastReply.Level < wire.HelpLevel,
	}
	if s.Report.Vote.Asked == s.LastReply.Room.Poll.Stamp {
		status.Vote = s.Report.Vote.Choice
	}
	return status, nil
}

func (m *Member) Vote(poll wire.Poll, choice string) error {
	_, err := m.refresh(func(s *membership) error {
		if poll.Stamp == 0 || poll != s.LastReply.Room.Poll {
			return errors.New("that question is no longer before the room")
		}
		s.Report.Vote = wire.Vote{Asked: poll.Stamp, Choice: choice}
		return nil
	})
	return err
}

func (m *Member) News() (wire.Room, error) {
	var news wire.Room
	_, err := editMembership(m.path, func(s *membership) error {
		latest := s.LastReply.Room
		news = wire.Room{
			Note:      ifNew(latest.Note, latest.Note.Stamp, &s.Shown.Note),
			Pointer:   ifNew(latest.Pointer, latest.Pointer.Stamp, &s.Shown.Pointer),
			Poll:      ifNew(latest.Poll, latest.Poll.Stamp, &s.Shown.Poll),
			Countdown: ifNew(latest.Countdown, latest.Countdown.Stamp, &s.Shown.Countdown),
			Drill:     ifNew(latest.Drill, latest.Drill.Stamp, &s.Shown.Drill),
			Reply:     ifNew(latest.Reply, latest.Reply.Stamp, &s.Shown.Reply),
		}
		if news.Poll.Stamp != 0 {
			news.Own = latest.Own
		}
		return nil
	})
	return news, err
}

// ifNew gives a message unless it was shown before, and notes that it now has been.
func ifNew[T any](message T, stamp int64, shown *int64) (news T) {
	if stamp > *shown {
		news, *shown = message, stamp
	}
	return news
}

// refresh brings the stored report up to date. Progress is read under the lock,
// so that of two processes the later number never goes to the older progress.
func (m *Member) refresh(edit func(*membership) error) (membership, error) {
	return editMembership(m.path, func(s *membership) error {
		if s.Report.Left {
			return ErrNotJoined
		} else if s.Report.Course != m.course {
			return wire.CourseError{Class: s.Report.Course, Learner: m.course}
		}
		record, err := m.readRecord()
		if err != nil {
			return fmt.Errorf("can't read your progress: %w", err)
		}
		s.revise(func(r *wire.Report) {
			m.updateReport(r, record, s.LastReply.Room)
			if edit != nil {
				err = edit(s)
			}
		})
		return err
	})
}

func (m *Member) send(ctx context.Context, s membership) (wire.Reply, error) {
	e, err := s.sign()
	if err != nil {
		return wire.Reply{}, err
	}
	m.mu.Lock()
	if m.client == nil || !m.client.IsFor(s.Address, s.secret()) {
		m.client = client.New(s.Address, s.secret())
	}
	c := m.client
	m.mu.Unlock()
	return c.Send(ctx, e)
}

// deliver sends the report, with no lock held, and stores the outcome.
func (m *Member) deliver(ctx context.Context, sent membership) error {
	heard, sendErr := m.send(ctx, sent)
	_, err := editMembership(m.path, func(s *membership) error {
		if s.secret() != sent.secret() {
			return nil // they have joined another class meanwhile
		}
		s.HostSilent = errors.Is(sendErr, client.ErrNoAnswer)
		if sendErr == nil {
			s.hear(heard, time.Now())
			s.Delivered = max(s.Delivered, sent.Report.Seq)
		}
		return nil
	})
	if sendErr != nil {
		return sendErr
	}
	return err
}
