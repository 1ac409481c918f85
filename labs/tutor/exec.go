package tutor

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"tflab/internal/problem"
	"tflab/labs/internal/command"
	"tflab/labs/internal/facts"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/inspect"
	"tflab/labs/internal/present"
	"tflab/labs/internal/safetext"
	"tflab/labs/internal/spec"
	"tflab/labs/outcome"
	"tflab/labs/progress"
	"tflab/runner/engine"
)

// Command is an engine command of the learner's own.
type Command struct {
	Args []string
	// Dir is a folder in the workspace to run in. Empty means its top.
	Dir string
	// Root is where a command runs that is typed at the top of a workspace with several roots, without -chdir. Empty means the first.
	Root           string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// Colour keeps the engine's colours. No other escape gets through.
	Colour bool
}

// SplitCommand turns a line that was typed at one of tflab's prompts into a Command's arguments.
func SplitCommand(line string) ([]string, error) { return command.Split(line) }

// Exec runs the engine in a lab's workspace, as one step of undo if it can change state.
// It returns the engine's exit code, and what its errors mean.
func (t *Tutor) Exec(ctx context.Context, id string, c Command) (code int, problems []outcome.Problem, err error) {
	lab, stage, err := t.openStage(ctx, id)
	if err != nil {
		return 0, nil, err
	}
	e := stage.Runner.Engine
	x, err := newExecution(e, stage.Lab, lab.Dir, c)
	if err == nil {
		err = cmp.Or(lab.Link(e), t.touch(id, func(*progress.Lab) {}))
	}
	if err != nil {
		return 0, nil, err
	}
	run := func(files filetree.Tree) (output string, err error) {
		if err := x.guard(files); err != nil {
			return "", err
		}
		if slices.Contains(stage.Lab.Roots, x.root) && x.parsed.Is("plan", "apply", "destroy") {
			x.warn(stage.Lab.Roots, files, stage.Baseline)
		}
		if code, err = x.run(ctx, stage.Runner); err == nil && code != 0 {
			problems = x.problems(files)
		}
		return x.stdout.String() + x.stderr.String(), err
	}
	if x.parsed.ChangesState() {
		x.marker = lab.Marker()
		err = lab.Change(ctx, safetext.Line(x.parsed.Name()), x.root, run)
		for _, warning := range lab.ownershipWarnings(stage) {
			fmt.Fprintln(x.Stderr, "tflab:", warning)
		}
		return code, problems, err
	}
	files, err := lab.Read()
	if err == nil {
		_, err = run(files)
	}
	return code, problems, err
}

// execution is a typed command on its way through the one path that a lab and a demo share: parse, guard, run.
type execution struct {
	Command
	engine *engine.Engine
	parsed command.Command
	root   facts.Root
	// marker is as in engine.Command.
	marker         string
	stdout, stderr bytes.Buffer
}

func newExecution(e *engine.Engine, lab *spec.Lab, workspace string, c Command) (x *execution, err error) {
	c.Dir, c.Stdout, c.Stderr = cmp.Or(c.Dir, workspace), cmp.Or(c.Stdout, io.Discard), cmp.Or(c.Stderr, io.Discard)
	x = &execution{Command: c, engine: e, parsed: command.Parse(c.Args)}
	x.root, err = x.parsed.Root(workspace, c.Dir)
	if err != nil || x.root != facts.DefaultRoot || len(lab.RootNames) == 0 || !x.parsed.NeedsRoot() {
		return x, err
	}
	if x.root, err = rootNamed(lab, c.Root); err != nil {
		return x, err
	}
	if c.Root == "" && len(lab.RootNames) > 1 {
		fmt.Fprintf(c.Stderr, "tflab: this runs in %s, the lab's first root module. To choose another, begin with -chdir=%s.\n", x.root, lab.RootNames[1])
	}
	x.parsed.Chdir, x.Dir = x.root.Name(), filepath.Join(workspace, x.root.Name())
	x.root, err = x.parsed.Root(workspace, workspace) // the folder may have gone, or become a link
	return x, err
}

func (x *execution) guard(files filetree.Tree) error {
	problems, err := x.parsed.Guard(x.engine, files, x.root)
	if len(problems) > 0 {
		return errors.New(present.Line(present.Problem(x.engine, problems[0])))
	}
	return err
}

// warn tells of what the engine takes in silence, and that makes its plan a wrong one.
func (x *execution) warn(roots facts.Roots, files, baseline filetree.Tree) {
	warnings := present.Unread(inspect.Unread(x.engine, files, baseline, roots.Modules(files)))
	for _, p := range x.root.Claim(inspect.StateFile(files.Sub(string(x.root)), baseline.Sub(string(x.root)))) {
		warnings = append(warnings, present.Line(present.Problem(x.engine, p)))
	}
	for _, warning := range warnings {
		fmt.Fprintln(x.Stderr, "tflab:", warning)
	}
}

func (x *execution) run(ctx context.Context, runner *engine.Runner) (int, error) {
	c := engine.Command{
		Dir: x.Dir, Args: x.Args, Stdin: x.Stdin, Marker: x.marker,
		Stdout: &safetext.Writer{To: io.MultiWriter(&x.stdout, x.Stdout), Colour: x.Colour},
		Stderr: &safetext.Writer{To: io.MultiWriter(&x.stderr, x.Stderr), Colour: x.Colour},
	}
	if x.Stdout == x.Stderr {
		c.Stdout = c.Stderr // one pipe keeps their order
	} else if x.parsed.Is("console") && x.Colour {
		c.Stdout = x.Stdout // its line editor needs the terminal, and it quotes the values that it prints
	}
	return runner.Exec(ctx, c)
}

// problems explains why the command failed.
func (x *execution) problems(files filetree.Tree) []outcome.Problem {
	run := facts.Run{Result: &engine.Result{Diagnostics: engine.ParseDiagnostics(x.stderr.String())}, Before: facts.At(x.root, files)}
	problems := run.Problems()
	// A refused prompt is the one failure that Terraform reports with no diagnostic.
	prompted := strings.Contains(x.stdout.String()+x.stderr.String(), "Enter a value:")
	if x.parsed.Is("apply", "destroy") && prompted && len(run.Errors()) == 0 {
		problems = []facts.Problem{facts.ProblemAt(hcl.Range{}, problem.NotConfirmed, "")}
	}
	return present.Problems(x.engine, problems)
}
