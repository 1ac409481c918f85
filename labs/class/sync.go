package class

import (
	"context"
	"errors"
	"time"

	"github.com/gofrs/flock"

	"tflab/labs/home"
)

const (
	// briefWait is the most that the network adds to a command, and silentWait is the most
	// once the host has failed to answer.
	briefWait  = 400 * time.Millisecond
	silentWait = 100 * time.Millisecond

	catchUpFor = 30 * time.Minute
)

// Sync reports the learner's progress and hears the room. It waits a few seconds at most.
func (m *Member) Sync(ctx context.Context) error { return m.sync(ctx, askWait, askWait) }

// SyncBriefly is Sync for a learner who is in the middle of something else.
func (m *Member) SyncBriefly(ctx context.Context) error { return m.sync(ctx, briefWait, silentWait) }

func (m *Member) sync(ctx context.Context, wait, waitIfSilent time.Duration) error {
	s, err := m.refresh(nil)
	if err != nil {
		return err
	}
	if s.Silent {
		wait = waitIfSilent
	}
	ctx, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	return m.deliver(ctx, s)
}

// CatchUp resends the stored report until the host has it, the learner leaves, or half an hour passes.
// It is meant for a process of its own, and returns at once if another is at it.
func CatchUp(ctx context.Context, dir home.Dir) error {
	ctx, cancel := context.WithTimeout(ctx, catchUpFor)
	defer cancel()
	m := &Member{path: memberPath(dir)}
	defer m.Close()
	// Looking again after the lock is gone covers a report whose own sender found the lock held.
	for m.waiting() {
		lock := flock.New(m.sibling("catch-up.lock"))
		if mine, err := lock.TryLock(); !mine {
			return err
		}
		if err := errors.Join(m.retry(ctx), lock.Close()); err != nil {
			return err
		}
	}
	return nil
}

func (m *Member) waiting() bool {
	s, err := readMembership(m.path)
	return err == nil && !s.Report.Left && s.pending()
}

func (m *Member) retry(ctx context.Context) error {
	for pause := time.Second / 4; ; pause = min(2*pause, 2*time.Second) {
		s, err := readMembership(m.path)
		if err != nil || s.Report.Left || !s.pending() {
			return err
		}
		if err := m.deliver(ctx, s); !errors.Is(err, ErrUnreachable) {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pause):
		}
	}
}
