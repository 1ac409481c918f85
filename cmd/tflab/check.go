package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"tflab/cmd/tflab/internal/plain"
	"tflab/internal/suggest"
	"tflab/labs/outcome"
	"tflab/labs/tutor"
)

func newCheckCmd(a *app) *cobra.Command {
	var asJSON, watch bool
	cmd := &cobra.Command{
		Use:   "check [ID]",
		Short: "Grade a lab's workspace",
		Long: `Grade a lab's state, its files on disk, and what its code would do next.
The workspace is not changed.

Exit 0 if it passes, 1 if it doesn't yet, and 2 if tflab could not grade it.`,
		Example: "  tflab check removed-hand-over\n  tflab check --watch\n  tflab check --json",
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON; with --watch, one line for each grade")
	cmd.Flags().BoolVar(&watch, "watch", false, "grade again on each save, and on Enter, until Ctrl-C")
	cmd.PreRun = func(*cobra.Command, []string) { a.staysOpen = watch }
	return a.onLab(cmd, func(ctx context.Context, t *tutor.Tutor, id string) error {
		if err := t.NeedsTask(id, "checks"); err != nil {
			return err
		}
		if watch {
			return a.watch(ctx, t, id, asJSON)
		}
		var opts tutor.CheckOptions
		if !asJSON && isTerminal(a.rawOut) && isTerminal(a.rawErr) {
			opts.Partial = a.showPending
		}
		v, err := t.Check(ctx, id, opts)
		if opts.Partial != nil {
			fmt.Fprint(a.err, "\r", strings.Repeat(" ", 50), "\r")
		}
		if err != nil {
			return err
		}
		defer a.reportToClass(ctx)
		a.printTutorNotices()
		if asJSON {
			err = a.printJSON(newVerdictJSON(v))
		} else {
			err = a.printVerdict(t, v)
		}
		if err == nil && !v.Passed {
			return exitStatus(exitNotYet)
		}
		return err
	})
}

func (a *app) showPending(v *outcome.Verdict) {
	fmt.Fprintf(a.err, "\rChecking: %d pass, %d fail, %d to go ", len(v.With(outcome.Pass)), len(v.With(outcome.Fail)), len(v.With(outcome.Pending)))
}

type checkJSON struct {
	ID     string         `json:"id"`
	Title  string         `json:"title"`
	Status outcome.Status `json:"status"`
	Detail string         `json:"detail"`
	// Restore is the snapshot from just before the step that made the check fail.
	Restore int `json:"restore,omitempty"`
}

type verdictJSON struct {
	ID     string      `json:"id"`
	Passed bool        `json:"passed"`
	Checks []checkJSON `json:"checks"`
}

func newVerdictJSON(v *outcome.Verdict) verdictJSON {
	out := verdictJSON{ID: v.Lab, Passed: v.Passed}
	for _, c := range v.Checks {
		out.Checks = append(out.Checks, checkJSON{c.ID, c.Title, c.Status, c.Detail, c.GoBackTo})
	}
	return out
}

func (a *app) printVerdict(t *tutor.Tutor, v *outcome.Verdict) error {
	plain.Verdict(a.out, v)
	if !v.Passed {
		if slices.ContainsFunc(v.With(outcome.Fail), func(c outcome.Check) bool { return c.NamesEngineCommand }) {
			a.printHowToRun(a.out, v.Lab)
		}
		fmt.Fprintf(a.out, "\nNot yet: %d of %d checks pass. `%s` gives a hint.\n",
			len(v.With(outcome.Pass)), len(v.Checks), suggest.Tflab("hint", v.Lab))
		return nil
	}
	lesson, err := t.Lesson(v.Lab)
	if err != nil {
		return err
	}
	fmt.Fprintf(a.out, "\nPassed: %s.\n", lesson.Title)
	if lesson.Takeaway != "" {
		fmt.Fprintf(a.out, "\n%s\n", lesson.Takeaway)
	}
	if lesson.Cloud != nil {
		fmt.Fprintf(a.out, "\nOn a real cloud: %s\nRead that page with `%s`.\n", lesson.Cloud.Title, suggest.Tflab("cloud", v.Lab))
	}
	if lesson.Drill != nil {
		return a.printAfterDrill(t, lesson.Drill)
	}
	if _, next := t.Course().After(v.Lab, a.todaysLabs()); next != nil {
		fmt.Fprintf(a.out, "\nNext: `%s`\n", suggest.Tflab("lesson", next.ID))
	} else {
		fmt.Fprintf(a.out, "\nThat was the last lab. `%s` opens your handbook.\n", suggest.Tflab("summary"))
	}
	return nil
}

// watch grades one save at a time, so an older verdict can't follow a newer one.
func (a *app) watch(ctx context.Context, t *tutor.Tutor, id string, asJSON bool) error {
	dir, err := t.Start(ctx, id)
	if err != nil {
		return err
	}
	saves, enter := t.Watch(ctx, id), make(chan struct{}, 1)
	go func() {
		for lines := bufio.NewScanner(a.in); lines.Scan(); {
			enter <- struct{}{}
		}
	}()
	fmt.Fprintf(a.err, "Watching %s. Press Enter to run every check, or Ctrl-C to stop.\n", dir)
	status := exitStatus(exitNotYet)
	for onSave := false; ; {
		v, err := t.Check(ctx, id, tutor.CheckOptions{OnSave: onSave})
		a.printTutorNotices()
		switch {
		case ctx.Err() != nil:
			return status
		case err != nil:
			status = exitStatus(a.exitCode(err))
		case asJSON:
			err = json.NewEncoder(a.rawOut).Encode(newVerdictJSON(v))
		default:
			fmt.Fprintf(a.out, "\nChecked at %s\n", time.Now().Format(time.TimeOnly))
			err = a.printVerdict(t, v)
		}
		if err == nil {
			status = exitNotYet
			if v.Passed {
				status = exitOK
			}
			a.reportToClass(ctx)
		}
		select {
		case <-saves:
			onSave = true
		case <-enter:
			onSave = false
		}
	}
}
