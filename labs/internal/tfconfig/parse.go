package tfconfig

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	hcljson "github.com/hashicorp/hcl/v2/json"
)

func parseFile(fsys fs.FS, name string) (body hcl.Body, diags hcl.Diagnostics) {
	diags = withSyntax(fsys, name, func(b hcl.Body, _ []Directive) { body = b })
	return body, diags
}

// withSyntax calls use unless the file has an error. Until use returns, the file counts against the memory for parsing.
func withSyntax(fsys fs.FS, name string, use func(hcl.Body, []Directive)) hcl.Diagnostics {
	src, err := readFile(fsys, name)
	if err != nil {
		return fault(name, 0, "Unreadable file", cause(err))
	}
	return parseSource(name, src, use)
}

func parseSource(name string, src []byte, use func(hcl.Body, []Directive)) hcl.Diagnostics {
	if diags := savedWrongly(name, src); diags != nil {
		return diags
	}
	size := countTokens(src)
	if size > maxTokens {
		return sizeFault(name)
	}
	defer reserve(size)()
	parse := parseNative
	if strings.HasSuffix(name, ".json") {
		parse = parseJSON
	}
	body, directives, diags := parse(src, name)
	if !diags.HasErrors() {
		use(body, directives)
	}
	return slices.Clone(diags[:min(len(diags), maxDiagnostics)])
}

func parseNative(src []byte, name string) (hcl.Body, []Directive, hcl.Diagnostics) {
	tokens, diags := hclsyntax.LexConfig(src, name, hcl.InitialPos)
	if diags.HasErrors() {
		return nil, nil, append(strayCharacter(tokens), diags...)[:1]
	}
	if line, deep := tooDeep(tokens); deep {
		return nil, nil, depthFault(name, line)
	}
	directives := directivesIn(tokens)
	file, diags := hclsyntax.ParseConfig(src, name, hcl.InitialPos)
	return file.Body, directives, diags
}

func parseJSON(src []byte, name string) (hcl.Body, []Directive, hcl.Diagnostics) {
	// encoding/json bounds the depth, and HCL's own parser does not.
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(src, new(json.RawMessage))); ok {
		return nil, nil, fault(name, 1+bytes.Count(src[:syntax.Offset], []byte("\n")), "Invalid JSON", cause(syntax))
	}
	var directives []Directive
	dec := json.NewDecoder(bytes.NewReader(src))
	dec.UseNumber()
	line, counted, previous := 1, int64(0), ""
	for token, err := dec.Token(); err == nil; token, err = dec.Token() {
		line += bytes.Count(src[counted:dec.InputOffset()], []byte("\n"))
		counted = dec.InputOffset()
		text, _ := token.(string)
		if strings.Contains(text, "{") {
			tokens, _ := hclsyntax.LexTemplate([]byte(text), name, hcl.InitialPos)
			if _, deep := tooDeep(tokens); deep {
				return nil, nil, depthFault(name, line)
			}
		}
		if rest, ok := directiveText(text); ok && previous == "//" {
			directives = append(directives, Directive{Text: rest, File: name, Line: line, Target: line})
		}
		previous = text
	}
	file, diags := hcljson.Parse(src, name)
	return file.Body, directives, diags
}

func directivesIn(tokens hclsyntax.Tokens) []Directive {
	var directives []Directive
	codeLine, waiting := 0, 0 // directives[waiting:] stand alone, and wait for the next line of code
	for _, token := range tokens {
		line := token.Range.Start.Line
		switch token.Type {
		case hclsyntax.TokenNewline:
		case hclsyntax.TokenComment:
			for text := range strings.Lines(string(token.Bytes)) {
				if rest, ok := directiveText(text); ok {
					directives = append(directives, Directive{Text: rest, File: token.Range.Filename, Line: line, Target: line})
				}
				line++
			}
			if token.Range.Start.Line == codeLine {
				waiting = len(directives)
			}
		default:
			for codeLine = line; waiting < len(directives); waiting++ {
				directives[waiting].Target = line
			}
		}
	}
	return directives
}

func directiveText(comment string) (string, bool) {
	return strings.CutPrefix(strings.Trim(comment, "#/* \t\r\n"), "tflab:")
}

// SyntaxErrors parses one file's source, and gives what keeps Terraform from reading it.
func SyntaxErrors(name string, src []byte) hcl.Diagnostics {
	return parseSource(name, src, func(hcl.Body, []Directive) {})
}
