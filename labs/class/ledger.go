package class

import (
	"errors"
	"fmt"
	"maps"
	"sync"
	"time"

	"tflab/labs/class/internal/journal"
)

var (
	errFull   = fmt.Errorf("the class is full: it has %d learners", maxLearners)
	errClosed = errors.New("the host is shutting down")
)

// ledger holds the records. A change shows in it only once it is on disk,
// and all the changes that wait while one fsync runs share the next.
type ledger struct {
	journal *journal.Journal[record]
	queue   chan change
	closing chan struct{}
	closed  chan struct{}

	mu      sync.RWMutex // only run writes
	records map[string]record
	fault   error // of the last write
}

type change struct {
	id    string
	apply func(record) (record, bool)
	done  chan error
}

func newLedger(path string, records map[string]record) (*ledger, error) {
	j, err := journal.Create(path, records)
	if err != nil {
		return nil, err
	}
	l := &ledger{journal: j, records: records, queue: make(chan change), closing: make(chan struct{}), closed: make(chan struct{})}
	go l.run()
	return l, nil
}

func (l *ledger) close() {
	close(l.closing)
	<-l.closed
}

func (l *ledger) get(id string) record {
	l.mu.RLock()
	defer l.mu.RUnlock()
	return l.records[id]
}

func (l *ledger) all() (map[string]record, error) {
	l.mu.RLock()
	defer l.mu.RUnlock()
	return maps.Clone(l.records), l.fault
}

// accept returns once this report, or a later one, is on disk.
func (l *ledger) accept(id string, r report, at time.Time, imported bool) error {
	if l.get(id).Report.Seq >= r.Seq {
		return nil
	}
	return l.update(id, func(old record) (record, bool) {
		next, news := old.with(r, at)
		next.Imported = imported
		return next, news
	})
}

func (l *ledger) update(id string, apply func(record) (record, bool)) error {
	c := change{id, apply, make(chan error, 1)}
	select {
	case l.queue <- c:
		return <-c.done
	case <-l.closing:
		return errClosed
	}
}

func (l *ledger) run() {
	defer close(l.closed)
	for {
		select {
		case first := <-l.queue:
			l.commit(l.gather(first))
		case <-l.closing:
			return
		}
	}
}

func (l *ledger) gather(first change) []change {
	for batch := []change{first}; ; {
		select {
		case c := <-l.queue:
			batch = append(batch, c)
		default:
			return batch
		}
	}
}

func (l *ledger) commit(batch []change) {
	changed := map[string]record{}
	var waiting []chan error
	count, seat := len(l.records), 0
	for _, c := range batch {
		old, known := changed[c.id]
		if !known {
			old, known = l.records[c.id]
		}
		if !known && count >= maxLearners {
			c.done <- errFull
			continue
		}
		if next, news := c.apply(old); news {
			if !known {
				if seat == 0 {
					seat = lastSeat(l.records)
				}
				count, seat = count+1, seat+1
				next.ID, next.Seat = c.id, seat
			}
			changed[c.id] = next
		}
		waiting = append(waiting, c.done)
	}
	var err error
	if len(changed) > 0 {
		err = l.journal.Append(changed)
		l.mu.Lock()
		if l.fault = err; err == nil {
			maps.Copy(l.records, changed)
		}
		l.mu.Unlock()
	}
	for _, done := range waiting {
		done <- err
	}
	l.journal.Tidy(l.records)
}

func lastSeat(records map[string]record) (last int) {
	for _, r := range records {
		last = max(last, r.Seat)
	}
	return last
}
