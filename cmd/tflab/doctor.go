package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"tflab/content"
	"tflab/internal/owner"
	"tflab/labs/added"
	"tflab/labs/home"
	"tflab/runner/install"
)

func newDoctorCmd(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "doctor",
		Short: "Find out why tflab doesn't work here, and how to fix it",
		Long: `Check tflab's home folder, your editor and every file that tflab installed. Then
run a real init, apply and destroy in a temporary folder. Anything missing or
damaged is installed again. Your labs are not changed.

Exit status: 0 if labs will run, 1 if something needs fixing.`,
		Example: `  tflab doctor
  tflab doctor --engine tofu`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			report := doctorReport{a.out}
			report.editor()
			report.environment()
			part, err := a.examine(cmd.Context(), report)
			switch {
			case cmd.Context().Err() != nil:
				return cmd.Context().Err()
			case err != nil:
				report.line("FAIL", part, err.Error())
				fmt.Fprintln(a.out, "\nLabs won't run yet. Fix that, then run `tflab doctor` again.")
				return exitStatus(exitNotYet)
			}
			fmt.Fprintln(a.out, "\nLabs will run here.")
			return nil
		},
	}
}

// examine stops at the first part that fails, since each needs the one before.
func (a *app) examine(ctx context.Context, report doctorReport) (failed string, err error) {
	dir, err := home.Find()
	if err != nil {
		return "home", err
	}
	// Labs only read the tools, so an administrator may have put them there.
	if foreign, ok := owner.Find(string(dir), dir.Tools()); ok {
		return "home", ownerError(foreign, dir)
	}
	if err := dir.CheckWritable(); err != nil {
		return "home", err
	}
	trial, err := os.MkdirTemp(dir.Scratch(), "doctor-")
	if err != nil {
		return "home", err
	}
	defer os.RemoveAll(trial)
	report.line("ok", "home", string(dir))
	courses, err := added.Courses{Home: dir, BuiltIn: content.Course()}.List()
	if err != nil {
		return "course", err
	}
	for _, c := range courses {
		if c.Problem != "" {
			report.line("note", "course", c.ID+" is left out: "+c.Problem+".\n`tflab course add` replaces it, and `tflab course remove "+c.ID+"` removes it.")
		}
	}

	e, mended, err := a.repairEngine(ctx, "")
	if foreign, ok := owner.Find(dir.Tools()); ok && errors.Is(err, fs.ErrPermission) {
		return "install", ownerError(foreign, dir)
	}
	if err != nil {
		return "install", err
	}
	for _, damage := range mended {
		report.line("fixed", "install", damage)
	}
	report.line("ok", "install", fmt.Sprintf("%s, with %s\n%s", e, providerList(e), e.Path))
	if warning := ageWarning(e); warning != "" {
		report.line("note", "version", warning+"\nUnset --engine and TFLAB_ENGINE, so that tflab uses a version that runs every lab.")
	}
	if warning := a.unverifiedWarning(e); warning != "" {
		report.line("note", "version", warning)
	}

	outcomes := map[string]string{"init": "found both providers offline", "apply": "created a file", "destroy": "deleted it"}
	err = install.Trial(ctx, e, trial, func(command string) { report.line("ok", command, outcomes[command]) })
	if failure, ok := errors.AsType[*install.TrialError](err); ok {
		return failure.Command, errors.New(failure.Cause + "\n" + failure.Fix)
	}
	return "init", err
}

// ownerError names the command that gives the user back the whole home.
func ownerError(foreign owner.Foreign, dir home.Dir) error {
	top := string(dir)
	if len(foreign.Path) < len(top) {
		top = foreign.Path // a folder on the way to the home
	}
	// Many systems don't follow a link to the home unless its name ends in a slash.
	command := shellquote.Join("sudo", "chown", "-R", fmt.Sprintf("%d:%d", os.Getuid(), os.Getgid()), top+"/")
	return fmt.Errorf("%s.\nTo own your files again, run this once:\n%s", foreign, command)
}

type doctorReport struct{ out io.Writer }

func (r doctorReport) line(status, part, text string) {
	head := fmt.Sprintf("%-6s%-10s", status, part)
	fmt.Fprintln(r.out, head+strings.ReplaceAll(text, "\n", "\n"+strings.Repeat(" ", len(head))))
}
