package grade

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"tflab/labs/internal/facts"
	"tflab/labs/internal/filetree"
	"tflab/runner/engine"
)

// How far the learner's code can reach decides where it is planned, whether it is applied, and whether its verdict is kept.

// PlansInPlace reports whether the code depends on where it lies, so that its plan needs the workspace's own providers.
func PlansInPlace(files filetree.Tree) bool { return mentions(files, knowsItsFolder) }

var (
	provisioner    = regexp.MustCompile(`\bprovisioner"?\s*[":]`)
	knowsItsFolder = regexp.MustCompile(`\babspath\s*\(|\bpath\.cwd\b|\bfilename"?\s*[=:]\s*"(\$\{path\.root\}/)?\.\./`)
	readsOutside   = regexp.MustCompile(`\b(file\w*|templatefile|\w*timestamp|uuid|bcrypt|pathexpand)\s*\(|\b(data|ephemeral|provisioner)"?\s*[":]|\bsource"?\s*[=:]\s*"(/|[A-Za-z]:)`)
)

func mentions(files filetree.Tree, pattern *regexp.Regexp) bool {
	for name, file := range files {
		if filetree.IsCode(name) && pattern.Match(file.Data) {
			return true
		}
	}
	return false
}

// SelfContained reports whether a verdict depends on nothing but the files, and so may be kept.
func SelfContained(files filetree.Tree) bool {
	outside := func(o engine.Object) bool { return !filetree.Local(o.Attributes.Filename()) }
	for name := range files {
		if path.Base(name) == engine.StateFile && slices.ContainsFunc(facts.At(facts.Root(path.Dir(name)), files).State.Objects, outside) {
			return false
		}
	}
	return !mentions(files, knowsItsFolder) && !mentions(files, readsOutside)
}

// provisionsWorkspace reports whether a command of the learner's, run in a copy, could still write to the real workspace.
func (r Request) provisionsWorkspace() bool {
	real, err := filepath.EvalSymlinks(r.Dir)
	if r.Dir == "" || err != nil || !mentions(r.Files, provisioner) {
		return false
	}
	var paths []string
	for _, dir := range []string{r.Dir, real} {
		paths = append(paths, strings.ReplaceAll(regexp.QuoteMeta(filepath.ToSlash(dir)), "/", `[/\\]+`))
	}
	named, err := regexp.Compile(strings.Join(paths, "|"))
	return err == nil && mentions(r.Files, named)
}
