package content_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	tfjson "github.com/hashicorp/terraform-json"

	"tflab/content"
	"tflab/runner/engine"
	"tflab/runner/enginetest"
)

// wrongPages have mistakes that only the provider's schema shows. Each is validated in the same run as the
// real pages, which proves that the run can fail, and that it names the page and the line.
var wrongPages = []struct{ name, code, fault string }{
	{"argument.md", "resource \"aws_s3_bucket\" \"a\" {\n  bukket = var.name\n}", "argument.md:5: Unsupported argument"},
	{"ignored.md", "resource \"aws_s3_bucket\" \"a\" {\n  lifecycle {\n    ignore_changes = [taggs]\n  }\n}", "ignored.md:6: Unsupported attribute"},
	{"imported.md", "import {\n  to = aws_s3_bucket.a\n  id = \"a\"\n}\nresource \"aws_s3_bucket\" \"a\" {\n  bukket = \"a\"\n}", "imported.md:9: Unsupported argument"},
	{"value.md", "resource \"aws_lb_target_group\" \"a\" {\n  name_prefix = \"too-long\"\n}", "value.md:5: "},
}

// TestCloudPagesValidate runs `terraform validate` once, on the code of every cloud page, with the real AWS provider.
func TestCloudPagesValidate(t *testing.T) {
	runner := awsRunner(t)
	pages := cloudPages(t)
	t.Logf("%d pages", len(pages))
	for _, wrong := range wrongPages {
		pages[wrong.name] = "# Title\n\n```terraform\n" + wrong.code + "\n```\n"
	}
	config, faults := combine(pages)
	faults = append(faults, validate(t, runner, config)...)
	for _, wrong := range wrongPages {
		others := slices.DeleteFunc(slices.Clone(faults), func(fault string) bool { return strings.HasPrefix(fault, wrong.fault) })
		if len(others) == len(faults) {
			t.Errorf("the run did not report %q", wrong.fault)
		}
		faults = others
	}
	for _, fault := range faults {
		t.Error(fault)
	}
}

// cloudPages gives the text of each built-in page by its path in the repository.
func cloudPages(t *testing.T) map[string]string {
	t.Helper()
	names, _ := fs.Glob(content.Course(), "*/*/cloud.md")
	if len(names) == 0 {
		t.Fatal("there are no cloud pages")
	}
	pages := map[string]string{}
	for _, name := range names {
		data, err := fs.ReadFile(content.Course(), name)
		if err != nil {
			t.Fatal(err)
		}
		pages[path.Join("content/course", name)] = string(data)
	}
	return pages
}

// awsVersion is the version of the provider that .ci/run installs.
func awsVersion(t *testing.T) string {
	t.Helper()
	script, err := os.ReadFile("../.ci/run")
	found := regexp.MustCompile(`(?m)^aws_version=(\S+)`).FindSubmatch(script)
	if found == nil {
		t.Fatalf("can't read aws_version from .ci/run: %v", err)
	}
	return string(found[1])
}

// awsRunner skips the test unless TFLAB_TEST_AWS_MIRROR names a filesystem mirror that holds the AWS provider.
func awsRunner(t *testing.T) *engine.Runner {
	t.Helper()
	awsMirror := os.Getenv("TFLAB_TEST_AWS_MIRROR")
	if awsMirror == "" {
		t.Skip("needs the AWS provider, which .ci/run installs")
	}
	e, mirror := *enginetest.Engine(t), t.TempDir()
	aws := engine.Provider{Name: "aws", Version: awsVersion(t)}
	from := map[engine.Provider]string{aws: filepath.Join(awsMirror, engine.Terraform.RegistryHost())}
	for _, p := range e.Providers {
		from[p] = filepath.Join(e.Mirror, e.Name.RegistryHost())
	}
	for p, host := range from {
		source := filepath.Join(host, "hashicorp", p.Name, p.Version)
		link := filepath.Join(mirror, e.Name.RegistryHost(), "hashicorp", p.Name, p.Version)
		_, err := os.Stat(source)
		if err := errors.Join(err, os.MkdirAll(filepath.Dir(link), 0o755), os.Symlink(source, link)); err != nil {
			t.Fatal(err)
		}
	}
	e.Mirror, e.Providers = mirror, slices.Collect(maps.Keys(from))
	runner, err := e.Start(nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = runner.Close() })
	return runner
}

// validate gives the errors and the warnings, such as one about a deprecated argument.
// It links the providers, because init would hash more than a gigabyte.
func validate(t *testing.T, runner *engine.Runner, config combined) (faults []string) {
	t.Helper()
	dir := t.TempDir()
	errs := []error{os.WriteFile(filepath.Join(dir, engine.LockFile), runner.Lock(nil, false), 0o644), runner.Link(dir, nil)}
	for name := range config.files {
		file := filepath.Join(dir, name)
		errs = append(errs, os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, config.files.text(name), 0o644))
	}
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
	describe := func(file string, line int, summary, detail string) string {
		return fmt.Sprintf("%s:%d: %s. %s", config.page(filepath.ToSlash(file)), line, summary, strings.Join(strings.Fields(detail), " "))
	}

	command := engine.Command{Dir: dir, Args: []string{"get", "-no-color"}, Scratch: true}
	got, err := runner.Capture(t.Context(), command)
	if err != nil {
		t.Fatal(err)
	}
	if !got.OK() {
		for _, d := range got.Errors() {
			t.Error(describe(d.File, d.Line, d.Summary, d.Detail))
		}
		t.Fatal("the samples did not load, so none was validated")
	}

	var stdout, stderr bytes.Buffer
	var result tfjson.ValidateOutput
	command.Args, command.Stdout, command.Stderr = []string{"validate", "-json"}, &stdout, &stderr
	_, err = runner.Exec(t.Context(), command)
	if err := errors.Join(err, json.Unmarshal(stdout.Bytes(), &result)); err != nil {
		t.Fatalf("%v\n%s%s", err, &stdout, &stderr)
	}
	for _, d := range result.Diagnostics {
		if d.Range == nil {
			d.Range = &tfjson.Range{}
		}
		faults = append(faults, describe(d.Range.Filename, d.Range.Start.Line, d.Summary, d.Detail))
	}
	slices.Sort(faults)
	return faults
}
