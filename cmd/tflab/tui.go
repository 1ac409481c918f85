package main

import (
	"context"
	"errors"
)

func (a *app) runTUI(context.Context) error {
	return errors.New("the TUI needs a terminal. `tflab --help` lists the plain commands")
}
