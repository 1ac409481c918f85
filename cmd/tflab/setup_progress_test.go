//go:build unix

package main

import (
	"io"
	"strings"
	"testing"

	"github.com/creack/pty"
	"github.com/hinshun/vt10x"

	"tflab/runner/install"
)

var someProgress = []install.Progress{
	{Step: "Getting one"}, {Step: "Getting one", Fraction: 0.3}, {Step: "Two", Fraction: 0.5}, {Step: "Done", Fraction: 1},
}

func TestProgressIsPlainLinesInAPipe(t *testing.T) {
	var out strings.Builder
	printer := newProgressPrinter(&out)
	for _, p := range someProgress {
		printer.show(p)
	}
	if out.String() != "Getting one\nTwo\n" {
		t.Errorf("got %q", out.String())
	}
}

func TestProgressBarFitsTheTerminalAndLeavesNoTrace(t *testing.T) {
	t.Setenv("TERM", "xterm")
	for shown, want := range map[int]string{
		3: "Getting one Two █████░░░░░ 50%",
		4: "Getting one Two",
	} {
		control, terminal, err := pty.Open()
		if err != nil {
			t.Fatal(err)
		}
		defer control.Close()
		if err := pty.Setsize(terminal, &pty.Winsize{Cols: 16, Rows: 5}); err != nil {
			t.Fatal(err)
		}
		go func() {
			defer terminal.Close()
			printer := newProgressPrinter(terminal)
			for _, p := range someProgress[:shown] {
				printer.show(p)
			}
		}()
		output, _ := io.ReadAll(control) // Linux ends a terminal with an error
		screen := vt10x.New(vt10x.WithSize(16, 5))
		if _, err := screen.Write(output); err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(strings.Fields(screen.String()), " "); got != want {
			t.Errorf("after %d reports the screen has %q, want %q", shown, got, want)
		}
	}
}
