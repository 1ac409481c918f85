package command

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tflab/labs/internal/facts"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/inspect"
	"tflab/labs/internal/modtree"
	"tflab/runner/engine"
)

// FolderError names a folder in which no command may run.
type FolderError struct{ error }

// Root finds the folder of the workspace that the command works in, when it is typed in dir.
func (c Command) Root(workspace, dir string) (facts.Root, error) {
	if filepath.IsAbs(c.Chdir) {
		dir = c.Chdir
	} else {
		dir = filepath.Join(dir, c.Chdir)
	}
	top, _ := filepath.EvalSymlinks(workspace)
	resolved, err := filepath.EvalSymlinks(dir)
	if errors.Is(err, os.ErrNotExist) {
		return "", FolderError{fmt.Errorf("there is no folder %s", dir)}
	}
	inside, err := filepath.Rel(top, resolved)
	if err != nil || !filepath.IsLocal(inside) {
		const advice = "%s is outside the lab's workspace, and tflab runs its engine nowhere else. Go back to %s, or leave the lab's shell"
		return "", FolderError{fmt.Errorf(advice, resolved, workspace)}
	}
	return facts.Root(filepath.ToSlash(inside)), nil
}

// Guard stops a command that would use the network, or take a lost state for an empty one.
// It gives an error for a command that may never run, and problems for what must be mended first.
func (c Command) Guard(e *engine.Engine, files filetree.Tree, root facts.Root) ([]facts.Problem, error) {
	switch {
	case c.Is("login", "logout", "providers mirror", "providers lock"):
		return nil, fmt.Errorf("`%s` would use the network, and labs run offline", c.Name())
	case c.Is("init") && slices.ContainsFunc(c.Args, func(arg string) bool { return strings.Contains(arg, "-from-module") }):
		return nil, errors.New("`init -from-module` could use the network, and labs run offline")
	case c.inert():
		return nil, nil
	}
	if err := files.BadLink(); err != nil {
		return nil, err // what lies behind it can't be inspected
	}
	problems := inspect.Code(e, files, modtree.LoadAt(files, string(root)))
	if c.Is("apply", "destroy", "import", "refresh") {
		problems = append(problems, inspect.StateFile(files.Sub(string(root)), nil)...)
	}
	return root.Claim(problems), nil
}
