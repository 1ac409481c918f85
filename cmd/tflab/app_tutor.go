package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"tflab/cmd/tflab/internal/plain"
	"tflab/content"
	"tflab/internal/suggest"
	"tflab/labs/added"
	"tflab/labs/home"
	"tflab/labs/tutor"
	"tflab/runner/install"
)

// tutor opens the course once for the whole command. An outside course needs consent first.
func (a *app) tutor() (*tutor.Tutor, error) {
	if a.opened != nil {
		return a.opened, nil
	}
	dir, err := home.Find()
	if err != nil {
		return nil, err
	}
	printer := newProgressPrinter(a.err)
	opts := tutor.Options{
		Home: dir, Course: content.Course(), Engine: a.engine, Source: os.Getenv("TFLAB_SOURCE"), Outside: a.course != "",
		Installing:    func(step string, fraction float64) { printer.show(install.Progress{Step: step, Fraction: fraction}) },
		KeepProviders: a.staysOpen, WithAdded: a.course == "" && !a.withoutAdded,
	}
	if opts.Outside {
		if opts.Course, err = a.outsideCourse(dir); err != nil {
			return nil, err
		}
	}
	if a.opened, err = tutor.Open(opts); err != nil {
		return nil, fmt.Errorf("the course in %s can't be read:\n%w", a.course, err)
	}
	return a.opened, nil
}

func (a *app) outsideCourse(h home.Dir) (fs.FS, error) {
	if a.isAddedID(a.course) {
		return added.Courses{Home: h}.Files(a.course)
	}
	dir, err := realPath(a.course)
	if err == nil {
		_, err = os.Stat(filepath.Join(dir, "course.hcl"))
	}
	if err != nil {
		if info, err := os.Stat(dir); err == nil && info.Mode().IsRegular() {
			return nil, fmt.Errorf("%s is not a course's folder. If it is a packed course, run `%s`", a.course, suggest.Command("tflab", "course", "add", a.course))
		}
		return nil, fmt.Errorf("%s is not a course: it has no course.hcl. `tflab course new DIR` writes one", a.course)
	}
	if !h.Trusts(dir) {
		if trusted, err := a.askTrust(dir + " is not the built-in one"); !trusted {
			return nil, cmp.Or(err, errors.New("nothing was run"))
		}
	}
	if err := h.Trust(dir); err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(dir) // no symlink of the course's leads out of it
	if err != nil {
		return nil, err
	}
	return root.FS(), nil
}

func realPath(name string) (string, error) {
	full, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(full)
}

// askTrust asks for consent to a course, unless --trust gives it. Without a terminal to ask on, that is an error.
func (a *app) askTrust(why string) (bool, error) {
	if a.trust {
		return true, nil
	}
	warning := "course can run any command, with your permissions, and " + why + "."
	if !isTerminal(a.in) {
		return false, fmt.Errorf("a %s If you trust its author, run this again with --trust", warning)
	}
	plain.Wrap(a.err, "", "A "+warning)
	return a.confirm("Do you trust its author?"), nil
}

// confirm asks a yes-or-no question. Anything but yes is no, and so is Ctrl-C.
func (a *app) confirm(question string) bool {
	fmt.Fprint(a.err, question, " [y/N] ")
	answered := make(chan string, 1)
	go func() {
		var answer string
		_, _ = fmt.Fscanln(a.in, &answer)
		answered <- strings.ToLower(answer)
	}()
	select {
	case answer := <-answered:
		return answer == "y" || answer == "yes"
	case <-a.interrupted:
		return false
	}
}

// printTutorNotices prints what the tutor mended or noticed.
func (a *app) printTutorNotices() {
	for _, notice := range a.opened.Notices() {
		fmt.Fprintln(a.err, "Note:", notice)
	}
}

func (a *app) close() {
	if a.opened != nil {
		a.printTutorNotices()
		_ = a.opened.Close()
	}
}

// lab opens the course, and finds the lab that a command's optional ID means.
func (a *app) lab(args []string) (*tutor.Tutor, string, error) {
	t, err := a.tutor()
	if err != nil {
		return nil, "", err
	}
	if len(args) > 0 {
		_, err := t.Entry(args[0])
		return t, args[0], err
	}
	dir, _ := os.Getwd()
	id, err := t.Default(dir)
	return t, id, err
}

// onLab finishes a command that takes one optional lab ID.
func (a *app) onLab(cmd *cobra.Command, run func(ctx context.Context, t *tutor.Tutor, id string) error) *cobra.Command {
	cmd.Args, cmd.ValidArgsFunction = takes(0, 1), a.completeLab
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		t, id, err := a.lab(args)
		if err != nil {
			return err
		}
		return run(cmd.Context(), t, id)
	}
	return cmd
}

// takes checks the number of arguments, and shows the usage if it is wrong.
func takes(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || len(args) > most {
			return fmt.Errorf("wrong number of arguments. Usage: %s", cmd.UseLine())
		}
		return nil
	}
}

func (a *app) completeLab(_ *cobra.Command, args []string, _ string) (ids []cobra.Completion, _ cobra.ShellCompDirective) {
	a.in = nil // a completion must never prompt
	if t, err := a.tutor(); err == nil && len(args) == 0 {
		for _, lab := range t.Course().Labs() {
			ids = append(ids, cobra.CompletionWithDesc(lab.ID, lab.Title))
		}
		if sandbox := t.Course().Sandbox(); sandbox != nil {
			ids = append(ids, cobra.CompletionWithDesc(sandbox.ID, sandbox.Title))
		}
	}
	return ids, cobra.ShellCompDirectiveNoFileComp
}

// self is the command line that runs this tflab again, on the same course and engine.
func (a *app) self() ([]string, error) {
	exe, err := os.Executable()
	argv := []string{exe}
	if a.course != "" {
		argv = append(argv, "--course", a.courseFromAnywhere())
	}
	if engine := a.engine; engine != "" {
		if strings.ContainsAny(engine, `/\`) {
			engine, _ = filepath.Abs(engine)
		}
		argv = append(argv, "--engine", engine)
	}
	return argv, err
}
