package engine

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"github.com/hashicorp/go-version"
	"github.com/hashicorp/terraform-exec/tfexec"
)

// Scratch drives the engine through terraform-exec, in a folder that will be thrown away:
// a cancelled run is killed at once. It runs one command at a time.
type Scratch struct {
	tf       *tfexec.Terraform
	env      map[string]string
	name     Name
	private  string
	planFile string
	// repeatsVars is set for an engine that wants a saved plan's variables again, and vars holds them.
	repeatsVars bool
	vars        Options
}

// Scratch prepares to run in dir, which must have been linked.
func (r *Runner) Scratch(dir string) (*Scratch, error) {
	tf, err := tfexec.NewTerraform(dir, r.Path)
	if err != nil {
		return nil, err
	}
	env := r.env()
	err = tf.SetEnv(env)
	if runtime.GOOS != "windows" {
		// The handshakes are a third of a plan. The sockets are in a folder that only the user can open.
		err = errors.Join(err, tf.SetDisablePluginTLS(true), tf.SetWaitDelay(scratchGrace))
	}
	repeatsVars := r.Name == OpenTofu && r.Version.GreaterThanOrEqual(version.Must(version.NewVersion("1.11")))
	return &Scratch{tf: tf, env: env, name: r.Name, private: r.private, repeatsVars: repeatsVars, planFile: filepath.Join(dir, ProvidersDir, "..", SavedPlan)}, err
}

// SavedPlan is the file, under .terraform, in which a Scratch keeps its last plan.
const SavedPlan = "tflab.tfplan"

// Plan makes a plan and saves it. An engine that refuses gives a Result, not an error.
func (s *Scratch) Plan(ctx context.Context, o Options) (*Result, error) {
	_ = os.Remove(s.planFile) // a plan that fails may save nothing
	if s.repeatsVars {
		s.vars = Options{Vars: o.Vars, VarFiles: o.VarFiles}
	}
	return s.stream(ctx, "plan", func(ctx context.Context) error {
		_, err := s.tf.Plan(ctx, append(shared[tfexec.PlanOption](o), tfexec.Out(s.planFile))...)
		return err
	})
}

// Apply plans and applies in one run.
func (s *Scratch) Apply(ctx context.Context, o Options) (*Result, error) {
	return s.stream(ctx, "apply", func(ctx context.Context) error {
		return s.tf.Apply(ctx, shared[tfexec.ApplyOption](o)...)
	})
}

// ApplySaved applies the plan that Plan just returned, and gives the result of both.
func (s *Scratch) ApplySaved(ctx context.Context, plan *Result) (*Result, error) {
	applied, err := s.stream(ctx, "apply", func(ctx context.Context) error {
		return s.tf.Apply(ctx, append(shared[tfexec.ApplyOption](s.vars), tfexec.DirOrPlan(s.planFile))...)
	})
	if err != nil {
		return nil, err
	}
	applied.Adopt(plan)
	return applied, nil
}

// asJSON runs one of terraform-exec's plain calls with -json. Its JSON calls would first run `version`, which
// is a quarter of a check. The flag goes in by way of the map that SetEnv was given, and which it keeps.
func (s *Scratch) asJSON(ctx context.Context, command string, out io.Writer, run func(context.Context) error) error {
	s.env["TF_CLI_ARGS_"+command] = "-json"
	defer delete(s.env, "TF_CLI_ARGS_"+command)
	s.tf.SetStdout(out)
	defer s.tf.SetStdout(nil)
	return s.guarded(ctx, run)
}

func (s *Scratch) stream(ctx context.Context, command string, run func(context.Context) error) (*Result, error) {
	var out, stderr cappedBuffer
	s.tf.SetStderr(&stderr)
	err := s.asJSON(ctx, command, &out, run)
	code := 0
	var exit *exec.ExitError
	switch {
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case errors.As(err, &exit) && !exit.Exited():
		return nil, fmt.Errorf("%s %w (%w): try again", s.name, ErrKilled, exit)
	case exit != nil:
		code = exit.ExitCode()
	case err != nil:
		return nil, fmt.Errorf("can't run %s: %w: `tflab doctor` names the fix", s.name, err)
	}
	result := parseOutput(append(out.buf.Bytes(), stderr.buf.Bytes()...), code)
	if !result.OK() && len(result.Errors()) == 0 {
		return nil, fmt.Errorf("%s failed without saying why (%w): `tflab doctor` may name the fix", s.name, err)
	}
	return result, result.mishap(s.name)
}

// guarded kills the engine's providers too when ctx ends. terraform-exec doesn't tell the engine's
// process id, but the state lock does.
func (s *Scratch) guarded(ctx context.Context, run func(context.Context) error) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	inner, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, func() {
		if pid, _ := StateHolder(s.tf.WorkingDir()); pid > 1 {
			killGroup(pid)
		}
		cancel()
	})()
	// terraform-exec has the engine killed when the thread that started it ends.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	err := run(inner)
	if exit, ok := errors.AsType[*exec.ExitError](err); ctx.Err() != nil || ok && !exit.Exited() {
		killProviders(s.private, false)
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}
