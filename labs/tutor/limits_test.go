//go:build unix

package tutor_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"tflab/labs/internal/filetree"
	"tflab/labs/internal/grade"
	"tflab/labs/tutor"
)

func TestWhatIsOverALimitIsNamed(t *testing.T) {
	t.Parallel()
	secret := filepath.Join(t.TempDir(), "outside.tf")
	if err := os.WriteFile(secret, []byte("not the learner's"), 0o644); err != nil {
		t.Fatal(err)
	}
	link := func(target, name string) func(*learner) {
		return func(l *learner) { l.must(os.Symlink(target, l.path(name))) }
	}
	files := func(n, size int) func(*learner) {
		return func(l *learner) {
			for i := range n {
				l.write(fmt.Sprint("big/", i), "")
				l.must(os.Truncate(l.path(fmt.Sprint("big/", i)), int64(size)))
			}
		}
	}
	l := begin(t, tinyCourse, "note")
	start, setAside := l.picture(), 0
	for kind, c := range map[string]struct {
		make func(*learner)
		want string
	}{
		"a literal count": {
			func(l *learner) { l.write("x.tf", "resource \"terraform_data\" \"x\" {\n  count = 100000\n}\n") }, "x.tf line 2: a count of more than 500",
		},
		"a huge file":       {files(1, 1<<30), "big/0 is too large"},
		"many large files":  {files(5, filetree.MaxFileBytes), "more than 16 MB"},
		"many files":        {files(filetree.MaxEntries, 0), "more than 2000 files"},
		"a pipe":            {func(l *learner) { l.must(syscall.Mkfifo(l.path("x\x1b[2J.tf"), 0o644)) }, "x.tf is a pipe"},
		"a link to itself":  {link("x\x1b[2J.tf", "x\x1b[2J.tf"), "x.tf is a symlink that loops"},
		"a link to its top": {link(".", "again"), "again is a symlink that loops"},
		"a link out":        {link(secret, "x.tf"), "x.tf is a symlink that leads out"},
		"a link up":         {link("../..", "out"), "out is a symlink that leads out"},
	} {
		t.Run(kind, func(t *testing.T) {
			l := l.in(t)
			c.make(l)
			_, err := l.Check(t.Context(), l.lab, tutor.CheckOptions{})
			l.says(err, c.want)
			l.reset()
			l.holds(start, "after a reset")
			if !l.CanTakeBack(l.lab) {
				setAside++
			}
		})
	}
	// Those that no snapshot could hold were kept whole.
	if kept, _ := filepath.Glob(l.dir + ".kept-*/main.tf"); len(kept) != 4 || setAside != 4 {
		t.Errorf("kept: %q, and %d resets can't be taken back", kept, setAside)
	}
	l.says(l.Notices(), "All of it is kept in "+l.dir)
	if data, _ := os.ReadFile(secret); string(data) != "not the learner's" {
		t.Error("a reset followed a link")
	}
}

func TestTheDeadlineStopsTheEngineAndItsProviders(t *testing.T) {
	t.Parallel()
	l := begin(t, tinyCourse, "file")
	l.write("x.tf", "resource \"random_id\" \"x\" {\n  count = 1000 * 100\n  byte_length = 1\n}\n")
	for _, deadline := range []time.Duration{100 * time.Millisecond, 1500 * time.Millisecond} {
		l.SetDeadline(deadline)
		if _, err := l.Check(t.Context(), l.lab, tutor.CheckOptions{}); !errors.Is(err, grade.ErrDeadline) {
			t.Fatalf("got %v", err)
		}
		// Only Linux has /proc. A killed process may take a moment to go.
		links, _ := filepath.Glob("/proc/[0-9]*/cwd")
		for _, link := range links {
			for patience := time.Now().Add(time.Minute); ; time.Sleep(10 * time.Millisecond) {
				if dir, _ := os.Readlink(link); !strings.HasPrefix(dir, string(l.opts.Home)) {
					break
				} else if time.Now().After(patience) {
					t.Fatalf("%s still runs in %s", link, dir)
				}
			}
		}
	}
	l.SetDeadline(time.Hour)
	l.remove("x.tf")
	l.solve().passes()
}

func TestAStateThatIsBeingWrittenIsNamedAsThat(t *testing.T) {
	t.Parallel()
	l := begin(t, tinyCourse, "note").solve()
	// The provisioner empties the state under the engine's lock, as the engine itself does for an instant.
	l.write("x.tf", `resource "terraform_data" "x" {
  provisioner "local-exec" { command = "while [ ! -e go ]; do : > terraform.tfstate; sleep 0.01; done" }
}`)
	ended := make(chan error, 1)
	go func() {
		_, _, err := l.Exec(t.Context(), l.lab, tutor.Command{Args: []string{"apply", "-auto-approve"}})
		ended <- err
	}()
	for l.read("terraform.tfstate") != "" && len(ended) == 0 {
		time.Sleep(10 * time.Millisecond)
	}
	_, err := l.Check(t.Context(), l.lab, tutor.CheckOptions{})
	l.says(err, "being written", "Nothing is wrong")
	l.write("go", "")
	l.must(<-ended)
	l.passes()
}
