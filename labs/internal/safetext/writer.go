package safetext

import (
	"io"
	"regexp"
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
	w.held = nil
	for i := 0; i < len(in); i++ {
		switch b, rest := in[i], in[i:]; {
		case b == 0x1b && colour.Match(rest):
			sequence := colour.Find(rest)
			if i += len(sequence) - 1; w.Colour {
				out = append(out, sequence...)
			}
		case b == 0x1b && colourHead.Match(rest), b == 0xC2 && len(rest) == 1:
			w.held, i = rest, len(in) // the next write decides
		case b == 0xC2 && rest[1] < 0xA0: // a C1 control in UTF-8, or the start of one that a dropped byte would complete
			if rest[1] >= 0x80 {
				i++
			}
		case b >= ' ' && b != 0x7f, b == '\n', b == '\t':
			out = append(out, b)
		}
	}
	_, err := w.To.Write(out)
	return len(p), err
}
