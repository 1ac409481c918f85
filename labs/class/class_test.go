package class

import (
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	"tflab/labs/home"
	"tflab/labs/progress"
)

func TestMain(m *testing.M) {
	if dir := os.Getenv(hostEnv); dir != "" {
		runMeasuredHost(home.Dir(dir))
	}
	m.Run()
}

var testClass = HostOptions{Course: "demo", AllLabs: []string{"one", "two", "three"}, Listen: "127.0.0.1:0"}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got the error %v; want one with %q", err, text)
	}
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("never true: %s", what)
		}
	}
}

func serve(t *testing.T, dir home.Dir, opts HostOptions) *Host {
	t.Helper()
	h, err := Serve(dir, opts)
	must(t, err)
	t.Cleanup(func() { h.Close() })
	return h
}

func newHost(t *testing.T) (*Host, home.Dir) {
	t.Helper()
	dir := home.Dir(t.TempDir())
	return serve(t, dir, testClass), dir
}

// pupil is a member whose progress the test sets.
type pupil struct {
	*Member
	dir home.Dir
	now snapshot
}

func newPupil(t *testing.T) *pupil {
	p := &pupil{dir: home.Dir(t.TempDir())}
	p.Member = &Member{path: memberPath(p.dir), course: "demo", progress: func() (snapshot, error) { return p.now, nil }}
	t.Cleanup(p.Close)
	return p
}

func join(t *testing.T, h *Host, name string) *pupil {
	t.Helper()
	p := newPupil(t)
	must(t, p.Join(t.Context(), JoinOptions{Code: h.Code(), Name: name}))
	return p
}

// try records one more attempt at a lab, which passes if no check fails.
func (p *pupil) try(lab string, failing ...string) *pupil {
	l := p.now.lab(lab)
	l.Attempts, l.Failing, l.Status = l.Attempts+1, failing, progress.Started
	if len(failing) == 0 {
		l.Status = progress.Passed
	}
	labs := []labProgress{l}
	for _, other := range p.now.Labs {
		if other.ID != lab {
			labs = append(labs, other)
		}
	}
	p.now.Current, p.now.Labs = lab, labs
	return p
}

func (p *pupil) status(t *testing.T) Status {
	t.Helper()
	must(t, p.Sync(t.Context()))
	s, err := p.Status()
	must(t, err)
	return s
}

func results(t testing.TB, dir home.Dir) Results {
	t.Helper()
	r, err := ReadResults(dir, "")
	must(t, err)
	return r
}

func TestALoneLearnersHomeStaysUntouched(t *testing.T) {
	p := newPupil(t)
	if err := p.SyncBriefly(t.Context()); !errors.Is(err, ErrNotJoined) {
		t.Errorf("got %v", err)
	}
	if files, _ := os.ReadDir(string(p.dir)); len(files) > 0 {
		t.Errorf("wrote %v", files)
	}
}
