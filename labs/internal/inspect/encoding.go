package inspect

import (
	"bytes"
	"fmt"
	"path"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"golang.org/x/text/unicode/runenames"

	"tflab/labs/internal/filetree"
	"tflab/labs/internal/safetext"
	"tflab/labs/internal/tfconfig"
	"tflab/labs/outcome"
	"tflab/runner/engine"
)

const saveAgain = "Save it again as UTF-8. In PowerShell, use `Set-Content -Encoding utf8` in place of `>`."

// encoding names the first thing in a file that the engine would report obscurely, or dozens of times.
func encoding(name string, data []byte) (outcome.Problem, bool) {
	head := data[:min(len(data), 64)]
	switch {
	case bytes.HasPrefix(data, []byte{0xFF, 0xFE}) || bytes.HasPrefix(data, []byte{0xFE, 0xFF}) || bytes.Count(head, []byte{0}) > len(head)/4:
		return problem(at(name, 1), name+" is saved as UTF-16, which the engine can't read", saveAgain), true
	case bytes.HasPrefix(data, []byte(`{\rtf`)):
		return problem(at(name, 1), name+" is saved as rich text", "Save it again as plain text, in UTF-8."), true
	case path.Ext(name) == ".json":
		return outcome.Problem{}, false
	case !bytes.Contains(data, []byte("\n")) && bytes.Contains(data, []byte("\r")):
		return problem(at(name, 1), name+" ends its lines with a bare carriage return", "Save it again with LF or CRLF line endings."), true
	}
	tokens, _ := hclsyntax.LexConfig(data, name, hcl.InitialPos)
	for _, token := range tokens {
		r, _ := utf8.DecodeRune(token.Bytes)
		switch {
		case token.Type == hclsyntax.TokenBadUTF8, token.Type == hclsyntax.TokenQuotedLit && !utf8.Valid(token.Bytes):
			return problem(token.Range, "This line is not UTF-8", saveAgain), true
		case token.Type == hclsyntax.TokenBacktick:
			return problem(token.Range, "This line has a backtick", "It may be a Markdown fence that came with pasted code. Delete it."), true
		case token.Type == hclsyntax.TokenInvalid && (r >= utf8.RuneSelf || r < ' '):
			what := strings.ToLower(runenames.Name(r))
			fix := "Delete it, and type what was meant."
			if strings.Contains(what, "quotation") {
				what, fix = "curly quote", `Type a straight " in its place, at both ends of the string.`
			} else if r == '\u00A0' {
				what, fix = "non-breaking space", "Delete it, and type a plain space."
			}
			return problem(token.Range, fmt.Sprintf("Column %d holds a %s (%U)", token.Range.Start.Column, what, r),
				"Such characters come with text pasted from a page or a chat. "+fix), true
		}
	}
	return outcome.Problem{}, false
}

func lineAt(data []byte, offset int) int { return 1 + bytes.Count(data[:offset], []byte("\n")) }

var (
	topBlock = regexp.MustCompile(`(?m)^\s*((resource|module|variable|output|data)\s+"|(removed|moved|import|terraform|locals)\s*\{)`)
	backup   = regexp.MustCompile(`\.(bak|backup|orig|old|save|tmp|md|markdown)$`)
)

// Unread points out files that look like code, but that the engine passes over without a word.
func Unread(e *engine.Engine, files, baseline filetree.Tree) []string {
	var notes []string
	for _, name := range files.Filter(func(name string) bool { return !filetree.IsInternal(name) && !filetree.IsState(name) }).Paths() {
		if _, given := baseline[name]; given || backup.MatchString(name) {
			continue
		}
		base, note := path.Base(name), ""
		switch vars := strings.TrimSuffix(base, ".json"); {
		case strings.HasSuffix(vars, ".tofu") && e.Name != engine.OpenTofu:
			note = "only OpenTofu reads .tofu files. Rename it to end in .tf"
		case tfconfig.IsConfig(base) && filetree.Under(name, "out"):
			note = "only the workspace's own folder and the modules that it calls are. Move it up"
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
