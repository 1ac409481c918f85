package tui

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/termenv"

	"tflab/labs/demo"
	"tflab/labs/home"
	"tflab/labs/tutor"
	"tflab/tui/internal/asciicast"
	projector "tflab/tui/internal/demo"
	"tflab/tui/internal/notes"
	"tflab/tui/internal/ui"
)

// DemoOptions say which demo to give, and where.
type DemoOptions struct {
	In   io.Reader
	Out  *os.File
	Demo *tutor.Demo
	// Self is the command line that runs this tflab again, for the shell.
	Self []string
	// Record, if set, gets an asciicast of the demo. An editor or a shell is left out of it.
	Record io.Writer
	// Still shows timelines finished and in words.
	Still bool
}

// RunDemo gives a demo until the presenter quits or ctx ends.
func RunDemo(ctx context.Context, opts DemoOptions) (err error) {
	prompter, err := opts.Demo.Prompter()
	if err != nil {
		return err
	}
	defer prompter.Close()
	// A break-out uncovers this screen, and the presenter's own prompt is on it.
	fmt.Fprint(opts.Out, ansi.CursorHomePosition+ansi.EraseEntireScreen)
	screen := projector.New(projector.Options{
		Demo: opts.Demo, Prompter: prompter, Bookmark: opts.Demo.Bookmark(), Home: opts.Demo.Home(),
		Self: opts.Self, Terminal: opts.Out, Still: opts.Still,
	})
	defer func() { err = errors.Join(err, screen.Close()) }()
	if opts.Record == nil {
		return ui.Run(ctx, opts.In, opts.Out, nil, screen)
	}
	recorded := asciicast.Record(opts.Out, opts.Record, opts.Demo.Title)
	return errors.Join(ui.Run(ctx, opts.In, recorded, nil, screen), recorded.Err())
}

// RunNotes shows the notes of whichever demo is being given from a home, until the speaker quits or ctx ends.
func RunNotes(ctx context.Context, in io.Reader, out io.Writer, h home.Dir) error {
	return ui.Run(ctx, in, out, nil, &notes.Screen{Home: h})
}

// FilmDemo records a demo that is played with no terminal, as an asciicast. Call add for each step, and then end.
func FilmDemo(to io.Writer, d *tutor.Demo) (add func(step int, s *demo.Slide), end func() error) {
	// The recording's colours don't depend on where it is made.
	if !termenv.EnvNoColor() {
		lipgloss.SetColorProfile(termenv.ANSI256)
	}
	film := projector.NewFilm(to, d.Title, len(d.Steps()))
	return film.Add, film.Close
}
