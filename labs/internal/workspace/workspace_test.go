package workspace

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tflab/labs/internal/facts"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/store"
	"tflab/runner/engine"
)

type rig struct {
	*Workspace
	t       *testing.T
	notices []string
}

const firstState = `{"version": 4}`

func newRig(t *testing.T) *rig {
	r := &rig{t: t}
	r.Workspace = At(t.TempDir(), "lab", func(text string) { r.notices = append(r.notices, text) })
	r.open()
	return r
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) open() {
	r.t.Helper()
	_, err := r.Open(r.t.Context(), func() (Start, error) {
		return Start{Baseline: filetree.Tree{"a": filetree.Text("0"), "b": filetree.Text("0"), engine.StateFile: filetree.Text(firstState)}}, nil
	})
	r.must(err)
}

func (r *rig) write(name, text string) error {
	return os.WriteFile(filepath.Join(r.Dir, name), []byte(text), 0o644)
}

func (r *rig) want(name, text, notice string) {
	r.t.Helper()
	if data, _ := os.ReadFile(filepath.Join(r.Dir, name)); string(data) != text || !strings.Contains(fmt.Sprint(r.notices), notice) {
		r.t.Errorf("%s is %q, want %q; told %q, want %q", name, data, text, r.notices, notice)
	}
}

func TestSnapshotsAreBoundedAndUndoGoesFarBack(t *testing.T) {
	r := newRig(t)
	const changes = MaxSnapshots + 10
	for n := 1; n <= changes; n++ {
		r.must(r.Change(t.Context(), "apply", facts.DefaultRoot, func(filetree.Tree) (string, error) { return "", r.write("a", fmt.Sprint(n)) }))
	}
	// Each undo takes a snapshot too, which pushes out the oldest.
	for n := 1; n <= MaxSnapshots/2; n++ {
		_, err := r.Undo(t.Context())
		r.must(err)
		r.want("a", fmt.Sprint(changes-n), fmt.Sprintf("reverted your edits to a. To get them back, run `tflab restore %d`", changes+n))
	}
	if files, _ := os.ReadDir(filepath.Join(r.Records, "snapshots")); len(files) != MaxSnapshots || len(r.notices) != MaxSnapshots/2 {
		t.Errorf("%d snapshots; told %q", len(files), r.notices)
	}
}

func TestAStateCutShortByAKilledEngineIsMended(t *testing.T) {
	for _, left := range []string{"", firstState[:5]} {
		r := newRig(t)
		err := r.Change(t.Context(), "apply", facts.DefaultRoot, func(filetree.Tree) (string, error) {
			return "", errors.Join(r.write(engine.StateFile, left), engine.ErrKilled)
		})
		if r.want(engine.StateFile, firstState, "tflab restored the previous state"); !errors.Is(err, engine.ErrKilled) {
			t.Errorf("got %v", err)
		}
	}
}

func TestAMoveCutShortKeepsEditsMadeSince(t *testing.T) {
	r := newRig(t)
	r.must(errors.Join(r.write("a", "1"), r.write("b", "1"), r.Reset(t.Context(), nil)))
	// As if it had been killed before its first write, and b was edited then.
	h, err := r.readHistory()
	h.Pending = &pending{Label: "reset", From: 1}
	r.must(errors.Join(err, r.save(h), r.write("a", "1"), r.write("b", "since")))
	r.open()
	r.want("a", "0", "the last reset was interrupted")
	r.want("b", "since", "")
}

func TestASnapshotOfALaterFormatIsToldFromADamagedOne(t *testing.T) {
	r := newRig(t)
	r.must(r.Reset(t.Context(), nil))
	packed, err := os.ReadFile(r.snapshotFile(1))
	r.must(err)
	for header, want := range map[string]error{"tflab snapshot 2": store.ErrNewer, "tflab snapsh#t 1": store.ErrDamaged} {
		r.must(os.WriteFile(r.snapshotFile(1), []byte(strings.Replace(string(packed), "tflab snapshot 1", header, 1)), 0o600))
		if _, err := r.Undo(t.Context()); !errors.Is(err, want) {
			t.Errorf("%s: got %v", header, err)
		}
	}
}
