package safetext

import (
	"io"
	"regexp"
	"unicode/utf8"
)

// Writer passes a stream on without its control characters, so that no escape sequence survives.
type Writer struct {
	To io.Writer
	// Colour lets through the sequences that only set colours and weights.
	Colour bool
	held   []byte
}

var (
	colour     = regexp.MustCompile(`^\x1b\[[0-9;]{0,32}m`)
	colourHead = regexp.MustCompile(`^\x1b(\[[0-9;]{0,32})?$`)
)

func (w *Writer) Write(p []byte) (int, error) {
	in := append(w.held, p...)
	out := make([]byte, 0, len(in))
	for len(in) > 0 && utf8.FullRune(in) {
		r, size := utf8.DecodeRune(in)
		if r == 0x1b && colourHead.Match(in) {
			break // the next write decides
		}
		if r == 0x1b && colour.Match(in) {
			if size = len(colour.Find(in)); w.Colour {
				out = append(out, in[:size]...)
			}
		} else if !unsafe(r) {
			out = utf8.AppendRune(out, r)
		}
		in = in[size:]
	}
	w.held = in
	_, err := w.To.Write(out)
	return len(p), err
}
