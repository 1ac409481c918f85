package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"tflab/cmd/tflab/internal/plain"
	"tflab/labs/demo"
	"tflab/labs/home"
	"tflab/tui"
)

// followNotes is `demo --notes`. With no terminal, it prints the current step's notes once.
func (a *app) followNotes(ctx context.Context) error {
	h, err := home.Find()
	if err != nil {
		return err
	}
	if isTerminal(a.in) && isTerminal(a.out) {
		return tui.RunNotes(ctx, a.in, a.out, h)
	}
	n, err := demo.ReadNotes(h)
	if err != nil {
		return err
	}
	if n == nil {
		return errors.New("no demo is running. Start `tflab demo ID` in another terminal")
	}
	fmt.Fprintf(a.out, "%s: step %d of %d, after %s\n", n.Lab, n.Step, n.Steps, time.Since(n.Started).Round(time.Second))
	plain.Wrap(a.out, "Now: ", n.Now)
	if n.Fault != "" {
		plain.Wrap(a.out, "Fault: ", n.Fault)
	}
	for _, note := range n.Notes {
		plain.Wrap(a.out, "Note: ", note)
	}
	if n.Next != "" {
		plain.Wrap(a.out, "Next: ", n.Next)
	}
	return nil
}
