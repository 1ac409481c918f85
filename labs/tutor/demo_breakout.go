package tutor

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"

	"tflab/labs/demo"
	"tflab/labs/internal/command"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/launch"
	"tflab/labs/internal/privacy"
	"tflab/labs/internal/spec"
	"tflab/runner/engine"
)

// admit holds a command in a demo's workspace to the rules of Exec.
func admit(e *engine.Engine, lab *spec.Lab, workspace string, c Command) (*execution, error) {
	x, err := newExecution(e, lab, workspace, c)
	if errors.As(err, new(command.FolderError)) {
		err = errors.New("that folder is not in the demo's workspace, and tflab runs Terraform only there") // without its path
	}
	if err != nil {
		return nil, err
	}
	files, err := filetree.Read(workspace)
	if err != nil {
		return nil, err
	}
	return x, x.guard(files)
}

// Type runs a command line of the presenter's own, such as "plan -destroy". An apply doesn't prompt.
func (d *Demo) Type(ctx context.Context, line string) (*demo.Slide, error) {
	args, err := command.Split(line)
	if err != nil {
		return nil, err
	}
	id, workspace, err := d.Workspace()
	if err != nil {
		return nil, err
	}
	lab, err := d.t.released(id)
	if err != nil {
		return nil, err
	}
	x, err := admit(d.t.current().Engine, lab, workspace, Command{Args: args})
	if err != nil {
		return nil, d.Veil(err)
	}
	if len(x.parsed.Args) == 0 {
		return nil, errors.New("give a command, such as plan")
	}
	return d.Run(ctx, string(x.root), x.parsed.Args)
}

// Edit prepares the editor on a file of the demo's workspace, which may be new.
func (d *Demo) Edit(name string) (*exec.Cmd, error) {
	_, dir, err := d.Workspace()
	if err != nil {
		return nil, err
	}
	cmd, err := launch.Edit(dir, name, 0)
	return cmd, d.Veil(err)
}

// Shell prepares a bare shell in the demo's workspace. In it, terraform and tofu reach ExecInDemo through self, tflab's own command line.
func (d *Demo) Shell(self []string) (*exec.Cmd, error) {
	lab, dir, err := d.Workspace()
	if err != nil {
		return nil, err
	}
	in := slices.Concat(self, []string{"demo", "--in", dir})
	cmd, err := launch.DemoShell(dir, launch.Shims{
		Scratch: filepath.Dir(dir), Home: d.t.opts.Home,
		Engine: slices.Concat(in, []string{lab, "--"}), Tflab: slices.Concat(in, []string{"--"}),
	})
	return cmd, d.Veil(err)
}

// ExecInDemo is Exec for a demo's shell: root is the workspace of a demo of the lab, which another process is giving.
func (t *Tutor) ExecInDemo(ctx context.Context, id, root string, c Command) (code int, err error) {
	s, err := t.ready(ctx)
	if err != nil {
		return 0, err
	}
	veil := privacy.New(t.opts.Home, s.Engine)
	defer func() { err = veil.Error(err) }()
	if inside, err := filepath.Rel(t.opts.Home.Scratch(), root); err != nil || !filepath.IsLocal(inside) {
		return 0, fmt.Errorf("%s is not a demo's workspace", root)
	}
	lab, err := t.released(id)
	if err != nil {
		return 0, err
	}
	stage, err := s.Stage(lab)
	if err != nil {
		return 0, err
	}
	out, errOut := veil.Writer(c.Stdout), veil.Writer(c.Stderr)
	c.Stdout, c.Stderr = out, errOut
	x, err := admit(s.Engine, lab, root, c)
	if err != nil {
		return 0, err
	}
	code, err = x.run(ctx, stage.Runner)
	return code, errors.Join(err, out.Close(), errOut.Close())
}
