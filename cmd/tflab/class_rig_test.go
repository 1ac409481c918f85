package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"tflab/labs/class"
	"tflab/labs/home"
	"tflab/runner/enginetest"
)

// classCourse has two labs, each solved by applying, so that a class is quick to play.
func classCourse(t *testing.T) string {
	files := fstest.MapFS{
		"course.hcl":  {Data: []byte("format = 1\nid = \"workshop\"\ntitle = \"Workshop\"\ntracks = [\"t\"]\n")},
		"t/track.hcl": {Data: []byte("title = \"T\"\nsummary = \"S\"\nlabs = [\"one\", \"two\"]\n")},
	}
	for _, lab := range []string{"one", "two"} {
		files["t/"+lab+"/lesson.md"] = &fstest.MapFile{Data: []byte("# Lab " + lab + "\n\nSummary.\n\n## Step\n\n<!-- ask: guess -->\n")}
		files["t/"+lab+"/starter/main.tf"] = &fstest.MapFile{Data: []byte(`resource "terraform_data" "private_name" {}`)}
		files["t/"+lab+"/lab.hcl"] = &fstest.MapFile{Data: []byte(`
task = "Apply."
setup {
  copy "starter" {}
}
check "applied" {
  title     = "It is applied"
  condition = managed("terraform_data.private_name")
  failure   = "Not applied."
  hints     = ["One.", "Two.", "Three."]
}
solution "apply" {
  title = "Apply"
  tf "apply" {}
}
question "guess" {
  prompt = "Which command changes state?"
  choice "a" {
    text  = "apply"
    right = true
    why   = "It does."
  }
  choice "b" {
    text = "validate"
    why  = "It only reads."
  }
}
`)}
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	return dir
}

// laptop is one person's home, on which tflab runs as a real process.
type laptop struct {
	t            *testing.T
	home, course string
	// program, if set, is another build of tflab.
	program string
}

func newLaptop(t *testing.T, course string) laptop {
	return laptop{t: t, home: enginetest.Home(t), course: course}
}

func (l laptop) command(args ...string) *exec.Cmd {
	if l.course != "" {
		args = append([]string{"--trust", "--course", l.course}, args...)
	}
	e := enginetest.Engine(l.t)
	cmd := exec.Command(cmp.Or(l.program, "tflab"), args...)
	cmd.Env = append(os.Environ(), "TFLAB_HOME="+l.home, "TFLAB_ENGINE="+string(e.Name)+"@"+e.Version.String(), "TFLAB_SOURCE=conda-forge")
	cmd.Env = append(cmd.Env, "LC_ALL=C.UTF-8")
	return cmd
}

// run wants an exit code, and returns what was printed.
func (l laptop) run(want int, args ...string) (stdout, stderr string) {
	l.t.Helper()
	var out, errOut strings.Builder
	cmd := l.command(args...)
	cmd.Stdout, cmd.Stderr = &out, &errOut
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != want {
		l.t.Fatalf("tflab %q: %v, want exit %d\n%s%s", args, err, want, &out, &errOut)
	}
	return out.String(), errOut.String()
}

func (l laptop) pass(lab string) {
	l.t.Helper()
	l.run(0, "tf", lab, "--", "apply", "-auto-approve")
	l.run(0, "check", lab)
}

// host starts a headless host on loopback.
func (l laptop) host(args ...string) (code string, kill func()) {
	l.t.Helper()
	cmd := l.command(append([]string{"class", "host", "--headless", "--listen", "127.0.0.1:0"}, args...)...)
	out, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		l.t.Fatal(err)
	}
	kill = sync.OnceFunc(func() { _, _ = cmd.Process.Kill(), cmd.Wait() })
	l.t.Cleanup(kill)
	var first struct{ Code, Address string }
	line, _ := bufio.NewReader(out).ReadBytes('\n')
	if err := json.Unmarshal(line, &first); err != nil || len(first.Code) > 32 || !strings.HasPrefix(first.Address, "127.0.0.1:") {
		l.t.Fatalf("the host's first line is %q", line)
	}
	return first.Code, kill
}

// attach reaches the host that runs in this home.
func (l laptop) attach() *class.Host {
	l.t.Helper()
	h, err := class.Attach(home.Dir(l.home))
	if err != nil {
		l.t.Fatal(err)
	}
	l.t.Cleanup(func() { h.Close() })
	return h
}

// exported waits for the export to hold each of these starts of rows.
func (l laptop) exported(patience time.Duration, rows ...string) {
	l.t.Helper()
	deadline := time.Now().Add(patience)
	for _, row := range rows {
		for {
			out, _ := l.run(0, "class", "export")
			if strings.Contains(out, "\n"+row) {
				break
			} else if time.Now().After(deadline) {
				l.t.Fatalf("no row starts with %q in\n%s", row, out)
			}
			time.Sleep(100 * time.Millisecond)
		}
	}
}

func wantText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(strings.Join(strings.Fields(text), " "), part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}
