package inspect

import (
	"bytes"
	"fmt"
	"path"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"golang.org/x/text/unicode/runenames"

	"tflab/labs/outcome"
)

const saveAgain = "Save it again as UTF-8. In PowerShell, use `Set-Content -Encoding utf8` in place of `>`."

// encoding names the first thing in a file that the engine would report obscurely, or dozens of times.
func encoding(name string, data []byte) (outcome.Problem, bool) {
	head := data[:min(len(data), 64)]
	switch {
	case bytes.HasPrefix(data, []byte{0xFF, 0xFE}) || bytes.HasPrefix(data, []byte{0xFE, 0xFF}) || bytes.Count(head, []byte{0}) > len(head)/4:
		return problem(top(name), name+" is saved as UTF-16, which the engine can't read", saveAgain), true
	case bytes.HasPrefix(data, []byte(`{\rtf`)):
		return problem(top(name), name+" is saved as rich text", "Save it again as plain text, in UTF-8."), true
	case path.Ext(name) == ".json" && bytes.HasPrefix(data, []byte("\uFEFF")):
		return problem(top(name), name+" starts with a byte order mark, which the engine refuses in JSON", "Save it again as UTF-8 without a BOM."), true
	case path.Ext(name) == ".json":
		return outcome.Problem{}, false
	case !bytes.Contains(data, []byte("\n")) && bytes.Contains(data, []byte("\r")):
		return problem(top(name), name+" ends its lines with a bare carriage return", "Save it again with LF or CRLF line endings."), true
	}
	tokens, _ := hclsyntax.LexConfig(data, name, hcl.InitialPos)
	for _, token := range tokens {
		r, _ := utf8.DecodeRune(token.Bytes)
		switch {
		case token.Type == hclsyntax.TokenBadUTF8, (token.Type == hclsyntax.TokenQuotedLit || token.Type == hclsyntax.TokenStringLit) && !utf8.Valid(token.Bytes):
			return problem(token.Range, "This line is not UTF-8", saveAgain), true
		case token.Type == hclsyntax.TokenBacktick:
			return problem(token.Range, "This line has a backtick", "It may be a Markdown fence that came with pasted code. Delete it."), true
		case token.Type == hclsyntax.TokenInvalid && (r >= utf8.RuneSelf || r < ' '):
			what := strings.ToLower(runenames.Name(r))
			fix := "Delete it, and type what was meant."
			if strings.Contains(what, "quotation") {
				what, fix = "curly quote", `Type a straight " in its place, at both ends of the string.`
			} else if r == '\r' {
				what, fix = "bare carriage return", "Save the file again with LF or CRLF line endings."
			} else if unicode.IsControl(r) {
				what = "control character"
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
