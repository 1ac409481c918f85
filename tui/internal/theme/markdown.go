package theme

import (
	"github.com/charmbracelet/glamour/ansi"
	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"
)

// Markdown is glamour's style. Text keeps the terminal's own colour.
func Markdown() ansi.StyleConfig {
	tinted := func(c lipgloss.CompleteColor) ansi.StylePrimitive {
		if lipgloss.ColorProfile() == termenv.TrueColor {
			return ansi.StylePrimitive{Color: &c.TrueColor}
		}
		return ansi.StylePrimitive{Color: &c.ANSI256}
	}
	heading := tinted(purple)
	heading.Bold, heading.BlockSuffix = new(true), "\n"
	style := ansi.StyleConfig{
		Heading:     ansi.StyleBlock{StylePrimitive: heading},
		H1:          ansi.StyleBlock{StylePrimitive: ansi.StylePrimitive{Upper: new(true)}},
		BlockQuote:  ansi.StyleBlock{Indent: new(uint(1)), IndentToken: new("│ ")},
		List:        ansi.StyleList{LevelIndent: 2},
		Item:        ansi.StylePrimitive{BlockPrefix: "• "},
		Enumeration: ansi.StylePrimitive{BlockPrefix: ". "},
		Strong:      ansi.StylePrimitive{Bold: new(true)},
		Emph:        ansi.StylePrimitive{Italic: new(true)},
		Link:        ansi.StylePrimitive{Underline: new(true)},
		Code:        ansi.StyleBlock{StylePrimitive: tinted(blue)},
		CodeBlock:   ansi.StyleCodeBlock{StyleBlock: ansi.StyleBlock{Margin: new(uint(2))}},
	}
	if Colourless() {
		style.Code.Prefix, style.Code.Suffix = "`", "`"
		return style
	}
	hex := func(c lipgloss.CompleteColor) ansi.StylePrimitive { return ansi.StylePrimitive{Color: &c.TrueColor} }
	style.CodeBlock.Chroma = &ansi.Chroma{
		Comment: hex(grey), Keyword: hex(purple), KeywordReserved: hex(purple), KeywordType: hex(purple), NameBuiltin: hex(purple),
		NameAttribute: hex(blue), LiteralString: hex(green), LiteralNumber: hex(amber), NameConstant: hex(amber),
		GenericInserted: hex(green), GenericDeleted: hex(red),
	}
	return style
}
