package workspace

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"tflab/labs/internal/facts"
	"tflab/labs/internal/filetree"
)

// otherFileSystem gives a folder that nothing in t.TempDir can be renamed to.
func otherFileSystem(t *testing.T) string {
	dir, err := os.MkdirTemp("/dev/shm", "tflab-test")
	if err != nil {
		t.Skip("needs /dev/shm:", err)
	}
	t.Cleanup(func() { os.RemoveAll(dir) })
	if !errors.Is(os.Rename(t.TempDir(), filepath.Join(dir, "trial")), syscall.EXDEV) {
		t.Skip("needs /dev/shm to be another file system than the temporary folder")
	}
	return dir
}

func linkElsewhere(t *testing.T, path string) {
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.Symlink(otherFileSystem(t), path)); err != nil {
		t.Fatal(err)
	}
}

func unopenedRig(t *testing.T) *rig {
	r := &rig{t: t}
	r.Workspace = At(t.TempDir(), "lab", func(text string) { r.notices = append(r.notices, text) })
	return r
}

var layouts = map[string]func(*testing.T) *rig{
	"one file system": newRig,
	"a workspace that was moved and linked back": func(t *testing.T) *rig {
		r, moved := newRig(t), otherFileSystem(t)
		r.must(errors.Join(os.CopyFS(moved, os.DirFS(r.Dir)), os.RemoveAll(r.Dir), os.Symlink(moved, r.Dir)))
		return r
	},
	"a workspace that is linked before its start": func(t *testing.T) *rig {
		r := unopenedRig(t)
		linkElsewhere(t, r.Dir)
		r.open()
		return r
	},
	"all workspaces elsewhere": func(t *testing.T) *rig {
		r := unopenedRig(t)
		linkElsewhere(t, filepath.Dir(r.Dir))
		r.open()
		return r
	},
}

func (r *rig) apply(text string) {
	r.t.Helper()
	r.must(r.Change(r.t.Context(), "apply", facts.DefaultRoot, func(filetree.Tree) (string, error) {
		return "", r.write("a", text)
	}))
}

// moves each start from a history in which a was 0, 1, 2 and 3, and the last apply was undone.
var moves = map[string]struct {
	run  func(*rig) error
	want string
}{
	"undo":  {func(r *rig) error { _, err := r.Undo(r.t.Context()); return err }, "1"},
	"redo":  {func(r *rig) error { _, err := r.Redo(r.t.Context()); return err }, "3"},
	"reset": {func(r *rig) error { return r.Reset(r.t.Context(), nil) }, "0"},
	"reset --latest": {func(r *rig) error {
		return r.Reset(r.t.Context(), func() (Start, error) {
			return Start{Baseline: filetree.Tree{"a": filetree.Text("latest")}}, nil
		})
	}, "latest"},
	"restore": {func(r *rig) error {
		snapshots, err := r.Steps()
		r.must(err)
		return r.Restore(r.t.Context(), snapshots[len(snapshots)-1].Number)
	}, "3"},
}

func (r *rig) makeHistory() {
	r.want("a", "0", "")
	for n := 1; n <= 3; n++ {
		r.apply(fmt.Sprint(n))
	}
	r.must(moves["undo"].run(r))
	r.must(r.write("mine", "my work"))
}

func (r *rig) addLargeFile() {
	r.must(errors.Join(r.write("large", ""), os.Truncate(filepath.Join(r.Dir, "large"), filetree.MaxFileBytes+1)))
}

// wantKept looks for the learner's files where the last notice says that they are.
func (r *rig) wantKept() {
	r.t.Helper()
	_, kept, _ := strings.Cut(r.notices[len(r.notices)-1], "All of it is kept in ")
	work, err := os.ReadFile(filepath.Join(kept, "mine"))
	if string(work) != "my work" || !exists(filepath.Join(kept, "large")) {
		r.t.Errorf("%q, %v; told %q", work, err, r.notices)
	}
	if files, err := r.Read(); err != nil || len(files["mine"].Data) > 0 || exists(r.replacement()) {
		r.t.Errorf("the workspace holds %q, %v", files.Paths(), err)
	}
}

