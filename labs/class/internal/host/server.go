package host

import (
	"crypto/hmac"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"tflab/labs/class/internal/wire"
)

// The host's own limits. docs/classroom.md states them.
const (
	maxLearners    = 2000
	maxConnections = 3 * maxLearners
	reportRate     = 20 // a second, for each learner
	reportBurst    = 200
)

var errUnknownRequest = errors.New("the host does not know this request: " +
	"use the same version of tflab as the instructor")

func (h *Host) newServer() (*http.Server, error) {
	config, err := h.settings.Identity.ServerTLS()
	var protocols http.Protocols
	protocols.SetHTTP1(true)
	var connections atomic.Int64
	return &http.Server{
		Handler:        http.HandlerFunc(h.serveHTTP),
		TLSConfig:      config,
		Protocols:      &protocols,
		MaxHeaderBytes: wire.MaxHeader,
		ReadTimeout:    wire.RequestTimeout,
		WriteTimeout:   2 * wire.RequestTimeout,
		IdleTimeout:    wire.IdleTimeout,
		ErrorLog:       log.New(io.Discard, "", 0), // a failed handshake must not scribble on the board
		ConnState: func(c net.Conn, state http.ConnState) {
			if state == http.StateNew && connections.Add(1) > maxConnections {
				c.Close()
			} else if state == http.StateClosed {
				connections.Add(-1)
			}
		},
	}, err
}

func (h *Host) serveHTTP(w http.ResponseWriter, req *http.Request) {
	answer, status, err := h.answer(w, req)
	if err != nil {
		answer.Error = err.Error()
		w.Header().Set("Connection", "close") // or the server would wait to read the rest of the body
	}
	answer.Version = wire.Version
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(answer) // a learner who has gone will send again
}

func (h *Host) answer(w http.ResponseWriter, req *http.Request) (wire.Reply, int, error) {
	switch {
	case !hmac.Equal([]byte(req.Header.Get("Authorization")), []byte(wire.Authorization(h.secret))):
		return wire.Reply{}, http.StatusUnauthorized, errors.New("the join code is wrong")
	case req.Method != http.MethodPost || req.URL.Path != wire.ReportPath:
		return wire.Reply{}, http.StatusNotFound, errUnknownRequest
	case req.ContentLength > wire.MaxMessage:
		return wire.Reply{}, http.StatusRequestEntityTooLarge, wire.ErrTooBig
	}
	data, err := io.ReadAll(http.MaxBytesReader(w, req.Body, wire.MaxMessage))
	if errors.As(err, new(*http.MaxBytesError)) {
		return wire.Reply{}, http.StatusRequestEntityTooLarge, wire.ErrTooBig
	} else if err != nil {
		return wire.Reply{}, http.StatusRequestTimeout, wire.ErrNotReport
	}
	id, r, err := wire.Verify(data, h.secret)
	s := h.currentSettings()
	switch {
	case errors.Is(err, wire.ErrAltered), errors.Is(err, wire.ErrOtherClass):
		return wire.Reply{}, http.StatusForbidden, err
	case err != nil:
		return wire.Reply{}, http.StatusBadRequest, err
	case r.Course != s.Course:
		return wire.Reply{}, http.StatusConflict, wire.CourseError{Class: s.Course, Learner: r.Course}
	case !h.contacts.allow(id):
		return wire.Reply{}, http.StatusTooManyRequests, fmt.Errorf("more than %d reports a second", reportRate)
	}
	now := time.Now()
	if err := h.records.accept(id, r, now, false); errors.Is(err, errFull) {
		return wire.Reply{}, http.StatusForbidden, err
	} else if err != nil {
		// The cause names the instructor's folders, so it goes to the board only.
		return wire.Reply{}, http.StatusServiceUnavailable, errors.New("the host could not save the report")
	}
	h.contacts.mark(id, now)
	h.keepWork(id, r.Help)
	return replyTo(h.records.get(id), s.Room, time.Now()), http.StatusOK, nil
}

// contacts holds when each learner last reported, and limits how often they may.
// It goes by learner and never by address, since a whole room can share one address.
type contacts struct {
	mu       sync.Mutex
	learners map[string]contact
}

type contact struct {
	last    time.Time
	limiter *rate.Limiter
}

func (all *contacts) allow(id string) bool {
	all.mu.Lock()
	defer all.mu.Unlock()
	c, known := all.learners[id]
	return !known || c.limiter.Allow()
}

func (all *contacts) mark(id string, now time.Time) {
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.learners == nil {
		all.learners = map[string]contact{}
	}
	c, known := all.learners[id]
	if !known {
		c.limiter = rate.NewLimiter(reportRate, reportBurst)
	}
	c.last = now
	all.learners[id] = c
}

func (all *contacts) last(id string) time.Time {
	all.mu.Lock()
	defer all.mu.Unlock()
	return all.learners[id].last
}
