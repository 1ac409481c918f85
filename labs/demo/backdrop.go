package demo

import (
	"path"
	"regexp"
	"slices"

	"tflab/labs/internal/filetree"
	"tflab/labs/internal/present"
	"tflab/labs/outcome"
)

// Backdrop is what a slide is about, for a screen that has room to spare. Any of it may be empty.
type Backdrop struct {
	// Code is the configuration, with the files that the slide edits first.
	Code []File
	// Edits and World are what a mistake or a solution has changed so far.
	Edits []outcome.Diff
	World []Row
}

// editsBetween leaves out what a command wrote, such as a backup of the state.
func (a *act) editsBetween(before, after filetree.Tree) []outcome.Diff {
	written := func(name string) bool { return a.Roots.IsSource(name) && path.Ext(name) != ".tfstate" }
	return present.Diffs(before.Filter(written), after.Filter(written))
}

// onlyVersions matches a file that holds a terraform block at most, which would tell a room nothing.
var onlyVersions = regexp.MustCompile(`^\s*(terraform \{\n(( .*)?\n)*\})?\s*$`)

// addBackdrop reads the workspace as a slide's step left it. Words, timelines and a question
// that is no prediction get none, since they may be about something else.
func (a *act) addBackdrop(s *Slide, inScript bool) {
	acts := slices.ContainsFunc(s.Beats, func(b outcome.Beat) bool { return len(b.Diffs) > 0 || b.Command != "" })
	if !acts && s.World == nil && s.Verdict == nil {
		return
	}
	edited := func(name string) bool {
		return slices.ContainsFunc(s.Beats, func(b outcome.Beat) bool {
			return slices.ContainsFunc(b.Diffs, func(d outcome.Diff) bool { return d.Path == name })
		})
	}
	isCode := func(name string) bool {
		return filetree.IsCode(name) && a.Roots.IsSource(name) && !onlyVersions.Match(a.sandbox.Files()[name].Data)
	}
	s.Backdrop.Code = slices.Concat(
		a.read(func(name string) bool { return isCode(name) && edited(name) }),
		a.read(func(name string) bool { return isCode(name) && !edited(name) }))
	// A scene first builds its own example, out of sight, so its start is not what the room saw.
	if inScript && a.script.Kind != "scene" {
		s.Backdrop.Edits = a.editsBetween(a.start, a.sandbox.Files())
		s.Backdrop.World = a.changedSince(checkpoint{files: a.start})
	}
}
