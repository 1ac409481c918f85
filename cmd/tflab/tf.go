package main

import (
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"tflab/cmd/tflab/internal/plain"
	"tflab/internal/suggest"
	"tflab/labs/tutor"
)

func newTFCmd(a *app) *cobra.Command {
	var here bool
	cmd := &cobra.Command{
		Use:   "tf [ID] -- ARGS...",
		Short: "Run Terraform in a lab's workspace",
		Long: `Run Terraform in a lab's workspace, with its own output and exit code. A
command that changes state can be reverted with ` + "`tflab undo`." + `

In a lab with several root modules, -chdir=FOLDER chooses one. Without that, it
runs in the root whose folder you are in, or else in the first.`,
		Example:           "  tflab tf removed-hand-over -- plan\n  tflab tf -- apply -auto-approve\n  tflab tf -- state list\n  tflab tf -- -chdir=payments plan",
		ValidArgsFunction: a.completeLab,
		RunE: func(cmd *cobra.Command, args []string) error {
			dash := cmd.ArgsLenAtDash()
			if dash < 0 || dash > 1 {
				return fmt.Errorf("put -- before Terraform's arguments, as in `%s`. Usage: %s",
					suggest.Tflab("tf", "--", "plan"), cmd.UseLine())
			}
			t, id, err := a.lab(args[:dash])
			if err != nil {
				return err
			}
			command := tutor.Command{
				Args: args[dash:], Stdin: a.in, Stdout: a.rawOut, Stderr: a.rawErr,
				Colour: isTerminal(a.rawOut) && os.Getenv("NO_COLOR") == "" && !slices.Contains(args, "-no-color"),
			}
			dir, err := os.Getwd()
			if command.Root = t.RootAround(id, dir); here {
				if command.Dir = dir; err != nil {
					return err
				}
			}
			// A reader that stops early, such as head, must not end an apply halfway.
			signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
			restore := keepTerminal(a.in)
			code, problems, err := t.Exec(cmd.Context(), id, command)
			if err != nil {
				restore()
				return err
			}
			namesCommand := false
			for _, p := range problems {
				if p.Meaning != "" && !p.Warning {
					plain.Wrap(a.err, "tflab: ", fmt.Sprintf("%q: %s", p.Summary, p.Meaning))
					namesCommand = namesCommand || p.NamesEngineCommand
				}
			}
			if namesCommand {
				a.printHowToRun(a.err, id)
			}
			return exitStatus(code)
		},
	}
	cmd.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		return fmt.Errorf("%w. Put -- before Terraform's arguments, as in `%s`",
			err, suggest.Tflab("tf", "--", "apply", "-auto-approve"))
	})
	cmd.Flags().BoolVar(&here, "here", false, "run in the current folder, which must be inside the workspace")
	return cmd
}

// keepTerminal gives a way to undo what a stopped engine leaves: its console and its secret prompts turn echo off.
func keepTerminal(in io.Reader) (restore func()) {
	f, ok := in.(*os.File)
	if !ok || !isTerminal(f) {
		return func() {}
	}
	before, err := term.GetState(int(f.Fd()))
	return func() {
		// Setting it needlessly would stop a background job.
		if now, nowErr := term.GetState(int(f.Fd())); err == nil && nowErr == nil && *now != *before {
			_ = term.Restore(int(f.Fd()), before)
		}
	}
}
