package compare

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tflab/labs/internal/tfconfig"
)

// arguments are a block's arguments by name. They tell a renamed block from a different one, and are never printed.
type arguments map[string]argument

type argument struct {
	// text is the expression without its layout and comments, and literal is the part of it that is strings and numbers.
	text, literal string
}

var (
	metaArguments = []string{"count", "for_each", "depends_on", "provider", "providers", "source", "version"}
	// A change to one of these says nothing about which object a block stands for.
	remarks     = []string{"description", "tags", "labels", "comment"}
	zeroOrOne   = regexp.MustCompile(`\? (1 : 0|0 : 1) (\) |} )?$`)
	nonName     = regexp.MustCompile(`[^A-Za-z0-9_-]+`)
	typeVersion = regexp.MustCompile(`_?v\d+((alpha|beta)\d*)?$`)
)

// read parses the block again, since only the few blocks that a finding is about need their arguments.
func (b *Block) read() arguments {
	if b.arguments != nil {
		return b.arguments
	}
	m, file := b.In, b.Range.Filename
	if m.sources == nil {
		m.sources = map[string][]byte{}
	}
	if m.sources[file] == nil {
		m.sources[file] = m.Source(file)
	}
	b.arguments = arguments{}
	const maxBlockSize = 64 << 10
	if src := b.Range.SliceBytes(m.sources[file]); len(src) > maxBlockSize {
		b.arguments["*"] = argument{text: string(src), literal: string(src[maxBlockSize:])}
	} else if strings.HasSuffix(file, ".json") {
		b.arguments.addJSON(src)
	} else if parsed, diags := hclsyntax.ParseConfig(src, file, hcl.InitialPos); !diags.HasErrors() {
		for _, block := range parsed.Body.(*hclsyntax.Body).Blocks {
			b.arguments.addBody("", block.Body, src)
		}
	}
	return b.arguments
}

func (a arguments) addBody(prefix string, body *hclsyntax.Body, src []byte) {
	for name, attr := range body.Attributes {
		tokens, _ := hclsyntax.LexExpression(attr.Expr.Range().SliceBytes(src), "", hcl.InitialPos)
		a[prefix+name] = argumentOf(tokens)
	}
	seen := map[string]int{}
	for _, block := range body.Blocks {
		if seen[block.Type]++; block.Type != "lifecycle" {
			a.addBody(fmt.Sprintf("%s%s.%d.", prefix, block.Type, seen[block.Type]), block.Body, src)
		}
	}
}

func (a arguments) addJSON(src []byte) {
	var properties map[string]json.RawMessage
	_ = json.Unmarshal(src, &properties) // without them, the block is matched by its name and type alone
	for name, value := range properties {
		var text string
		if json.Unmarshal(value, &text) == nil && strings.HasPrefix(text, "${") && strings.Index(text, "}") == len(text)-1 {
			value = []byte(text[2 : len(text)-1])
		}
		if tokens, _ := hclsyntax.LexExpression(value, "", hcl.InitialPos); name != "lifecycle" && name != "//" {
			a[name] = argumentOf(tokens)
		}
	}
}

func argumentOf(tokens hclsyntax.Tokens) argument {
	var text, literal strings.Builder
	for i, token := range tokens {
		part := strings.TrimSpace(string(token.Bytes)) + " "
		switch token.Type {
		case hclsyntax.TokenNewline, hclsyntax.TokenComment, hclsyntax.TokenComma, hclsyntax.TokenEOF:
			continue
		case hclsyntax.TokenQuotedLit, hclsyntax.TokenStringLit:
			literal.WriteString(part)
		case hclsyntax.TokenNumberLit:
			if i == 0 { // elsewhere it is mostly an index
				literal.WriteString(part)
			}
		}
		text.WriteString(part)
	}
	return argument{text.String(), literal.String()}
}

// identifying are the names of the arguments that say which object this is.
func (a arguments) identifying() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(a)), func(name string) bool {
		return slices.Contains(metaArguments, name) || slices.Contains(remarks, name)
	})
}

func (a arguments) text() string { return a.join(func(v argument) string { return v.text }) }

func (a arguments) literals() string { return a.join(func(v argument) string { return v.literal }) }

func (a arguments) join(part func(argument) string) string {
	var all strings.Builder
	for _, name := range a.identifying() {
		if value := part(a[name]); value != "" {
			all.WriteString(name + "=" + value + "\n")
		}
	}
	return all.String()
}

// contradict reports whether both blocks spell out an argument, and differently.
func (a arguments) contradict(other arguments) bool {
	return slices.ContainsFunc(a.identifying(), func(name string) bool {
		return a[name].literal != "" && other[name].literal != "" && a[name].literal != other[name].literal
	})
}

func (a arguments) useEach() bool { return strings.Contains(a.text(), "each . ") }

// isSwitch reports whether the block has the usual count that turns it on or off.
func (b *Block) isSwitch() bool {
	return b.Instances.By == tfconfig.ByCount && zeroOrOne.MatchString(b.read()["count"].text)
}
