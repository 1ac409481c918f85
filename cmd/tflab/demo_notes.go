package main

import (
	"context"
	"fmt"
	"time"

	"tflab/cmd/tflab/internal/plain"
	"tflab/internal/suggest"
	"tflab/internal/view"
	"tflab/labs/class"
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
	if isTerminal(a.in) && isTerminal(a.rawOut) {
		return tui.RunNotes(ctx, a.in, a.rawOut, h)
	}
	n, err := demo.ReadNotes(h)
	if err != nil {
		return err
	}
	if n == nil {
		return fmt.Errorf("no demo is running. Start `%s` in another terminal", suggest.Tflab("demo", "ID"))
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
	if host, err := class.Attach(h); err == nil {
		defer host.Close()
		for _, hand := range view.RaisedHands(host.Board().Learners) {
			plain.Wrap(a.out, "Hand: ", hand)
		}
	}
	return nil
}
