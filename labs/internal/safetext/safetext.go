// Package safetext keeps text from files, engines and other people from steering a terminal.
package safetext

import (
	"strings"
	"unicode"

	"github.com/charmbracelet/x/ansi"
)

// Text removes escape sequences and control characters, and keeps newlines and tabs.
// Bytes that are not UTF-8 become U+FFFD.
func Text(s string) string {
	return strings.Map(func(r rune) rune {
		if unsafe(r) {
			return -1
		}
		return r
	}, ansi.Strip(strings.ToValidUTF8(s, "\uFFFD")))
}

// Line is Text on one line, with each run of white space made one space.
func Line(s string) string { return strings.Join(strings.Fields(Text(s)), " ") }

func unsafe(r rune) bool {
	return r != '\n' && r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r))
}

// Error makes safe the text of an error, which may quote a file's name.
func Error(err error) error {
	if err == nil {
		return nil
	}
	return safeError{err}
}

type safeError struct{ error }

func (e safeError) Error() string { return Text(e.error.Error()) }
func (e safeError) Unwrap() error { return e.error }
