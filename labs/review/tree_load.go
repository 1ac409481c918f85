package review

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"tflab/labs/internal/tfconfig"
)

// load parses the folders, and then those that their calls lead to, until there are no more.
func (t *tree) load(ctx context.Context) error {
	for done := 0; done < len(t.folders); {
		batch := t.folders[done:]
		done = len(t.folders)
		err := inParallel(ctx, batch, func(f *folder) error {
			f.Module, f.diags = tfconfig.Load(os.DirFS(f.dir), ".")
			return nil
		})
		if err != nil {
			return err
		}
		for _, f := range batch {
			if err := t.link(f); err != nil {
				return err
			}
		}
	}
	return nil
}

func inParallel[T any](ctx context.Context, items []T, do func(T) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(min(runtime.GOMAXPROCS(0), 4)) // a syntax tree is far larger than its file
	for _, item := range items {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			return do(item)
		})
	}
	return group.Wait()
}

// link finds the folder behind each of f's local calls.
func (t *tree) link(f *folder) error {
	f.callees = make([]*folder, len(f.Calls))
	for i, call := range f.Calls {
		source := strings.ReplaceAll(call.Source, `\`, "/")
		if !isLocal(source) || slices.Contains(strings.Split(source, "/"), ".terraform") {
			continue
		}
		dir, err := realFolder(filepath.Join(f.dir, source))
		if err == nil && t.byDir[dir] == nil {
			entries, _ := os.ReadDir(dir) // with none, it gets the note below
			if err := t.admit(dir, entries); err != nil {
				return err
			}
		}
		callee := t.byDir[dir]
		switch {
		case callee != nil:
			f.callees[i] = callee
			if n := len(callee.callers); n == 0 || callee.callers[n-1] != f {
				callee.callers = append(callee.callers, f)
			}
		case errors.Is(err, errLinkLoop):
			t.report.note("%s: module.%s was not reviewed, because the symbolic links at %s form a loop.", f.place(call.Range), call.Name, source)
		case t.roleByPath(f.dir) == root:
			t.report.note("%s: module.%s was not reviewed, because there is no configuration at %s.", f.place(call.Range), call.Name, source)
		}
	}
	return nil
}

func isLocal(source string) bool {
	source = strings.ReplaceAll(source, `\`, "/") + "/"
	return strings.HasPrefix(source, "./") || strings.HasPrefix(source, "../")
}
