package class

import (
	"bytes"
	"crypto/ed25519"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"tflab/labs/class/internal/joincode"
	"tflab/labs/progress"
)

func request(t *testing.T, h *Host, method, path, authorization string, body io.Reader) (int, string) {
	t.Helper()
	c := newClient(h.Address(), h.secret)
	defer c.close()
	req, err := http.NewRequestWithContext(t.Context(), method, "https://"+h.Address()+path, body)
	must(t, err)
	req.Header.Set("Authorization", authorization)
	resp, err := c.http.Do(req)
	must(t, err)
	defer resp.Body.Close()
	text, _ := io.ReadAll(resp.Body)
	return resp.StatusCode, string(text)
}

func post(t *testing.T, h *Host, e envelope) int {
	t.Helper()
	data, err := json.Marshal(e)
	must(t, err)
	status, _ := request(t, h, http.MethodPost, reportPath, bearer(h.secret), bytes.NewReader(data))
	return status
}

func keyOf(n int) ed25519.PrivateKey { return ed25519.NewKeyFromSeed(fmt.Appendf(nil, "%032d", n)) }

func sealed(t *testing.T, h *Host, learner int, r report) envelope {
	t.Helper()
	r.Course = "demo"
	e, err := seal(r, keyOf(learner), h.secret)
	must(t, err)
	return e
}

func TestAWrongCodeIsRefused(t *testing.T) {
	h, _ := newHost(t)
	code, err := joincode.Parse(h.Code())
	must(t, err)
	code.Secret[0]++
	p := newPupil(t)
	wantError(t, p.Join(t.Context(), JoinOptions{Code: code.String(), Name: "Learner"}), "not the one that this join code belongs to")
	if _, err := p.Status(); !errors.Is(err, ErrNotJoined) {
		t.Errorf("joined all the same: %v", err)
	}
	// The host refuses for itself, too, a client that does not check the certificate.
	for _, authorization := range []string{"", bearer(code.Secret)} {
		if status, _ := request(t, h, http.MethodPost, reportPath, authorization, nil); status != http.StatusUnauthorized {
			t.Errorf("%q: got %d", authorization, status)
		}
	}
	if got := h.Board().Learners; len(got) > 0 {
		t.Errorf("admitted %v", got)
	}
}

func TestALearnerCannotWriteAnothersRecord(t *testing.T) {
	h, _ := newHost(t)
	own := sealed(t, h, 1, report{Seq: 5, Name: "Same"})
	post(t, h, own)
	forged := sealed(t, h, 2, report{Seq: 9, Name: "Changed"})
	forged.Key, forged.Ticket = own.Key, own.Ticket
	if status := post(t, h, forged); status != http.StatusForbidden {
		t.Errorf("another's key: got %d", status)
	}
	post(t, h, sealed(t, h, 1, report{Seq: 4, Name: "Older"}))
	post(t, h, sealed(t, h, 2, report{Seq: 9, Name: "Same", Hand: 1}))
	got := h.Board().Learners
	if len(got) != 2 || got[0].Name != "Same" || got[0].Hand || got[1].Seat != 2 || !got[1].Hand {
		t.Errorf("got %+v", got)
	}
}

func TestALearnerCanReachNothingButTheirReport(t *testing.T) {
	h, _ := newHost(t)
	join(t, h, "Neighbour")
	for _, path := range []string{"/", "/v1/board", reportPath} {
		if status, _ := request(t, h, http.MethodGet, path, bearer(h.secret), nil); status != http.StatusNotFound {
			t.Errorf("GET %s: got %d", path, status)
		}
	}
	data, _ := json.Marshal(sealed(t, h, 1, report{Seq: 1, Name: "Learner"}))
	data = append([]byte(`{"room":{"note":{"stamp":1,"text":"Go home"}},`), data[1:]...)
	if _, body := request(t, h, http.MethodPost, reportPath, bearer(h.secret), bytes.NewReader(data)); body != `{"version":1,"seat":2}`+"\n" {
		t.Errorf("got %s", body)
	}
}

func TestAnOversizedMessageIsRefused(t *testing.T) {
	h, _ := newHost(t)
	big := strings.Repeat(" ", maxMessage+1)
	for name, body := range map[string]io.Reader{"with a length": strings.NewReader(big), "chunked": io.MultiReader(strings.NewReader(big))} {
		if status, text := request(t, h, http.MethodPost, reportPath, bearer(h.secret), body); status != http.StatusRequestEntityTooLarge || !strings.Contains(text, "128 KiB") {
			t.Errorf("%s: got %d %s", name, status, text)
		}
	}
	join(t, h, "Still served")
}

func TestSenselessReportsAreRefused(t *testing.T) {
	h, _ := newHost(t)
	labs := func(l ...labProgress) report { return report{Seq: 1, Name: "N", snapshot: snapshot{Labs: l}} }
	one := labProgress{ID: "one", Status: progress.Passed}
	for name, r := range map[string]report{
		"no name":    {Seq: 1, Name: "\x1b[2J\u200b\u3164"},
		"long name":  {Seq: 1, Name: strings.Repeat("あ", maxName+1)},
		"no number":  {Name: "N"},
		"bad status": labs(labProgress{ID: "one", Status: "=1+1"}),
		"negative":   labs(labProgress{ID: "one", Status: progress.New, Hints: -1}),
		"lab twice":  labs(one, one),
	} {
		if status := post(t, h, sealed(t, h, 1, r)); status != http.StatusBadRequest {
			t.Errorf("%s: got %d", name, status)
		}
	}
}

func TestAFloodIsRefusedAndTheNeighbourIsNot(t *testing.T) {
	h, _ := newHost(t)
	c := newClient(h.Address(), h.secret)
	defer c.close()
	e := sealed(t, h, 1, report{Seq: 1, Name: "Flood"})
	var err error
	sent := 0
	for ; err == nil && sent < 20*reportBurst; sent++ {
		_, err = c.send(t.Context(), e)
	}
	wantError(t, err, "reports a second")
	if sent < reportBurst {
		t.Errorf("refused after only %d", sent)
	}
	join(t, h, "Same address")
}

func TestAFullClassKeepsItsLearners(t *testing.T) {
	h, _ := newHost(t)
	p := join(t, h, "First")
	outcomes := make(chan error)
	for i := range maxLearners {
		go func() { outcomes <- h.ledger.accept(fmt.Sprint(i), report{Seq: 1, Name: "N"}, time.Now(), false) }()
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
	wantError(t, newPupil(t).Join(t.Context(), JoinOptions{Code: h.Code(), Name: "Late"}), "the class is full")
	must(t, p.try("one").Sync(t.Context()))
}

func TestNoEscapeComesFromTheHost(t *testing.T) {
	const dirty = "a\x1b]0;title\x07\x1b[2J\u202eb"
	identity := joincode.NewIdentity()
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_ = json.NewEncoder(w).Encode(reply{Version: format, Room: Room{
			Labs: []string{dirty}, Note: Notice{1, dirty}, Pointer: Notice{1, dirty}, Poll: Poll{1, QuestionRef{dirty, dirty}},
		}})
	}))
	server.TLS, _ = identity.ServerTLS()
	server.StartTLS()
	defer server.Close()
	p := newPupil(t)
	must(t, p.Join(t.Context(), JoinOptions{Code: joincode.Code{Secret: identity.Secret()}.String(), Name: "Learner", Host: server.Listener.Addr().String()}))
	if got := fmt.Sprint(p.status(t).Room); got != "{[ab] {1 ab} {1 ab} {1 {ab ab}}}" {
		t.Errorf("got %q", got)
	}
}
