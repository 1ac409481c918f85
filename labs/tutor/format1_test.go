package tutor_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"tflab/labs/progress"
	"tflab/runner/install"
)

// testdata/home-v1 was written in format 1, and must never be made again: later releases have to open it as it is.
func TestAHomeOfFormat1Opens(t *testing.T) {
	t.Parallel()
	opts := tutorOptions(t, tinyCourse)
	if err := os.CopyFS(string(opts.Home), os.DirFS("testdata/home-v1")); err != nil {
		t.Fatal(err)
	}
	l := reopen(t, opts, "note")
	for name := range l.picture() {
		l.must(os.Chmod(l.path(name), 0o644)) // as they were, whatever the umask
	}
	record, err := l.Progress()
	l.must(err)
	lab := record.Labs["note"]
	if record.Current != "note" || lab.Status != progress.Passed || lab.Attempts != 2 || lab.Hints["done"] != 1 || !lab.SawSolution ||
		lab.Answers["which"] != (progress.Answer{Choice: "a", Right: true, Misses: 1}) || lab.ActiveAt.IsZero() {
		t.Errorf("progress: %+v", record)
	}
	if !opts.Home.Trusts("/courses/workshop") {
		t.Error("the trusted course was forgotten")
	}

	// It was left in the middle of a reset.
	l.start()
	l.says(l.Notices(), "the last reset was interrupted")
	l.says(l.read("terraform.tfstate"), "draft")
	l.undo()
	l.passes()
	l.undo()
	l.says(l.read("terraform.tfstate")+l.read("terraform.tfvars"), "draft", "done")
	if aside := opts.Home.SetAside(); len(aside.Paths) > 0 {
		t.Errorf("taken for damaged: %q", aside.Paths)
	}
}

func TestAReceiptOfFormat1Opens(t *testing.T) {
	data, err := os.ReadFile("testdata/receipt-v1.json")
	tools, platform := t.TempDir(), runtime.GOOS+"_"+runtime.GOARCH
	dir := filepath.Join(tools, "engines", "terraform_1.15.5_"+platform)
	err = errors.Join(err, os.MkdirAll(dir, 0o755), os.Mkdir(filepath.Join(tools, "receipts"), 0o755),
		os.WriteFile(filepath.Join(tools, "receipts", filepath.Base(dir)+".json"), []byte(strings.ReplaceAll(string(data), "linux_amd64", platform)), 0o644),
		os.WriteFile(filepath.Join(dir, "terraform"), []byte("cut short"), 0o755))
	if err != nil {
		t.Fatal(err)
	}
	// Only a receipt that was understood can show this.
	if _, err := install.Find(install.Options{Dir: tools, Engine: "terraform@1.15.5", Source: "official"}); !strings.Contains(fmt.Sprint(err), "terraform has the wrong size") {
		t.Errorf("got %v", err)
	}
}
