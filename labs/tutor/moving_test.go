package tutor_test

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"tflab/labs/home"
	"tflab/labs/tutor"
	"tflab/runner/engine"
	"tflab/runner/enginetest"
)

// copyHome is `cp -a`, with hard links for the large files where it can.
func copyHome(t *testing.T, from, to string) {
	t.Helper()
	err := filepath.Walk(from, func(path string, info fs.FileInfo, err error) error {
		dest := to + strings.TrimPrefix(path, from)
		if target, linkErr := os.Readlink(path); linkErr == nil {
			return os.Symlink(target, dest)
		}
		switch {
		case err != nil:
			return err
		case info.Name() == "staging": // another test's set-up may be using it
			return fs.SkipDir
		case info.IsDir():
			return os.MkdirAll(dest, 0o755)
		case info.Size() > 1<<20 && os.Link(path, dest) == nil:
			return nil
		}
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		return os.WriteFile(dest, data, info.Mode())
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestAHomeCanBeMovedAndCopied(t *testing.T) {
	t.Parallel()
	opts, parent := tutorOptions(t, tinyCourse), t.TempDir()
	at := func(name string) tutor.Options { opts.Home = home.Dir(filepath.Join(parent, name)); return opts }
	copyHome(t, enginetest.Tools(t), at("first").Home.Tools())
	l := reopen(t, at("first"), "file").start().solve()
	l.must(l.Close())

	// The accent of the e is a character of its own, as macOS writes it.
	const odd = "Jose\u0301 的 ${home} [1] & 'co'"
	l.must(os.Rename(filepath.Join(parent, "first"), filepath.Join(parent, odd)))
	l = reopen(t, at(odd), "file")
	l.passes()
	// Code that knows its folder is planned in the workspace itself, whose links are now dead.
	l.write("where.tf", "locals { here = path.cwd }")
	if v, err := l.Check(t.Context(), l.lab, tutor.CheckOptions{}); err != nil || !v.Passed {
		t.Fatalf("%+v, %v", v, err)
	}
	l.remove(".terraform")
	l.tf("init")
	l.must(l.Close())

	copyHome(t, string(at(odd).Home), string(at("copy").Home))
	original, copied := l.picture(), reopen(t, at("copy"), "file")
	copied.undo()
	l.holds(original, "after an undo in the copy")
	l.must(os.RemoveAll(string(l.opts.Home)))
	copied.tf("apply", "-auto-approve")
	copied.passes()
}

func TestTheEngineCanBeSwitchedOnOneWorkspace(t *testing.T) {
	t.Parallel()
	first := begin(t, tinyCourse, "file")
	opts := first.opts
	if _, err := exec.LookPath("micromamba"); enginetest.Engine(t).Name == engine.OpenTofu {
		opts.Engine = "terraform"
	} else if err == nil {
		opts.Engine = "tofu"
	} else {
		opts.Engine, opts.Source = "terraform@1.9.8", "official" // which has no OpenTofu
	}
	second := reopen(t, opts, "file").solve()
	second.passes()
	first.passes()
	first.tf("apply", "-auto-approve", "-replace=local_file.page")
	second.passes()
	second.undo()
	first.tf("plan", "-detailed-exitcode")
}

func TestTheUsersOwnSetUpChangesNothing(t *testing.T) {
	opts, own := tutorOptions(t, tinyCourse), t.TempDir()
	for _, name := range []string{".terraformrc", ".tofurc", "cli.tfrc"} {
		if err := os.WriteFile(filepath.Join(own, name), []byte("provider_installation { this is broken"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for name, value := range map[string]string{
		"HOME": own, "XDG_CONFIG_HOME": own, "TF_CLI_CONFIG_FILE": own + "/cli.tfrc", "TERRAFORM_CONFIG": own + "/cli.tfrc",
		"TF_DATA_DIR": own + "/data", "TF_PLUGIN_CACHE_DIR": own, "TF_LOG": "trace", "TF_LOG_PATH": own + "/log",
		"TF_CLI_ARGS": "-nonsense", "TF_CLI_ARGS_plan": "-destroy", "TF_CLI_ARGS_apply": "-destroy", "TF_VAR_text": "done",
		"TF_WORKSPACE": "prod", "TF_INPUT": "0", "TF_REATTACH_PROVIDERS": "{", "TF_ENCRYPTION": "{",
		"HTTP_PROXY": "not a proxy", "HTTPS_PROXY": "not a proxy", "ALL_PROXY": "not a proxy",
		"LANG": "tr_TR.ISO-8859-9", "LC_ALL": "tr_TR.ISO-8859-9", "TMPDIR": own + "/gone",
	} {
		t.Setenv(name, value)
	}
	l := reopen(t, opts, "file").start()
	if v := l.check(); v.Passed || len(v.Plan.Changes) > 0 || l.read("out/page.txt") != "draft" {
		t.Errorf("the starter: %+v", v)
	}
	l.tf("init")
	l.solve().passes()
	l.write("env.tf", "resource \"terraform_data\" \"env\" {\n  provisioner \"local-exec\" { command = \"set > seen\" }\n}")
	l.tf("apply", "-auto-approve")
	for _, leak := range []string{own, "not a proxy", "tr_TR", "TF_VAR_"} {
		if strings.Contains(l.read("seen"), leak) {
			t.Errorf("the engine saw %q", leak)
		}
	}
	if entries, _ := os.ReadDir(own); len(entries) != 3 {
		t.Errorf("the user's own folder now holds %v", entries)
	}
}
