package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"tflab/runner/enginetest"
)

// TestMain puts this test binary on PATH as tflab.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"tflab": main}) }

// TestScripts runs testdata/script. Each script has an empty home, with the engine already installed.
func TestScripts(t *testing.T) {
	e, tools := enginetest.Engine(t), enginetest.Tools(t)
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("testdata", "script"),
		Setup: func(env *testscript.Env) error {
			home := filepath.Join(env.WorkDir, ".home")
			env.Setenv("TFLAB_HOME", home)
			env.Setenv("TFLAB_ENGINE", string(e.Name)+"@"+e.Version.String())
			env.Setenv("TFLAB_SOURCE", "conda-forge") // nothing is missing, and no test may reach the official one
			env.Setenv("CHECKPOINT_DISABLE", "1")
			if err := os.Mkdir(home, 0o755); err != nil {
				return err
			}
			return os.Symlink(tools, filepath.Join(home, "tools"))
		},
		Condition: func(name string) (bool, error) { return name == string(e.Name), nil },
		Cmds:      map[string]func(*testscript.TestScript, bool, []string){"start": startLab, "exits": exits, "expand": expand},
	})
}

// startLab is `start ID`: it starts a lab, and sets $WS to its workspace.
func startLab(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(ts.Exec("tflab", append([]string{"start", "--json"}, args...)...))
	var started struct{ Dir string }
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &started))
	ts.Setenv("WS", started.Dir)
}

// expand is `expand FILE`: it fills in the variables that the file names.
func expand(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(os.Expand(ts.ReadFile(args[0]), ts.Getenv)), 0o644))
}

// exits is `exits CODE COMMAND...`: it runs a command that must end with that exit code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	got := "exit status 0"
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		got = err.Error()
	}
	if got != "exit status "+args[0] {
		ts.Fatalf("%s: %s, want %s", strings.Join(args[1:], " "), got, args[0])
	}
}
