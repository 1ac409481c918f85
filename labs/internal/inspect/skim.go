package inspect

import (
	"path"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tflab/labs/internal/modtree"
	"tflab/labs/internal/tfconfig"
	"tflab/labs/outcome"
)

// unsure reports whether the module tree may not show where a file's code reaches.
func unsure(tree modtree.Tree, name string) bool {
	return path.Ext(name) != ".json" && tfconfig.IsConfig(path.Base(name)) && slices.ContainsFunc(tree, func(n modtree.Node) bool {
		return n.Module != nil && n.Module.Dir == path.Dir(name) &&
			(n.Module.Partial || slices.ContainsFunc(n.Module.Calls, func(c tfconfig.Call) bool { return c.Source == "" }))
	})
}

// skim reads tokens alone. An init acts on what it can make of a file that doesn't parse,
// and newer engines take a variable as a module's source.
func skim(name string, data []byte) []outcome.Problem {
	tokens, _ := hclsyntax.LexConfig(data, name, hcl.InitialPos)
	tokens = slices.DeleteFunc(tokens, func(t hclsyntax.Token) bool { return t.Type == hclsyntax.TokenComment })
	followedBy := func(i int, types ...hclsyntax.TokenType) bool {
		return i+len(types) < len(tokens) && slices.EqualFunc(tokens[i+1:i+1+len(types)], types,
			func(t hclsyntax.Token, want hclsyntax.TokenType) bool { return t.Type == want })
	}
	var problems []outcome.Problem
	depth, callDepth := 0, -1
	for i, token := range tokens {
		labelled := followedBy(i, hclsyntax.TokenOQuote) || followedBy(i, hclsyntax.TokenIdent, hclsyntax.TokenOBrace)
		switch word := string(token.Bytes); {
		case token.Type == hclsyntax.TokenOBrace:
			depth++
		case token.Type == hclsyntax.TokenCBrace:
			if depth--; depth < callDepth {
				callDepth = -1
			}
		case token.Type != hclsyntax.TokenIdent:
		case word == "backend" && labelled, word == "cloud" && followedBy(i, hclsyntax.TokenOBrace):
			problems = append(problems, backend(token.Range))
		case word == "module" && labelled:
			callDepth = depth + 1
		case word != "source" || depth != callDepth:
		case followedBy(i, hclsyntax.TokenEqual, hclsyntax.TokenOQuote, hclsyntax.TokenQuotedLit, hclsyntax.TokenCQuote):
			problems = append(problems, source(token.Range, path.Dir(name), string(tokens[i+3].Bytes))...)
		case followedBy(i, hclsyntax.TokenEqual):
			problems = append(problems, problem(token.Range, "In a lab, a module's source must be a plain string",
				`tflab has to know that it stays in the workspace. Write it out, as in "./modules/app": it is relative to this file.`))
		}
	}
	return problems
}
