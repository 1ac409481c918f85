package main

import (
	"context"
	"errors"
	"os"

	"tflab/labs/tutor"
)

// execInDemo is what terraform, tofu and tflab run in a demo's shell. Only the first two name a lab.
func (a *app) execInDemo(ctx context.Context, workspace string, lab, args []string) error {
	if len(lab) != 1 {
		return errors.New("this shell belongs to a demo, and tflab's commands would act on your own labs. Type `exit`, and then press c to see the checks")
	}
	t, err := a.tutor()
	if err != nil {
		return err
	}
	command := tutor.Command{
		Args: args, Stdin: a.in, Stdout: a.rawOut, Stderr: a.rawErr,
		Colour: isTerminal(a.rawOut) && os.Getenv("NO_COLOR") == "",
	}
	if command.Dir, err = os.Getwd(); err != nil {
		return err
	}
	code, err := t.ExecInDemo(ctx, lab[0], workspace, command)
	if err != nil {
		return err
	}
	return exitStatus(code)
}
