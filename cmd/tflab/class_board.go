package main

import (
	"context"
	"errors"

	"tflab/labs/class"
	"tflab/labs/home"
)

func (a *app) hostBoard(context.Context, *class.Host, home.Dir) error {
	return errors.New("add --headless")
}
