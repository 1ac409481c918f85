package host

import (
	"bytes"
	"crypto/ed25519"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"tflab/labs/class/internal/classtest"
	"tflab/labs/class/internal/client"
	"tflab/labs/class/internal/joincode"
	"tflab/labs/class/internal/learner"
	"tflab/labs/class/internal/wire"
	"tflab/labs/progress"
)

func request(t *testing.T, h *Host, method, path, authorization string, body io.Reader) (int, string) {
	t.Helper()
	c := http.Client{Transport: &http.Transport{TLSClientConfig: h.secret.ClientTLS()}}
	defer c.CloseIdleConnections()
	req, err := http.NewRequestWithContext(t.Context(), method, "https://"+h.Address()+path, body)
	must(t, err)
	req.Header.Set("Authorization", authorization)
	resp, err := c.Do(req)
	must(t, err)
	defer resp.Body.Close()
	text, _ := io.ReadAll(resp.Body)
	return resp.StatusCode, string(text)
}

func post(t *testing.T, h *Host, e wire.Envelope) int {
	t.Helper()
	data, err := json.Marshal(e)
	must(t, err)
	status, _ := request(t, h, http.MethodPost, wire.ReportPath, wire.Authorization(h.secret), bytes.NewReader(data))
	return status
}

func keyOf(n int) ed25519.PrivateKey { return ed25519.NewKeyFromSeed(fmt.Appendf(nil, "%032d", n)) }

func signedReport(t *testing.T, h *Host, keyNumber int, r wire.Report) wire.Envelope {
	t.Helper()
	r.Course = "demo"
	e, err := wire.Sign(r, keyOf(keyNumber), h.secret)
	must(t, err)
	return e
}

func TestAWrongCodeIsRefused(t *testing.T) {
	h, _ := newHost(t)
	code, err := joincode.Parse(h.Code())
	must(t, err)
	code.Secret[0]++
	p := classtest.NewLearner(t)
	wantError(t, p.Join(t.Context(), learner.JoinOptions{Code: code.String(), Name: "Learner"}),
		"not the one that this join code belongs to")
	if _, err := p.Status(); !errors.Is(err, learner.ErrNotJoined) {
		t.Errorf("joined all the same: %v", err)
	}
	// The host refuses for itself, too, a client that does not check the certificate.
	for _, authorization := range []string{"", wire.Authorization(code.Secret)} {
		status, _ := request(t, h, http.MethodPost, wire.ReportPath, authorization, nil)
		if status != http.StatusUnauthorized {
			t.Errorf("%q: got %d", authorization, status)
		}
	}
	if got := h.Board().Learners; len(got) > 0 {
		t.Errorf("admitted %v", got)
	}
}

func TestALearnerCannotWriteAnothersRecord(t *testing.T) {
	h, _ := newHost(t)
	own := signedReport(t, h, 1, wire.Report{Seq: 5, Name: "Same"})
	post(t, h, own)
	forged := signedReport(t, h, 2, wire.Report{Seq: 9, Name: "Changed"})
	forged.Key, forged.Ticket = own.Key, own.Ticket
	if status := post(t, h, forged); status != http.StatusForbidden {
		t.Errorf("another's key: got %d", status)
	}
	post(t, h, signedReport(t, h, 1, wire.Report{Seq: 4, Name: "Older"}))
	post(t, h, signedReport(t, h, 2, wire.Report{Seq: 9, Name: "Same", Hand: 1}))
	got := h.Board().Learners
	if len(got) != 2 || got[0].Name != "Same" || got[0].Hand || got[1].Seat != 2 || !got[1].Hand {
		t.Errorf("got %+v", got)
	}
}

