package review

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/hashicorp/hcl/v2"

	"tflab/labs/internal/safetext"
	"tflab/labs/internal/tfconfig"
	"tflab/labs/review/internal/gitrev"
)

// TreeReport is the review of a folder and all that is under it.
type TreeReport struct {
	Report
	// Files and Folders count the configuration that was read.
	Files   int `json:"files"`
	Folders int `json:"folders"`
	// Exempt counts the folders among them that hold examples or tests, which no rule judges.
	Exempt int `json:"exempt"`
	// Silenced counts what comments have silenced.
	Silenced int `json:"silenced"`
	// Since is nil unless the working tree was compared with a revision.
	Since *Comparison `json:"since,omitempty"`
	Coverage
}

// A tree is one review in progress.
type tree struct {
	top     string // absolute, with no symbolic link in it
	options TreeOptions
	limits  limits
	spent   limits
	folders []*folder
	byDir   map[string]*folder
	// environments holds what isEnvironment has found.
	environments map[string]bool
	report       TreeReport
	roleHints
}

// A folder is a directory that holds configuration.
type folder struct {
	*tfconfig.Module
	dir, rel string // absolute, and as a slash path from the top
	readme   bool
	role     role
	// published marks a module that stands alone, for people outside its repository.
	published bool
	callees   []*folder // one for each of Calls; nil where the source is not a local folder
	callers   []*folder // each one once
	silences  silences
	diags     hcl.Diagnostics
}

// Tree reviews the configuration under dir, and the local modules that it calls, wherever those are.
func Tree(ctx context.Context, dir string) (*TreeReport, error) {
	return TreeOptions{}.Review(ctx, dir)
}

// TreeOptions adjust the review of a tree.
type TreeOptions struct {
	// Since is a git revision to compare the working tree with.
	Since string
	// Allow holds the addresses that are meant to be destroyed since that revision.
	Allow []string
	// Roots and Children are folders whose role is given, in place of the one that the review would assume.
	Roots, Children []string
}

// Review is Tree with these options.
func (o TreeOptions) Review(ctx context.Context, dir string) (*TreeReport, error) {
	return reviewTree(ctx, dir, o, defaultLimits)
}

func reviewTree(ctx context.Context, dir string, options TreeOptions, allowed limits) (*TreeReport, error) {
	top, err := realFolder(dir)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("there is no folder %s", dir)
	case errors.Is(err, errNotFolder) && (strings.Contains(filepath.Base(dir)+".", ".tf.") || strings.Contains(filepath.Base(dir)+".", ".tofu.")):
		return nil, fmt.Errorf("%s is one file of a module; name its folder: tflab review %s", dir, filepath.Dir(dir))
	case errors.Is(err, errNotFolder):
		return nil, fmt.Errorf("%s is a file; name its folder, or for a plan run: tflab review --plan %s", dir, dir)
	case err != nil:
		return nil, fmt.Errorf("can't review %s: %w", dir, err)
	}
	t := &tree{top: top, options: options, limits: allowed, byDir: map[string]*folder{}, environments: map[string]bool{}, report: TreeReport{Report: newReport()}}
	// The parser can't be interrupted, so a cancelled review leaves it to finish its file.
	done := make(chan error, 1)
	go func() { done <- t.review(ctx) }()
	select {
	case <-ctx.Done():
		err = ctx.Err()
	case err = <-done:
	}
	switch {
	case errors.Is(err, errNoCode):
		return nil, fmt.Errorf("found no .tf, .tf.json or .tofu file under %s; name the folder that holds the code", dir)
	case err != nil:
		return nil, fmt.Errorf("can't review %s: %w", dir, err)
	}
	return &t.report, nil
}

func (t *tree) review(ctx context.Context) error {
	allowed, err := parseAllowList(t.options.Allow)
	if err != nil {
		return err
	}
	var revision *gitrev.Revision
	if t.options.Since != "" {
		if revision, err = gitrev.Open(ctx, t.top, t.options.Since); err != nil {
			return safetext.Error(err)
		}
		defer revision.Close()
	}
	if err := t.walk(ctx); err != nil {
		return err
	}
	if err := t.readRoleHints(ctx); err != nil {
		return err
	}
	if len(t.folders) == 0 && t.report.Passed() {
		return errNoCode
	}
	if err := t.load(ctx); err != nil {
		return err
	}
	t.sortFolders()
	t.judge()
	if revision != nil {
		if err := t.compareWith(ctx, revision, allowed); err != nil {
			return err
		}
	}
	t.report.Coverage = t.coverage()
	t.report.sortByPlace()
	return nil
}

var (
	errNoCode    = errors.New("no configuration")
	errNotFolder = errors.New("not a folder")
	errLinkLoop  = errors.New("its symbolic links form a loop")
)

// realFolder gives a folder the one name that it has however it is reached.
func realFolder(name string) (string, error) {
	abs, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	info, err := os.Stat(abs)
	switch {
	case errors.Is(err, syscall.ELOOP):
		return "", errLinkLoop
	case err != nil:
		return "", err
	case !info.IsDir():
		return "", errNotFolder
	}
	return filepath.EvalSymlinks(abs)
}

func (t *tree) rel(name string) string {
	if rel, err := filepath.Rel(t.top, name); err == nil {
		name = rel
	}
	return filepath.ToSlash(name)
}

// within reports whether name is dir or lies under it.
func within(name, dir string) bool {
	rel, err := filepath.Rel(dir, name)
	return err == nil && filepath.IsLocal(rel)
}
