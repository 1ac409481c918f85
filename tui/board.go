package tui

import (
	"context"
	"io"
	"os/exec"
	"slices"

	"tflab/labs/class"
	"tflab/labs/tutor"
	"tflab/tui/internal/board"
	"tflab/tui/internal/ui"
)

// BoardOptions say which class to show, and where.
type BoardOptions struct {
	In    io.Reader
	Out   io.Writer
	Host  *class.Host
	Tutor *tutor.Tutor
	// Self is the command line that runs this tflab again, for the demo.
	Self []string
	// Outside is set for a course that learners have to name with --course.
	Outside bool
	// Talk is the absolute path of the day's talk file, if there is one.
	Talk string
	// Attached is set if another process runs the host, and Private if the room does not see this board.
	Attached, Private bool
}

// RunBoard shows the instructor's board until they quit or ctx ends.
func RunBoard(ctx context.Context, opts BoardOptions) error {
	return ui.Run(ctx, opts.In, opts.Out, nil, board.New(board.Options{
		Host: opts.Host, Tutor: opts.Tutor, Outside: opts.Outside, Talk: opts.Talk, Attached: opts.Attached, Private: opts.Private,
		Demo: func(what ...string) *exec.Cmd {
			return exec.Command(opts.Self[0], slices.Concat(opts.Self[1:], []string{"demo"}, what)...)
		},
	}))
}