func TestALearnerCanReachNothingButTheirReport(t *testing.T) {
	h, _ := newHost(t)
	classtest.Join(t, h.Code(), "Neighbour")
	for _, path := range []string{"/", "/v1/board", wire.ReportPath} {
		status, _ := request(t, h, http.MethodGet, path, wire.Authorization(h.secret), nil)
		if status != http.StatusNotFound {
			t.Errorf("GET %s: got %d", path, status)
		}
	}
	data, _ := json.Marshal(signedReport(t, h, 1, wire.Report{Seq: 1, Name: "Learner"}))
	data = append([]byte(`{"room":{"note":{"stamp":1,"text":"Go home"}},`), data[1:]...)
	_, body := request(t, h, http.MethodPost, wire.ReportPath, wire.Authorization(h.secret), bytes.NewReader(data))
	if !strings.HasPrefix(body, `{"version":1,"seat":2,"level":1,"now":`) {
		t.Errorf("got %s", body)
	}
}

func TestAnOversizedMessageIsRefused(t *testing.T) {
	h, _ := newHost(t)
	big := strings.Repeat(" ", wire.MaxMessage+1)
	for name, body := range map[string]io.Reader{
		"with a length": strings.NewReader(big), "chunked": io.MultiReader(strings.NewReader(big)),
	} {
		status, text := request(t, h, http.MethodPost, wire.ReportPath, wire.Authorization(h.secret), body)
		if status != http.StatusRequestEntityTooLarge || !strings.Contains(text, "128 KiB") {
			t.Errorf("%s: got %d %s", name, status, text)
		}
	}
	classtest.Join(t, h.Code(), "Still served")
}

func TestSenselessReportsAreRefused(t *testing.T) {
	h, _ := newHost(t)
	labs := func(l ...wire.LabProgress) wire.Report {
		return wire.Report{Seq: 1, Name: "N", Progress: wire.Progress{Labs: l}}
	}
	one := wire.LabProgress{ID: "one", Status: progress.Passed}
	for name, r := range map[string]wire.Report{
		"no name":    {Seq: 1, Name: "\x1b[2J\u200b\u3164"},
		"long name":  {Seq: 1, Name: strings.Repeat("あ", 65)},
		"no number":  {Name: "N"},
		"bad status": labs(wire.LabProgress{ID: "one", Status: "=1+1"}),
		"negative":   labs(wire.LabProgress{ID: "one", Status: progress.New, Hints: -1}),
		"lab twice":  labs(one, one),
	} {
		if status := post(t, h, signedReport(t, h, 1, r)); status != http.StatusBadRequest {
			t.Errorf("%s: got %d", name, status)
		}
	}
}

func TestAFloodIsRefusedAndTheNeighbourIsNot(t *testing.T) {
	h, _ := newHost(t)
	c := client.New(h.Address(), h.secret)
	defer c.Close()
	e := signedReport(t, h, 1, wire.Report{Seq: 1, Name: "Flood"})
	var err error
	sent := 0
	for ; err == nil && sent < 20*reportBurst; sent++ {
		_, err = c.Send(t.Context(), e)
	}
	wantError(t, err, "reports a second")
	if sent < reportBurst {
		t.Errorf("refused after only %d", sent)
	}
	classtest.Join(t, h.Code(), "Same address")
}

func TestAFullClassKeepsItsLearners(t *testing.T) {
	h, _ := newHost(t)
	p := classtest.Join(t, h.Code(), "First")
	outcomes := make(chan error)
	for i := range maxLearners {
		go func() { outcomes <- h.records.accept(fmt.Sprint(i), wire.Report{Seq: 1, Name: "N"}, time.Now(), false) }()
	}
	refused := 0
	for range maxLearners {
		if errors.Is(<-outcomes, errFull) {
			refused++
		}
	}
	if got := h.Board().Learners; refused != 1 || got[len(got)-1].Seat != maxLearners {
		t.Errorf("%d refused, and the last seat is %d", refused, got[len(got)-1].Seat)
	}
	late := classtest.NewLearner(t)
	wantError(t, late.Join(t.Context(), learner.JoinOptions{Code: h.Code(), Name: "Late"}), "the class is full")
	must(t, p.Try("one").Sync(t.Context()))
}
