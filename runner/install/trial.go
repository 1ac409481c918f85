package install

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"tflab/runner/engine"
)

const (
	trialCode = `resource "random_id" "trial" {
  byte_length = 4
}

resource "local_file" "trial" {
  filename = "trial.txt"
  content  = random_id.trial.hex
}
`
	trialLimit = 2 * time.Minute
)

// TrialError is a command of Trial that went wrong.
type TrialError struct {
	Command, Cause, Fix string
}

func (e *TrialError) Error() string { return e.Command + ": " + e.Cause + "\n" + e.Fix }

// Trial proves an engine with both providers: it runs init, apply and destroy in the empty folder dir,
// and looks at the disk after each. It calls passed for each command that did its job.
func Trial(ctx context.Context, e *engine.Engine, dir string, passed func(command string)) error {
	if err := os.WriteFile(filepath.Join(dir, "main.tf"), []byte(trialCode), 0o644); err != nil {
		return withDiskAdvice(err)
	}
	runner, err := e.Start(nil)
	if err != nil {
		return err
	}
	defer runner.Close()
	limited, cancel := context.WithTimeoutCause(ctx, trialLimit, errTrialSlow)
	defer cancel()
	for _, step := range []struct {
		args    []string
		file    string
		present bool
	}{
		{[]string{"init"}, engine.LockFile, true},
		{[]string{"apply", "-auto-approve"}, "trial.txt", true},
		{[]string{"destroy", "-auto-approve"}, "trial.txt", false},
	} {
		command := step.args[0]
		result, err := runner.Capture(limited, engine.Command{Dir: dir, Args: append(step.args, "-input=false", "-no-color"), Scratch: true})
		_, absent := os.Stat(filepath.Join(dir, step.file))
		var cause string
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case err != nil:
			cause = strings.TrimSuffix(err.Error(), ": `tflab doctor` names the fix")
		case !result.OK():
			cause = failureText(result)
		case step.present && absent != nil:
			cause = "it claimed success, but made no " + step.file
		case !step.present && absent == nil:
			cause = "it claimed success, but left " + step.file
		default:
			passed(command)
			continue
		}
		return &TrialError{command, cause, fixFor(cause)}
	}
	return nil
}

var errTrialSlow = errors.New("did not finish in " + trialLimit.String())

func failureText(result *engine.Result) string {
	if failures := result.Errors(); len(failures) > 0 {
		return strings.TrimSpace(failures[0].Summary + "\n" + failures[0].Detail)
	}
	return strings.TrimSpace(fmt.Sprintf("exit status %d\n%s", result.ExitCode, result.Output))
}

func fixFor(cause string) string {
	cause = strings.Join(strings.Fields(strings.ToLower(cause)), " ")
	for _, known := range []struct {
		signs []string
		fix   string
	}{
		{[]string{"no space left", "quota exceeded", "not enough space"},
			"Free some disk space; `tflab clean` helps."},
		{[]string{"permission denied", "operation not permitted", "access is denied", "group policy"},
			"Programs may not run from tflab's home, or write there. Set TFLAB_HOME to a folder where they may."},
		{[]string{"exec format error", "bad cpu type", "not a valid win32"},
			"A program was built for another kind of machine. Delete the tools folder in tflab's home, and run `tflab setup`."},
		{[]string{"was killed"},
			"Close programs that use much memory, and see whether security software is ending the engine."},
		{[]string{"plugin", "x509", errTrialSlow.Error()},
			"The engine starts each provider as a program, and talks to it over a local socket. Let security software allow that in tflab's home."},
	} {
		for _, sign := range known.signs {
			if strings.Contains(cause, sign) {
				return known.fix
			}
		}
	}
	return "If that engine is your own, unset TFLAB_ENGINE and set TFLAB_SOURCE to official, so that tflab installs one. Otherwise, report this output as a bug."
}
