// Package facts says what is true of a workspace and of an engine run, in types. It holds no sentence of tflab's.
package facts

import (
	"path"
	"strings"

	"tflab/labs/internal/filetree"
	"tflab/labs/internal/modtree"
	"tflab/runner/engine"
)

// Moment is the code, state and disk of one root at one time.
type Moment struct {
	Root Root
	// Files are relative to the root.
	Files filetree.Tree
	// Workspace is all the files, since a root may call a module that lies outside it.
	Workspace filetree.Tree
	// State is empty, never nil, when there is no readable state file.
	State *engine.State
}

// Of reads the default root among a workspace's files.
func Of(workspace filetree.Tree) Moment { return At(DefaultRoot, workspace) }

// At reads one root among a workspace's files.
func At(root Root, workspace filetree.Tree) Moment {
	m := Moment{Root: Root(path.Clean(string(root))), Files: workspace.Sub(string(root)), Workspace: workspace}
	var err error
	if m.State, err = engine.ParseState(m.Files[engine.StateFile].Data); err != nil {
		m.State = &engine.State{}
	}
	return m
}

// Modules reads the root's module tree. Its paths are relative to the workspace.
func (m Moment) Modules() modtree.Tree { return modtree.LoadAt(m.Workspace, string(m.Root)) }

// Run is one engine command, with its root before and after.
type Run struct {
	*engine.Result
	// Args follow the engine's name. There are none for a probe that could not make its edits.
	Args          []string
	Before, After Moment
}

// FileOf is the clean slash path of the file that an object stands for, or empty.
func FileOf(attributes engine.Attributes) string {
	name := attributes.Filename()
	if name == "" {
		return ""
	}
	return path.Clean(strings.ReplaceAll(name, `\`, "/"))
}
