package tfconfig

import (
	"fmt"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// HCL's parser recurses without a bound, and Go cannot recover from a stack overflow.
const (
	maxNesting = 500   // brackets, braces and quotes that are open at once
	maxChain   = 10000 // operators, indexes and template directives in one expression
)

var closers = map[hclsyntax.TokenType]hclsyntax.TokenType{
	hclsyntax.TokenOBrace:          hclsyntax.TokenCBrace,
	hclsyntax.TokenOBrack:          hclsyntax.TokenCBrack,
	hclsyntax.TokenOParen:          hclsyntax.TokenCParen,
	hclsyntax.TokenOQuote:          hclsyntax.TokenCQuote,
	hclsyntax.TokenOHeredoc:        hclsyntax.TokenCHeredoc,
	hclsyntax.TokenTemplateInterp:  hclsyntax.TokenTemplateSeqEnd,
	hclsyntax.TokenTemplateControl: hclsyntax.TokenTemplateSeqEnd,
}

// tooDeep finds the line, if there is one, where the tokens pass a limit.
func tooDeep(tokens hclsyntax.Tokens) (line int, deep bool) {
	type level struct {
		closer hclsyntax.TokenType
		chain  int // as it was when this level opened
	}
	open, chain := []level{{closer: -1}}, 0
	for _, token := range tokens {
		top := open[len(open)-1]
		switch token.Type {
		case top.closer:
			open, chain = open[:len(open)-1], top.chain
		case hclsyntax.TokenComma, hclsyntax.TokenEqual:
			chain = top.chain
		case hclsyntax.TokenQuestion, hclsyntax.TokenBang, hclsyntax.TokenMinus, hclsyntax.TokenPlus,
			hclsyntax.TokenStar, hclsyntax.TokenSlash, hclsyntax.TokenPercent, hclsyntax.TokenAnd, hclsyntax.TokenOr,
			hclsyntax.TokenEqualOp, hclsyntax.TokenNotEqual, hclsyntax.TokenLessThan, hclsyntax.TokenLessThanEq,
			hclsyntax.TokenGreaterThan, hclsyntax.TokenGreaterThanEq, hclsyntax.TokenOBrack, hclsyntax.TokenTemplateControl:
			chain++
		}
		if closer, opens := closers[token.Type]; opens {
			open = append(open, level{closer, chain})
		}
		if len(open)-1 > maxNesting || chain > maxChain {
			return token.Range.Start.Line, true
		}
	}
	return 0, false
}

func depthFault(file string, line int) hcl.Diagnostics {
	return fault(file, line, "Nested too deeply", fmt.Sprintf(
		"The limit is %d levels of brackets, and %d operators in one expression. Split it into local values.", maxNesting, maxChain))
}
