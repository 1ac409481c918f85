package tutor

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"tflab/labs/demo"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/privacy"
	"tflab/labs/internal/safetext"
	"tflab/labs/internal/workspace"
	"tflab/runner/engine"
)

// admit holds a command in a demo's workspace to the rules of Exec, and gives the folder that it works in.
func (t *Tutor) admit(root string, c Command) (dir string, err error) {
	d := &desk{t: t, session: t.current(), Workspace: &workspace.Workspace{Dir: root}}
	dir, words, err := d.locate(c)
	if errors.As(err, new(badFolder)) {
		err = errors.New("that folder is not in the demo's workspace, and tflab runs its engine nowhere else") // without its path
	}
	if err != nil {
		return "", err
	}
	files, err := filetree.Read(root)
	if err != nil {
		return "", err
	}
	return dir, d.guard(files, dir, words)
}

// Type runs a command line of the presenter's own, such as "plan -destroy". An apply doesn't prompt.
func (d *Demo) Type(ctx context.Context, line string) (*demo.Slide, error) {
	args, err := shellquote.Split(line)
	if err != nil {
		return nil, errors.New("a quote is not closed")
	}
	if len(args) > 0 && (args[0] == "terraform" || args[0] == "tofu") {
		args = args[1:]
	}
	_, root, err := d.Workspace()
	if err != nil {
		return nil, err
	}
	dir, err := d.t.admit(root, Command{Args: args})
	if err != nil {
		return nil, d.Veil(err)
	}
	command := slices.IndexFunc(args, func(arg string) bool { return !strings.HasPrefix(arg, "-") })
	if command < 0 {
		command = len(args)
	}
	args = slices.Concat(slices.DeleteFunc(args[:command:command], func(arg string) bool { return strings.HasPrefix(arg, "-chdir=") }), args[command:])
	if len(args) == 0 {
		return nil, errors.New("give a command, such as plan")
	}
	return d.Run(ctx, dir, args)
}

// Edit prepares the editor on a file of the demo's workspace, which may be new.
func (d *Demo) Edit(name string) (*exec.Cmd, error) {
	_, dir, err := d.Workspace()
	if err != nil {
		return nil, err
	}
	cmd, err := editIn(dir, name, 0)
	return cmd, d.Veil(err)
}

// Shell prepares a shell in the demo's workspace. It reads no start-up file and no history, which would show
// the presenter's own affairs. In it, terraform and tofu reach ExecInDemo through self, tflab's own command line.
func (d *Demo) Shell(self []string) (*exec.Cmd, error) {
	lab, dir, err := d.Workspace()
	if err != nil {
		return nil, err
	}
	in := slices.Concat(self, []string{"demo", "--in", dir})
	cmd := bareShell()
	if _, err := d.t.shim(cmd, filepath.Dir(dir), slices.Concat(in, []string{lab, "--"}), slices.Concat(in, []string{"--"})); err != nil {
		return nil, d.Veil(err)
	}
	cmd.Dir = dir
	cmd.Env = append(cmd.Env, "PS1=demo$ ", "PROMPT=demo> ", "RPROMPT=", "PROMPT_COMMAND=", "ENV=", "BASH_ENV=", "HISTFILE=", "BASH_SILENCE_DEPRECATION_WARNING=1")
	return cmd, nil
}

func bareShell() *exec.Cmd {
	if runtime.GOOS == "windows" {
		return exec.Command("cmd.exe", "/d", "/k")
	}
	if shell := os.Getenv("SHELL"); filepath.Base(shell) == "zsh" {
		return exec.Command(shell, "-f")
	}
	cmd := exec.Command("bash", "--noprofile", "--norc")
	if cmd.Err != nil {
		cmd = exec.Command("/bin/sh")
	}
	return cmd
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
	if _, err := t.admit(root, c); err != nil {
		return 0, err
	}
	out, errOut := veil.Writer(c.Stdout), veil.Writer(c.Stderr)
	safe := func(w io.Writer) io.Writer { return &safetext.Writer{To: w, Colour: c.Colour} }
	code, err = stage.Runner.Exec(ctx, engine.Command{Dir: c.Dir, Args: c.Args, Stdin: c.Stdin, Stdout: safe(out), Stderr: safe(errOut)})
	return code, errors.Join(err, out.Close(), errOut.Close())
}