func TestEveryMoveWorksOnEveryLayout(t *testing.T) {
	for layoutName, layout := range layouts {
		for name, move := range moves {
			t.Run(layoutName+"/"+name, func(t *testing.T) {
				t.Parallel()
				r := layout(t)
				r.makeHistory()
				r.must(move.run(r))
				r.want("a", move.want, "")
				r.want("mine", "", "")
				r.must(moves["restore"].run(r))
				r.want("mine", "my work", "")
			})
			t.Run(layoutName+"/"+name+" over a limit", func(t *testing.T) {
				t.Parallel()
				r := layout(t)
				r.makeHistory()
				r.addLargeFile()
				folder, err := os.Stat(r.Dir)
				r.must(errors.Join(err, os.Mkdir(filepath.Join(r.Dir, ".git"), 0o755), r.write(".git/HEAD", "main")))
				r.must(move.run(r))
				r.want("a", move.want, "")
				r.want(".git/HEAD", "main", "")
				r.wantKept()
				// A mount point could not have been replaced.
				if now, err := os.Stat(r.Dir); err != nil || !os.SameFile(folder, now) {
					t.Error("the workspace is another folder now")
				}
				if h, err := r.readHistory(); err != nil || h.Pending != nil {
					t.Errorf("%+v, %v", h, err)
				}
			})
		}
	}
}

func TestALinkToAMissingDiskIsNotStartedAgain(t *testing.T) {
	for _, inside := range []string{".", ".."} {
		r := newRig(t)
		path := filepath.Join(r.Dir, inside)
		r.must(errors.Join(os.RemoveAll(path), os.Symlink(filepath.Join(t.TempDir(), "unmounted"), path)))
		_, err := r.Open(t.Context(), nil)
		if !strings.Contains(fmt.Sprint(err), "unmounted, which can't be reached") || len(r.notices) > 0 {
			t.Errorf("got %v; told %q", err, r.notices)
		}
	}
}

func TestAMoveThatCannotWriteLeavesFilesAndHistoryAsTheyWere(t *testing.T) {
	r := newRig(t)
	r.apply("1")
	r.must(r.write("mine", "my work"))
	// The snapshot's last file can't be written, even by root: no link may be this long.
	good, err := filetree.Load(r.snapshotFile(1))
	bad := maps.Clone(good)
	bad["z"] = filetree.File{Data: []byte(strings.Repeat("x", 5000)), Mode: os.ModeSymlink}
	r.must(errors.Join(err, bad.Save(r.snapshotFile(1))))
	before, err := os.ReadFile(r.historyFile())
	r.must(err)

	for _, prepare := range []func(){func() {}, r.addLargeFile} {
		prepare()
		if _, err := r.Undo(t.Context()); !strings.Contains(fmt.Sprint(err), "too long") {
			t.Errorf("got %v", err)
		}
		r.want("a", "1", "")
		r.want("mine", "my work", "")
		if after, _ := os.ReadFile(r.historyFile()); string(after) != string(before) || exists(r.replacement()) {
			t.Errorf("the history is now %s", after)
		}
	}
	r.must(errors.Join(good.Save(r.snapshotFile(1)), moves["undo"].run(r)))
	r.want("a", "0", "")
}

func TestAMoveThatStopsHalfwayNamesTheWayBack(t *testing.T) {
	r := newRig(t)
	// The folder b can't make way for the file b, since tflab never removes .git.
	r.must(errors.Join(os.Remove(filepath.Join(r.Dir, "b")), os.MkdirAll(filepath.Join(r.Dir, "b/.git"), 0o755)))
	r.must(errors.Join(r.write("b/.git/HEAD", "main"), r.write("mine", "my work")))
	if err := r.Reset(t.Context(), nil); !strings.Contains(fmt.Sprint(err), "`tflab restore 1` brings back your files") {
		t.Errorf("got %v", err)
	}
	r.must(moves["undo"].run(r))
	r.want("mine", "my work", "")
}

func TestSettingAsideIsFinishedAfterAKill(t *testing.T) {
	p := &pending{Label: "reset", SetAside: "1"}
	rename := func(name, from, to string) error {
		return os.Rename(filepath.Join(from, name), filepath.Join(to, name))
	}
	steps := []func(*rig) error{
		func(r *rig) error { return os.Mkdir(r.gathering(p), 0o755) },
		func(r *rig) error { return rename("a", r.Dir, r.gathering(p)) },
		func(r *rig) error { return r.gather(p) },
		func(r *rig) error { return rename("a", r.replacement(), r.Dir) },
		func(r *rig) error {
			return errors.Join(moveEntries(r.replacement(), r.Dir), os.Remove(r.replacement()))
		},
		func(r *rig) error { return os.Rename(r.kept(p), r.Dir+KeptMark+p.SetAside) },
	}
	for done := range len(steps) + 1 {
		r := newRig(t)
		r.must(errors.Join(r.write("a", "edited"), r.write("mine", "my work")))
		r.addLargeFile()
		h, err := r.readHistory()
		baseline, baselineErr := r.Baseline(h.Origin)
		h.Pending = p
		r.must(errors.Join(err, baselineErr, r.draftReplacement(baseline), r.save(h)))
		for _, step := range steps[:done] {
			r.must(step(r))
		}
		r.open()
		r.want("a", "0", "the last reset was interrupted")
		r.want("b", "0", "")
		r.wantKept()
	}
}
