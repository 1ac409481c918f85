package class

import (
	"context"
	"errors"
	"net/http/httptrace"
	"time"

	"github.com/gofrs/flock"

	"tflab/labs/home"
)

const (
	// briefWait is how long a command waits for the host to prove that it is there, and
	// silentWait is how long once it has failed to. One that is there has replyWait to save the report.
	briefWait  = 400 * time.Millisecond
	silentWait = 100 * time.Millisecond
	replyWait  = time.Second

	catchUpFor = 30 * time.Minute
)

// Sync reports the learner's progress and hears the room. It waits a few seconds at most.
func (m *Member) Sync(ctx context.Context) error {
	s, err := m.refresh(nil)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, askWait)
	defer cancel()
	return m.deliver(ctx, s)
}

// SyncBriefly is Sync for a learner who is in the middle of something else.
func (m *Member) SyncBriefly(ctx context.Context) error {
	s, err := m.refresh(nil)
	if err != nil {
		return err
	}
	wait := briefWait
	if s.Silent {
		wait = silentWait
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	giveUp := time.AfterFunc(wait, func() { cancel(context.DeadlineExceeded) })
	defer giveUp.Stop()
	return m.deliver(httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{
		GotConn: func(httptrace.GotConnInfo) { giveUp.Reset(replyWait) },
	}), s)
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
