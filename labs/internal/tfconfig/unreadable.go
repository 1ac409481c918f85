package tfconfig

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
)

const saveAgain = "Save it again as UTF-8. In PowerShell, use `Set-Content -Encoding utf8` in place of `>`."

// Unreadable says why Terraform can't read a file as it was saved, which Terraform itself would report
// obscurely or dozens of times. It gives one diagnostic, whose detail is the remedy, or none.
func Unreadable(name string, data []byte) hcl.Diagnostics {
	if diags := savedWrongly(name, data); diags != nil || path.Ext(name) == ".json" || countTokens(data) > maxTokens {
		return diags
	}
	tokens, _ := hclsyntax.LexConfig(data, name, hcl.InitialPos)
	return strayCharacter(tokens)
}

func savedWrongly(name string, data []byte) hcl.Diagnostics {
	head, isJSON := data[:min(len(data), 64)], path.Ext(name) == ".json"
	startsWith := func(prefix string) bool { return bytes.HasPrefix(data, []byte(prefix)) }
	switch {
	case startsWith("\xff\xfe"), startsWith("\xfe\xff"), bytes.Count(head, []byte{0}) > len(head)/4:
		return fault(name, 1, name+" is saved as UTF-16, which the engine can't read", saveAgain)
	case startsWith(`{\rtf`):
		return fault(name, 1, name+" is saved as rich text", "Save it again as plain text, in UTF-8.")
	case isJSON && startsWith("\uFEFF"):
		return fault(name, 1, name+" starts with a byte order mark, which the engine refuses in JSON", "Save it again as UTF-8 without a BOM.")
	case !isJSON && !bytes.Contains(data, []byte("\n")) && bytes.Contains(data, []byte("\r")):
		return fault(name, 1, name+" ends its lines with a bare carriage return", "Save it again with LF or CRLF line endings.")
	}
	return nil
}

func strayCharacter(tokens hclsyntax.Tokens) hcl.Diagnostics {
	for _, token := range tokens {
		name, at := token.Range.Filename, token.Range.Start
		r, _ := utf8.DecodeRune(token.Bytes)
		isText := token.Type == hclsyntax.TokenQuotedLit || token.Type == hclsyntax.TokenStringLit
		switch {
		case token.Type == hclsyntax.TokenBadUTF8, isText && !utf8.Valid(token.Bytes):
			return fault(name, at.Line, "This line is not UTF-8", saveAgain)
		case token.Type == hclsyntax.TokenBacktick:
			return fault(name, at.Line, "This line has a backtick", "It may be a Markdown fence that came with pasted code. Delete it.")
		case token.Type == hclsyntax.TokenInvalid && (r >= utf8.RuneSelf || r < ' '):
			what, remedy := describeCharacter(r)
			return fault(name, at.Line, fmt.Sprintf("Column %d holds a %s (%U)", at.Column, what, r),
				"Such characters come with text pasted from a page or a chat. "+remedy)
		}
	}
	return nil
}

func describeCharacter(r rune) (what, remedy string) {
	const retype = "Delete it, and type what was meant."
	switch {
	case unicode.Is(unicode.Quotation_Mark, r):
		return "curly quote", `Type a straight " in its place, at both ends of the string.`
	case r == '\r':
		return "bare carriage return", "Save the file again with LF or CRLF line endings."
	case r == '\u00A0':
		return "non-breaking space", "Delete it, and type a plain space."
	case unicode.IsControl(r):
		return "control character", retype
	}
	return strings.ToLower(runenames.Name(r)), retype
}
