package main

import (
	"encoding/json"
	"io"
	"os"

	"golang.org/x/term"

	"tflab/labs/tutor"
)

// app holds the streams and the flags that every command shares.
type app struct {
	in       io.Reader
	out, err io.Writer

	engine string // --engine, else TFLAB_ENGINE
	course string // --course
	trust  bool   // --trust
	still  bool   // --no-motion

	interrupted <-chan struct{}
	opened      *tutor.Tutor
}

func (a *app) printJSON(v any) error {
	enc := json.NewEncoder(a.out)
	enc.SetEscapeHTML(false)
	enc.SetIndent("", "  ")
	return enc.Encode(v)
}

func isTerminal(stream any) bool {
	f, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}
