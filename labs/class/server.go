package class

import (
	"crypto/hmac"
	"encoding/hex"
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

	"tflab/labs/class/internal/joincode"
)

// reportPath is the only route. The board and the instructor's actions are not on the network at all.
const reportPath = "/v1/report"

func bearer(secret joincode.Secret) string {
	return "Bearer " + hex.EncodeToString(secret.Derive("admission", nil))
}

func (h *Host) newServer() (*http.Server, error) {
	config, err := h.settings.Identity.ServerTLS()
	var protocols http.Protocols
	protocols.SetHTTP1(true)
	var connections atomic.Int64
	return &http.Server{
		Handler:        http.HandlerFunc(h.serveHTTP),
		TLSConfig:      config,
		Protocols:      &protocols,
		MaxHeaderBytes: maxHeader,
		ReadTimeout:    requestTimeout,
		WriteTimeout:   2 * requestTimeout,
		IdleTimeout:    idleTimeout,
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
	answer.Version = format
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(answer) // a learner who has gone will send again
}

var errTooBig = fmt.Errorf("it is over the limit of %d KiB", maxMessage>>10)

func (h *Host) answer(w http.ResponseWriter, req *http.Request) (reply, int, error) {
	switch {
	case !hmac.Equal([]byte(req.Header.Get("Authorization")), []byte(bearer(h.secret))):
		return reply{}, http.StatusUnauthorized, errors.New("the join code is wrong")
	case req.Method != http.MethodPost || req.URL.Path != reportPath:
		return reply{}, http.StatusNotFound, errors.New("the host does not know this request: use the same version of tflab as the instructor")
	case req.ContentLength > maxMessage:
		return reply{}, http.StatusRequestEntityTooLarge, errTooBig
	}
	data, err := io.ReadAll(http.MaxBytesReader(w, req.Body, maxMessage))
	if errors.As(err, new(*http.MaxBytesError)) {
		return reply{}, http.StatusRequestEntityTooLarge, errTooBig
	} else if err != nil {
		return reply{}, http.StatusRequestTimeout, errNotReport
	}
	id, r, err := open(data, h.secret)
	s := h.current()
	switch {
	case errors.Is(err, errAltered), errors.Is(err, errOtherClass):
		return reply{}, http.StatusForbidden, err
	case err != nil:
		return reply{}, http.StatusBadRequest, err
	case r.Course != s.Course:
		return reply{}, http.StatusConflict, courseError{s.Course, r.Course}
	case !h.seen.allow(id):
		return reply{}, http.StatusTooManyRequests, fmt.Errorf("more than %d reports a second", reportRate)
	}
	now := time.Now()
	if err := h.ledger.accept(id, r, now, false); errors.Is(err, errFull) {
		return reply{}, http.StatusForbidden, err
	} else if err != nil {
		// The cause names the instructor's folders, so it goes to the board only.
		return reply{}, http.StatusServiceUnavailable, errors.New("the host could not save the report")
	}
	h.seen.mark(id, now)
	kept := h.ledger.get(id)
	return reply{Seat: kept.Seat, Lowered: kept.Lowered, Room: s.Room}, http.StatusOK, nil
}

// presence tracks admitted learners one by one, never by address: a whole room can share one.
type presence struct {
	mu       sync.Mutex
	learners map[string]contact
}

type contact struct {
	last    time.Time
	limiter *rate.Limiter
}

func (p *presence) allow(id string) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	c, known := p.learners[id]
	return !known || c.limiter.Allow()
}

func (p *presence) mark(id string, now time.Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.learners == nil {
		p.learners = map[string]contact{}
	}
	c, known := p.learners[id]
	if !known {
		c.limiter = rate.NewLimiter(reportRate, reportBurst)
	}
	c.last = now
	p.learners[id] = c
}

func (p *presence) last(id string) time.Time {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.learners[id].last
}
