package learner

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"net"
	"strconv"
	"time"

	"tflab/labs/class/internal/joincode"
	"tflab/labs/class/internal/wire"
	"tflab/labs/internal/store"
)

// JoinOptions says which class to join, and as whom.
type JoinOptions struct {
	Code, Name string
	// Host replaces the code's address: HOST:PORT, or either alone.
	Host string
	// Offline joins without reaching the host, for a learner who will hand in a result file.
	Offline bool
}

// requestWait bounds a request that the learner is waiting for by choice.
const requestWait = 4 * time.Second

// Join enters a class, in place of any other. If it fails, nothing has changed.
// Joining the same class again keeps the record and changes the name, but after Leave a new name is a new learner.
func (m *Member) Join(ctx context.Context, opts JoinOptions) error {
	code, err := joincode.Parse(opts.Code)
	if err != nil {
		return err
	}
	address, err := hostAddress(code, opts.Host)
	if err != nil {
		return err
	}
	name, err := wire.CleanName(opts.Name)
	if err != nil {
		return err
	}
	record, err := m.readRecord()
	if err != nil {
		return err
	}
	seed, err := m.seed()
	if err != nil {
		return err
	}
	next, err := readMembership(m.path)
	if errors.Is(err, store.ErrNewer) {
		return err
	} else if err != nil || next.secret() != code.Secret || next.Report.Left && next.Report.Name != name {
		// The name is mixed in for machines cloned from one image, which share a seed.
		next = membership{Version: wire.Version, Seed: code.Secret.Derive("name", append(seed, name...))}
	}
	next.Code, next.Address, next.HostSilent = code.String(), address, false
	next.revise(func(r *wire.Report) {
		r.Name, r.Course, r.Left = name, m.course, false
		m.updateReport(r, record, next.LastReply.Room)
	})
	if !opts.Offline {
		ctx, cancel := context.WithTimeout(ctx, requestWait)
		defer cancel()
		reply, err := m.send(ctx, next)
		if err != nil {
			return err
		}
		next.hear(reply, time.Now())
		next.Delivered = next.Report.Seq
	}
	if err := store.Locked(m.path, func() error { return store.Write(m.path, next) }); err != nil || opts.Offline {
		return err
	}
	m.followUp(ctx)
	return nil
}

// seed is stored before anything is sent: a join whose reply is lost must not leave a second record behind.
func (m *Member) seed() ([]byte, error) {
	var stored struct {
		Version int    `json:"version"`
		Seed    []byte `json:"seed"`
	}
	path := m.fileBeside("learner.json")
	err := store.Locked(path, func() error {
		err := store.Read(path, wire.Version, &stored)
		if errors.Is(err, store.ErrNewer) || err == nil && len(stored.Seed) > 0 {
			return err
		}
		stored.Version, stored.Seed = wire.Version, make([]byte, 32)
		rand.Read(stored.Seed)
		return store.Write(path, stored)
	})
	return stored.Seed, err
}

func hostAddress(code joincode.Code, override string) (string, error) {
	host, port, err := wire.SplitAddress(override)
	if err != nil {
		return "", err
	}
	if host == "" && code.Addr.Addr().IsUnspecified() {
		return "", errors.New("this code carries no address: add --host with the one on the instructor's screen")
	}
	host = cmp.Or(host, code.Addr.Addr().String())
	port = cmp.Or(port, strconv.Itoa(int(code.Addr.Port())))
	return net.JoinHostPort(host, port), nil
}

func (m *Member) Leave(ctx context.Context) (delivered bool, err error) {
	record, progressErr := m.readRecord()
	last, err := editMembership(m.path, func(s *membership) error {
		if s.Report.Left {
			return ErrNotJoined
		}
		s.revise(func(r *wire.Report) {
			if progressErr == nil && r.Course == m.course {
				m.updateReport(r, record, s.LastReply.Room)
			}
			r.Left, r.Hand, r.Help = true, 0, wire.Help{}
		})
		return nil
	})
	if err != nil {
		return false, err
	}
	ctx, cancel := context.WithTimeout(ctx, requestWait/2)
	defer cancel()
	return m.deliver(ctx, last) == nil, nil
}
