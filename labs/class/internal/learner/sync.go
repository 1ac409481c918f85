package learner

import (
	"context"
	"errors"
	"net/http/httptrace"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"tflab/labs/class/internal/client"
	"tflab/labs/home"
)

const (
	briefWait  = 400 * time.Millisecond // for the host to accept the connection
	silentWait = 100 * time.Millisecond // in place of briefWait, if the last report got no answer
	replyWait  = time.Second            // for a host that has accepted the connection to save the report

	catchUpFor = 30 * time.Minute
)

func (m *Member) Sync(ctx context.Context) error {
	s, err := m.refresh(nil)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, requestWait)
	defer cancel()
	return m.exchange(ctx, s)
}

// exchange delivers a report, and a second one if the reply calls for it.
func (m *Member) exchange(ctx context.Context, s membership) error {
	err := m.deliver(ctx, s)
	if err == nil {
		m.followUp(ctx)
	}
	return err
}

// followUp tells the host at once of a lab that this tflab lacks, or of anything else that is still to deliver.
func (m *Member) followUp(ctx context.Context) {
	s, err := readMembership(m.path)
	if err != nil || !s.pending() && slices.Equal(s.Report.Lacks, m.lacking(s.LastReply.Room)) {
		return
	}
	if s, err = m.refresh(nil); err == nil {
		ctx, cancel := context.WithTimeout(ctx, replyWait)
		defer cancel()
		_ = m.deliver(ctx, s) // the next report carries it too
	}
}

func (m *Member) SyncBriefly(ctx context.Context) error {
	s, err := m.refresh(nil)
	if err != nil {
		return err
	}
	wait := briefWait
	if s.HostSilent {
		wait = silentWait
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	giveUp := time.AfterFunc(wait, func() { cancel(context.DeadlineExceeded) })
	defer giveUp.Stop()
	return m.exchange(httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{
		GotConn: func(httptrace.GotConnInfo) { giveUp.Reset(replyWait) },
	}), s)
}

// CatchUp resends the stored report until the host has it, the learner leaves, or half an hour passes.
// It is meant for a process of its own, and returns at once if another is at it.
func CatchUp(ctx context.Context, dir home.Dir) error {
	ctx, cancel := context.WithTimeout(ctx, catchUpFor)
	defer cancel()
	m := New(dir, "", nil) // it sends only the stored report, so it reads no progress
	defer m.Close()
	// Another process may store a report, find the lock held and leave. So look again after releasing the lock.
	for m.hasUndelivered() {
		lock := flock.New(m.fileBeside("catch-up.lock"))
		if mine, err := lock.TryLock(); !mine {
			return err
		}
		if err := errors.Join(m.retry(ctx), lock.Close()); err != nil {
			return err
		}
	}
	return nil
}

func (m *Member) hasUndelivered() bool {
	s, err := readMembership(m.path)
	return err == nil && !s.Report.Left && s.pending()
}

func (m *Member) retry(ctx context.Context) error {
	for pause := time.Second / 4; ; pause = min(2*pause, 2*time.Second) {
		s, err := readMembership(m.path)
		if err != nil || s.Report.Left || !s.pending() {
			return err
		}
		if err := m.deliver(ctx, s); !errors.Is(err, client.ErrUnreachable) {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pause):
		}
	}
}
