// Package bench times tflab as a whole process, against the bare engine in the same run. docs/speed.md has the figures.
package bench

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"tflab/labs/home"
	"tflab/labs/internal/facts"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/labtest"
	"tflab/labs/internal/workspace"
	"tflab/runner/engine"
	"tflab/runner/enginetest"
)

// rig is a built tflab with a home of its own, beside the engine as a user would run it.
type rig struct {
	*testing.B
	engine               *engine.Engine
	binary, home, config string
	times                map[string][]time.Duration
	// roots are those of the lab that was solved last. A bare command runs in each.
	roots facts.Roots
}

func build(b *testing.B) string {
	binary := filepath.Join(b.TempDir(), "tflab.exe")
	labtest.Must(b, exec.Command("go", "build", "-o", binary, "tflab/cmd/tflab").Run())
	return binary
}

func newRig(b *testing.B, binary string) *rig {
	r := &rig{B: b, engine: enginetest.Engine(b), binary: binary, home: enginetest.Home(b), times: map[string][]time.Duration{}}
	r.roots = facts.Roots{facts.DefaultRoot}
	r.config = filepath.Join(b.TempDir(), "cli.tfrc")
	config := fmt.Sprintf("provider_installation {\nfilesystem_mirror { path = %q }\n}\nhost %q { services = {} }\n", r.engine.Mirror, engine.ModuleHost)
	labtest.Must(b, os.WriteFile(r.config, []byte(config), 0o644))
	return r
}

func (r *rig) command(dir, program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir = dir
	cmd.Env = []string{
		"PATH=" + os.Getenv("PATH"), "CHECKPOINT_DISABLE=1", "TF_CLI_CONFIG_FILE=" + r.config,
		"TFLAB_HOME=" + r.home, "TFLAB_SOURCE=conda-forge", "TFLAB_ENGINE=" + string(r.engine.Name) + "@" + r.engine.Version.String(),
	}
	return cmd
}

func (r *rig) run(dir, program string, args ...string) []byte {
	out, err := r.command(dir, program, args...).CombinedOutput()
	if err != nil {
		r.Fatalf("%s %v: %v\n%s", program, args, err, out)
	}
	return out
}

func (r *rig) tflab(args ...string) []byte { return r.run("", r.binary, args...) }

func (r *rig) bare(dir string, commands ...[]string) {
	for _, root := range r.roots {
		for _, args := range commands {
			r.run(filepath.Join(dir, root.Name()), r.engine.Path, args...)
		}
	}
}

func (r *rig) timed(what string, f func()) {
	begin := time.Now()
	f()
	r.times[what] = append(r.times[what], time.Since(begin))
}

// ratio reports one median time in units of another.
func (r *rig) ratio(what, unit string) float64 {
	ratio := float64(median(r.times[what])) / float64(median(r.times[unit]))
	r.ReportMetric(ratio, what+"/"+unit)
	r.ReportMetric(0, "ns/op")
	return ratio
}

func median[T time.Duration | float64](values []T) T {
	return slices.Sorted(slices.Values(values))[len(values)/2]
}

// start starts a lab, and gives its folder.
func (r *rig) start(args ...string) string {
	var started struct{ Dir string }
	labtest.Must(r, json.Unmarshal(r.tflab(append([]string{"start", "--json"}, args...)...), &started))
	return started.Dir
}

// solve starts a built-in lab and puts the worked answer's result in its workspace.
func (r *rig) solve(course fs.FS, id string) string {
	dir, stage := r.start(id), labtest.Stage(r, course, id)
	w := workspace.At(home.Dir(r.home).Course("tflab"), id, func(string) {})
	var err error
	stage.Baseline, err = w.Baseline(w.Origin())
	labtest.Must(r, err)
	solved, answers := labtest.Solve(r, stage)
	r.roots = w.Roots()
	for _, root := range r.roots {
		solved[root.Path(engine.LockFile)] = stage.Baseline[root.Path(engine.LockFile)]
	}
	labtest.Must(r, filetree.Sync(dir, stage.Baseline, solved, filetree.Quick))
	for question, choice := range answers {
		r.tflab("answer", id, question, choice)
	}
	return dir
}

// edit changes the workspace, so that no kept verdict fits it.
func (r *rig) edit(dir string) {
	labtest.Must(r, os.WriteFile(filepath.Join(dir, r.roots[0].Path("edited.tf")), fmt.Appendln(nil, "#", time.Now().UnixNano()), 0o644))
}
