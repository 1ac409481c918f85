package main

import (
	"encoding/json"
	"io"
	"os"

	"golang.org/x/term"

	"tflab/internal/ascii"
	"tflab/labs/tutor"
)

// app holds the streams and the flags that every command shares.
type app struct {
	in io.Reader
	// out and err take tflab's own text, whose symbols become ASCII where the locale needs that.
	out, err io.Writer
	// rawOut and rawErr change nothing. They take data, a full screen, and the output of other programs.
	rawOut, rawErr io.Writer

	engine string // --engine, else TFLAB_ENGINE
	course string // --course
	trust  bool   // --trust
	still  bool   // --no-motion

	// staysOpen is set, before the course is opened, by the commands that grade one save after another.
	staysOpen bool
	// withoutAdded is set, before the course is opened, by a command that is about one course alone.
	withoutAdded bool

	interrupted <-chan struct{}
	opened      *tutor.Tutor
}

func newApp(in io.Reader, out, errOut io.Writer, interrupted <-chan struct{}) *app {
	a := &app{in: in, out: out, err: errOut, rawOut: out, rawErr: errOut, interrupted: interrupted}
	if ascii.Needed() {
		a.out, a.err = ascii.Writer{To: out}, ascii.Writer{To: errOut}
	}
	return a
}

func (a *app) printJSON(v any) error {
	enc := json.NewEncoder(a.rawOut)
	enc.SetEscapeHTML(false)
	enc.SetIndent("", "  ")
	return enc.Encode(v)
}

func isTerminal(stream any) bool {
	f, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}
