package inspect

import (
	"path"
	"regexp"
	"strings"

	"tflab/labs/internal/facts"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/modtree"
	"tflab/labs/internal/tfconfig"
	"tflab/runner/engine"
)

var (
	topBlock = regexp.MustCompile(`(?m)^\x{FEFF}?\s*((resource|module|variable|output|data)\s+"|(removed|moved|import|terraform|locals)\s*\{)`)
	backup   = regexp.MustCompile(`\.(bak|backup|orig|old|save|tmp|md|markdown)$`)
	ownRoot  = regexp.MustCompile(`(^|/)(examples?|tests?)/`)
)

// Unread points out files that look like code, but that the engine passes over without a word. The tree holds every root.
func Unread(e *engine.Engine, files, baseline filetree.Tree, tree modtree.Tree) []facts.UnreadFile {
	var unread []facts.UnreadFile
	called := folders(tree)
	for _, name := range files.Filter(func(name string) bool { return !filetree.IsInternal(name) && !filetree.IsState(name) }).Paths() {
		_, given := baseline[name]
		original := backup.ReplaceAllString(name, "")
		if _, stands := files[original]; given || original != name && (stands || !filetree.IsCode(original)) {
			continue
		}
		base := path.Base(name)
		var why facts.WhyUnread
		switch vars := strings.TrimSuffix(base, ".json"); {
		case strings.HasSuffix(vars, ".tofu") && e.Name != engine.OpenTofu:
			why = facts.OnlyForOpenTofu
		case filetree.IsCode(name) && name == base && !called["."]:
			why = facts.OutsideRoots
		case tfconfig.IsConfig(base) && filetree.Under(name, "out"):
			why = facts.AmongGeneratedFiles
		case tfconfig.IsConfig(base) && !called[path.Dir(name)] && !tree.Partial() && !ownRoot.MatchString(name):
			why = facts.InUncalledFolder
		case tfconfig.IsConfig(base), vars == "terraform.tfvars", strings.HasSuffix(vars, ".auto.tfvars"):
		case strings.Contains(strings.ToLower(base), ".tfvars"):
			why = facts.NotAutoLoaded
		case strings.HasPrefix(base, ".") && path.Ext(base) == ".tf":
			if !strings.HasPrefix(base, "._") {
				why = facts.Hidden
			}
		case strings.Contains(strings.ToLower(base)+".", ".tf."), topBlock.Match(files[name].Data):
			why = facts.WrongExtension
		}
		if why != 0 {
			unread = append(unread, facts.UnreadFile{Name: name, Why: why})
		}
	}
	return unread
}
