package main

import (
	"context"
	"fmt"

	"tflab/labs/class"
	"tflab/tui"
)

func (a *app) hostBoard(ctx context.Context, h *class.Host, hideNames bool) (err error) {
	opts := tui.BoardOptions{In: a.in, Out: a.out, Host: h, Tutor: a.opened, HideNames: hideNames}
	if opts.Self, err = a.self(); err != nil {
		return err
	}
	// Ctrl-C in the demo must not end the class.
	ctx, stop := untilTerminated(ctx)
	defer stop()
	if err := tui.RunBoard(ctx, opts); err != nil {
		return err
	}
	fmt.Fprintln(a.out, "The class is stopped. `tflab class export` prints its results, and\n`tflab class host` resumes it with the same code.")
	return nil
}
