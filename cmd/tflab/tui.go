package main

import (
	"context"
	"fmt"
	"os"

	"tflab/internal/suggest"
	"tflab/tui"
)

func (a *app) hasScreen() bool {
	return isTerminal(a.in) && isTerminal(a.rawOut) && os.Getenv("TERM") != "dumb"
}

// runTUI opens the course where the learner left off, unless practice is set.
func (a *app) runTUI(ctx context.Context, practice *tui.Practice) error {
	if !a.hasScreen() {
		return fmt.Errorf("the course opens in a terminal, and this isn't one. "+
			"Plain commands do the same: begin with `%s`, or see `tflab --help`", suggest.Tflab("list"))
	}
	a.staysOpen = true
	t, err := a.tutor()
	if err != nil {
		return err
	}
	member, err := a.member()
	if err != nil {
		return err
	}
	defer member.Close()
	self, err := a.self()
	if err != nil {
		return err
	}
	ctx, stop := untilTerminated(ctx)
	defer stop()
	err = tui.Run(ctx, tui.Options{Tutor: t, Class: member, Self: self, Still: a.still, Practice: practice, In: a.in, Out: a.rawOut})
	a.reportToClass(context.WithoutCancel(ctx))
	return err
}
