package grade

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"tflab/labs/internal/facts"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/script"
)

const (
	// defaultLimit is for a machine of ordinary speed, on which the slowest real grade takes a few seconds.
	defaultLimit = 25 * time.Second
	maxLimit     = 24 * time.Hour
	// usualSmallPlan is the most that such a machine takes to plan smallCode.
	usualSmallPlan = 500 * time.Millisecond
	// maxStretch bounds how many times its limit a slow machine is given.
	maxStretch = 6

	limitVariable = "TFLAB_TIME_LIMIT"
)

const smallCode = `resource "random_id" "small" {
  byte_length = 1
}

resource "local_file" "small" {
  filename = "out/small.txt"
  content  = random_id.small.hex
}
`

// ErrDeadline is the cause of a grade or a plan that ran out of time.
var ErrDeadline = errors.New("so tflab stopped it")

// timeLimit is how long a grade or a plan may take on a machine of ordinary speed.
func timeLimit() (time.Duration, error) {
	setting := os.Getenv(limitVariable)
	if setting == "" {
		return defaultLimit, nil
	}
	limit, err := time.ParseDuration(setting)
	if err != nil || limit < time.Second || limit > maxLimit {
		return 0, fmt.Errorf("%s is %q. Set it to a time from 1s to 24h with its unit, such as 90s or 5m, or unset it",
			limitVariable, setting)
	}
	return limit, nil
}

// WithLimit gives a context that ends with ErrDeadline. When the limit is reached, it times a small plan
// on the stage, and stretches the limit by as much as that shows the machine to be slow.
// A limit of 0 means the usual one, which the environment can set.
func WithLimit(ctx context.Context, stage script.Stage, limit time.Duration) (_ context.Context, stop func(), err error) {
	if limit == 0 {
		if limit, err = timeLimit(); err != nil {
			return nil, nil, err
		}
	}
	ctx, stop = withLimit(ctx, stage.Runner.Name.Title(), limit, func(ctx context.Context) error {
		return planSmallCode(ctx, stage)
	})
	return ctx, stop, nil
}

func planSmallCode(ctx context.Context, stage script.Stage) error {
	sandbox, err := stage.Open(filetree.Tree{"main.tf": filetree.Text(smallCode)})
	if err != nil {
		return err
	}
	defer sandbox.Close()
	plan, err := sandbox.Run(ctx, facts.DefaultRoot, "plan")
	if err == nil && !plan.OK() {
		err = errors.New("`tflab doctor` may name the cause")
	}
	return err
}

type smallPlan func(context.Context) error

func withLimit(ctx context.Context, program string, limit time.Duration, plan smallPlan) (context.Context, func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		started := time.Now()
		why := awaitLimit(ctx, limit, plan)
		cancel(fmt.Errorf("%s had not finished after %.0f s, %w. %s. To allow more time, set %s=%.0fs",
			program, time.Since(started).Seconds(), ErrDeadline, why, limitVariable, max(4*limit, defaultLimit).Seconds()))
	}()
	return ctx, func() {
		cancel(nil)
		<-ended // the small plan's sandbox is gone by then
	}
}

// awaitLimit returns when the time is up, with the reason, or when ctx ends.
func awaitLimit(ctx context.Context, limit time.Duration, plan smallPlan) (why string) {
	const runaway = "look for a very large count or for_each, or a provisioner that waits"
	started, stretch := time.Now(), 1.0
	for {
		select {
		case <-ctx.Done():
			return ""
		case <-time.After(time.Duration(stretch*float64(limit)) - time.Since(started)):
		}
		if stretch >= maxStretch {
			return fmt.Sprintf("This machine is very slow at the moment: even a plan of two resources took more than %.0f s. "+
				"Close other programs, and try again", (maxStretch * usualSmallPlan).Seconds())
		}
		slowness, err := measureSlowness(ctx, plan)
		switch {
		case err != nil:
			return fmt.Sprintf("A plan of two resources failed as well: %v", err)
		case slowness >= maxStretch || slowness > stretch*1.1: // a smaller rise is only noise
			stretch = slowness
		case limit < defaultLimit:
			return "The time limit is set lower than usual"
		case stretch > 1:
			return "That already allows for how busy this machine is, so " + runaway
		default:
			return "A small plan runs at its usual speed on this machine, so " + runaway
		}
	}
}

// measureSlowness gives how many times its usual time the small plan takes, up to maxStretch.
func measureSlowness(ctx context.Context, plan smallPlan) (float64, error) {
	ctx, cancel := context.WithTimeout(ctx, maxStretch*usualSmallPlan)
	defer cancel()
	started := time.Now()
	err := plan(ctx)
	if ctx.Err() != nil {
		return maxStretch, nil
	}
	return float64(time.Since(started)) / float64(usualSmallPlan), err
}
