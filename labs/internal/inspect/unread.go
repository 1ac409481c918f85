package inspect

import (
	"fmt"
	"path"
	"regexp"
	"strings"

	"tflab/labs/internal/filetree"
	"tflab/labs/internal/modtree"
	"tflab/labs/internal/safetext"
	"tflab/labs/internal/tfconfig"
	"tflab/runner/engine"
)

var (
	topBlock = regexp.MustCompile(`(?m)^\x{FEFF}?\s*((resource|module|variable|output|data)\s+"|(removed|moved|import|terraform|locals)\s*\{)`)
	backup   = regexp.MustCompile(`\.(bak|backup|orig|old|save|tmp|md|markdown)$`)
	ownRoot  = regexp.MustCompile(`(^|/)(examples?|tests?)/`)
)

// Unread points out files that look like code, but that the engine passes over without a word.
func Unread(e *engine.Engine, files, baseline filetree.Tree, tree modtree.Tree) []string {
	var notes []string
	called := folders(tree)
	for _, name := range files.Filter(func(name string) bool { return !filetree.IsInternal(name) && !filetree.IsState(name) }).Paths() {
		_, given := baseline[name]
		original := backup.ReplaceAllString(name, "")
		if _, stands := files[original]; given || original != name && (stands || !filetree.IsCode(original)) {
			continue
		}
		base, note := path.Base(name), ""
		switch vars := strings.TrimSuffix(base, ".json"); {
		case strings.HasSuffix(vars, ".tofu") && e.Name != engine.OpenTofu:
			note = "only OpenTofu reads .tofu files. Rename it to end in .tf"
		case tfconfig.IsConfig(base) && filetree.Under(name, "out"):
			note = "only the workspace's own folder and the modules that it calls are. Move it up"
		case tfconfig.IsConfig(base) && !called[path.Dir(name)] && !tree.Partial() && !ownRoot.MatchString(name):
			note = "no module block calls its folder"
		case tfconfig.IsConfig(base), vars == "terraform.tfvars", strings.HasSuffix(vars, ".auto.tfvars"):
		case strings.Contains(strings.ToLower(base), ".tfvars"):
			note = "variables are loaded only from terraform.tfvars and *.auto.tfvars. Rename it"
		case strings.HasPrefix(base, ".") && path.Ext(base) == ".tf":
			if !strings.HasPrefix(base, "._") {
				note = "its name starts with a dot. Rename it"
			}
		case strings.Contains(strings.ToLower(base)+".", ".tf."), topBlock.Match(files[name].Data):
			note = "its name doesn't end in .tf, so what it declares counts as deleted. Rename it"
		}
		if note != "" {
			notes = append(notes, safetext.Line(fmt.Sprintf("%s is not read: %s.", name, note)))
		}
	}
	return notes
}
