// Package gitrev reads the files of a git revision. It runs only git's plumbing, which starts no hook or filter,
// fetches nothing and writes nothing.
package gitrev

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
)

// Revision is an open commit. It is safe for concurrent use.
type Revision struct {
	// Commit is the full id of the commit that is read.
	Commit string
	// MergeBase is set when that is not the commit that was named, but the last one that it shares with HEAD.
	MergeBase bool
	// Dir is the folder that it was opened from, as a slash path from the repository's top.
	Dir string

	mu      sync.Mutex
	process *exec.Cmd
	ask     io.WriteCloser
	answer  *bufio.Reader
	top     Entry
	trees   map[string][]Entry // by id
}

// Open finds where the history of dir's working tree left ref. Commits that ref has gained since then are
// not the working tree's changes, so comparing with ref itself would show their additions as deletions.
func Open(ctx context.Context, dir, ref string) (*Revision, error) {
	out, err := run(ctx, dir, "rev-parse", "--is-shallow-repository", "--show-prefix")
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return nil, errors.New("--since needs git, which is not on PATH. Install git, or review without --since")
	case err != nil && strings.Contains(err.Error(), "not a git repository"):
		return nil, errors.New("it is not in a git repository, so --since has no history to read. Run the review in a git clone, or without --since")
	case err != nil:
		return nil, err
	}
	isShallow, prefix, _ := strings.Cut(out, "\n")
	r := &Revision{Dir: strings.TrimSuffix("./"+prefix, "/"), trees: map[string][]Entry{}}
	if err := r.start(ctx, dir); err != nil {
		return nil, err
	}
	if err := r.choose(ctx, dir, ref, isShallow == "true"); err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

const deepen = `Run "git fetch --unshallow", or in GitHub Actions set "fetch-depth: 0" on actions/checkout, or in GitLab set "GIT_DEPTH: 0"`

func (r *Revision) choose(ctx context.Context, dir, ref string, shallow bool) error {
	named, err := run(ctx, dir, "rev-parse", "--verify", "--quiet", "--end-of-options", ref+"^{commit}")
	switch {
	case strings.Contains(ref, ".."), strings.HasPrefix(ref, "^"):
		return fmt.Errorf("--since takes one revision, and %q is a range. Name the branch that you will merge into, as in --since origin/main", ref)
	case err != nil && shallow:
		return fmt.Errorf("this is a shallow clone, and it doesn't have the revision %q. %s. A branch that was never fetched also needs \"git fetch origin BRANCH:refs/remotes/origin/BRANCH\"", ref, deepen)
	case err != nil:
		return fmt.Errorf("git knows no revision %q. Check the name with \"git branch --all\", or run \"git fetch\". A branch that you never checked out is called origin/BRANCH", ref)
	}
	r.Commit = named
	var heads []string
	// During a merge, the working tree also holds the commits that are being merged.
	for _, name := range []string{"HEAD", "MERGE_HEAD"} {
		if id, _, err := r.object(name+"^{commit}", 0); err == nil {
			heads = append(heads, id)
		}
	}
	if len(heads) > 0 && !slices.Contains(heads, named) {
		base, err := run(ctx, dir, append([]string{"merge-base", named}, heads...)...)
		if err == nil {
			r.Commit, r.MergeBase = base, base != named
		} else if shallow {
			return fmt.Errorf("this is a shallow clone, and it doesn't reach back to where this branch left %q. %s", ref, deepen)
		}
	}
	id, _, err := r.object(r.Commit+"^{tree}", 0)
	r.top = Entry{Kind: Folder, id: id}
	return err
}

func (r *Revision) start(ctx context.Context, dir string) (err error) {
	r.process = command(ctx, dir, "cat-file", "--batch")
	if r.ask, err = r.process.StdinPipe(); err != nil {
		return err
	}
	answer, err := r.process.StdoutPipe()
	if err != nil {
		return err
	}
	r.answer = bufio.NewReader(answer)
	return r.process.Start()
}

// Close ends git.
func (r *Revision) Close() {
	_ = r.ask.Close()
	_ = r.process.Wait()
}

// object gives an object's id, and at most limit bytes of it.
func (r *Revision) object(name string, limit int64) (id string, data []byte, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	_, _ = fmt.Fprintln(r.ask, name) // if git has ended, there is no answer either
	header, _ := r.answer.ReadString('\n')
	var kind string
	var size int64
	if _, err := fmt.Sscan(header, &id, &kind, &size); err != nil {
		return "", nil, fmt.Errorf("this clone lacks some of that revision's files, as a partial clone does, and the review never uses the network. "+
			`Fetch them with "git diff --stat %.12s", or clone without --filter`, r.Commit)
	}
	data = make([]byte, min(size, limit))
	if _, err = io.ReadFull(r.answer, data); err == nil {
		_, err = r.answer.Discard(int(size) - len(data) + len("\n"))
	}
	return id, data, err
}

func command(ctx context.Context, dir string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "git", append([]string{"-C", dir, "-c", "core.fsmonitor=false"}, args...)...)
	// A hook is given GIT_DIR, with which git would take dir for the top of the working tree.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return strings.HasPrefix(variable, "GIT_DIR=") || strings.HasPrefix(variable, "GIT_WORK_TREE=")
	})
	// Allowing no protocol stops the fetch in versions of git that don't know GIT_NO_LAZY_FETCH.
	cmd.Env = append(cmd.Env, "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=", "LC_ALL=C")
	return cmd
}

func run(ctx context.Context, dir string, args ...string) (string, error) {
	out, err := command(ctx, dir, args...).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return "", fmt.Errorf("git says: %s", bytes.TrimSpace(exit.Stderr))
	}
	return strings.TrimSuffix(string(out), "\n"), err
}
