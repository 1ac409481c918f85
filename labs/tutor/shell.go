package tutor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"tflab/labs/internal/store"
)

// Shell prepares the user's shell in a lab's workspace. In it, terraform and tofu run
// self, which is tflab's own command line, with `tf`.
func (t *Tutor) Shell(ctx context.Context, id string, self []string) (*exec.Cmd, error) {
	d, stage, err := t.openStage(ctx, id)
	if err != nil {
		return nil, err
	}
	if err := d.Link(stage.Runner.Engine); err != nil {
		return nil, store.Explain(err)
	}
	shell := cmp.Or(os.Getenv("SHELL"), "/bin/sh")
	if runtime.GOOS == "windows" {
		shell = cmp.Or(os.Getenv("COMSPEC"), "cmd.exe")
	}
	cmd := exec.Command(shell)
	cmd.Dir = d.Dir
	bin, err := t.shim(cmd, stage.Scratch, slices.Concat(self, []string{"tf", "--here", id, "--"}), self)
	if err != nil {
		return nil, err
	}
	cmd.Env = append(cmd.Env, "TFLAB_LAB="+id)
	return cmd, store.Explain(putShimsFirst(cmd, bin))
}

// shim heads a shell's PATH with a new folder in scratch, whose terraform, tofu and tflab run the given command lines.
func (t *Tutor) shim(shell *exec.Cmd, scratch string, engine, tflab []string) (bin string, err error) {
	if bin, err = os.MkdirTemp(scratch, "bin"); err != nil {
		return "", store.Explain(err)
	}
	// The marker keeps tflab from taking a shim for an engine.
	err = os.WriteFile(filepath.Join(bin, ".tflab-shim"), nil, 0o644)
	for name, argv := range map[string][]string{"terraform": engine, "tofu": engine, "tflab": tflab} {
		err = errors.Join(err, writeShim(filepath.Join(bin, name), argv))
	}
	shell.Env = append(shell.Environ(), "PATH="+bin+string(os.PathListSeparator)+os.Getenv("PATH"), "TFLAB_HOME="+string(t.opts.Home))
	return bin, store.Explain(err)
}

func writeShim(path string, argv []string) error {
	if runtime.GOOS == "windows" {
		return os.WriteFile(path+".cmd", []byte(`@"`+strings.Join(argv, `" "`)+`" %*`+"\r\n"), 0o755)
	}
	return os.WriteFile(path, []byte("#!/bin/sh\nexec "+shellquote.Join(argv...)+` "$@"`+"\n"), 0o755)
}

// putShimsFirst runs after the user's own start-up file, which often puts a real terraform
// back at the head of PATH, or makes it an alias.
func putShimsFirst(cmd *exec.Cmd, bin string) error {
	after := fmt.Sprintf("unalias terraform tofu 2>/dev/null\nunset -f terraform tofu 2>/dev/null\nPATH=%s:$PATH\nPS1=\"($TFLAB_LAB) $PS1\"\n", shellquote.Join(bin))
	switch filepath.Base(cmd.Path) {
	case "bash":
		rc := filepath.Join(bin, ".bashrc")
		cmd.Args = append(cmd.Args, "--rcfile", rc)
		return os.WriteFile(rc, []byte("[ -f ~/.bashrc ] && . ~/.bashrc\n"+after), 0o644)
	case "zsh":
		own := shellquote.Join(cmp.Or(os.Getenv("ZDOTDIR"), os.Getenv("HOME")))
		cmd.Env = append(cmd.Env, "ZDOTDIR="+bin)
		rc := fmt.Sprintf("ZDOTDIR=%s\nfor f in .zshenv .zshrc; do [ -f \"$ZDOTDIR/$f\" ] && . \"$ZDOTDIR/$f\"; done\n", own)
		return os.WriteFile(filepath.Join(bin, ".zshrc"), []byte(rc+after), 0o644)
	case "fish":
		cmd.Args = append(cmd.Args, "--init-command", "set -gx PATH "+shellquote.Join(bin)+" $PATH")
	}
	return nil
}
