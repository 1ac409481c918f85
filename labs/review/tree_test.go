package review

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// files maps a slash path to its content. "-> TARGET" makes a symbolic link.
type files map[string]string

func (all files) write(t testing.TB, dir string) string {
	t.Helper()
	for name, content := range all {
		name = filepath.Join(dir, filepath.FromSlash(name))
		err := os.MkdirAll(filepath.Dir(name), 0o700)
		if target, ok := strings.CutPrefix(content, "-> "); ok {
			if runtime.GOOS == "windows" {
				t.Skip("Windows allows symbolic links only in developer mode")
			}
			err = errors.Join(err, os.Symlink(target, name))
		} else {
			err = errors.Join(err, os.WriteFile(name, []byte(content), 0o600))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func (all files) review(t *testing.T, from string) *TreeReport {
	t.Helper()
	report, err := Tree(t.Context(), filepath.Join(all.write(t, t.TempDir()), from))
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// expect compares the findings of one rule, each as "LEVEL FILE:LINE ADDRESS".
func expect(t *testing.T, r *TreeReport, rule string, want ...string) {
	t.Helper()
	var got []string
	for _, f := range r.Findings {
		if f.Rule == rule {
			got = append(got, strings.TrimSpace(fmt.Sprintf("%s %s:%d %s", f.Level, f.File, f.Line, f.Address)))
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("%s:\n got %q\nwant %q\n all %v", rule, got, want, r.Findings)
	}
}

func expectText(t *testing.T, got any, want string) {
	t.Helper()
	if !strings.Contains(fmt.Sprint(got), want) {
		t.Errorf("got %v, want %q in it", got, want)
	}
}

func call(name, source string, more ...string) string {
	return fmt.Sprintf("module %q {\n  source = %q\n%s}\n", name, source, strings.Join(append(more, ""), "\n"))
}

const (
	provider = "provider \"random\" {}\n"
	object   = "resource \"random_id\" \"this\" { byte_length = 4 }\n"
	backend  = "terraform {\n  backend \"local\" {}\n}\n"
)

// The provider block is the probe: it is a finding in a module, and nowhere else.
func TestWhichFoldersAreModules(t *testing.T) {
	for name, c := range map[string]struct {
		files  files
		from   string
		module string
	}{
		"a lone folder":                {files: files{"main.tf": provider}},
		"an uncalled folder":           {files: files{"app/main.tf": provider}},
		"a called folder":              {files: files{"main.tf": call("a", "./app"), "app/main.tf": provider}, module: "app/main.tf"},
		"called with backslashes":      {files: files{"main.tf": call("a", `.\app`), "app/main.tf": provider}, module: "app/main.tf"},
		"under modules":                {files: files{"infra/modules/a/b/main.tf": provider}, module: "infra/modules/a/b/main.tf"},
		"reviewed from inside modules": {files: files{"modules/a/main.tf": provider}, from: "modules/a", module: "main.tf"},
		"reviewed from modules":        {files: files{"modules/a/main.tf": provider}, from: "modules", module: "a/main.tf"},
		"a backend under modules":      {files: files{"modules/a/main.tf": provider + backend}},
		"a cloud block under modules":  {files: files{"modules/a/main.tf": provider + "terraform {\n cloud {}\n}"}},
		"a top with examples":          {files: files{"main.tf": provider, "examples/a/main.tf": call("a", "a/b/c")}, module: "main.tf"},
		"examples of another folder":   {files: files{"main.tf": provider, "examples/a/main.tf": call("a", "../../x"), "x/main.tf": object}},
		"an example inside a module":   {files: files{"modules/a/examples/b/main.tf": provider}},
		"a module of a test":           {files: files{"test/main.tf": call("a", "./modules/a"), "test/modules/a/main.tf": provider}},
		"a module that is named test":  {files: files{"main.tf": call("a", "./test"), "test/main.tf": provider}, module: "test/main.tf"},
		"downloaded modules":           {files: files{"main.tf": call("a", "./.terraform/modules/a"), ".terraform/modules/a/main.tf": provider}},
		"called from outside the top":  {files: files{"prod/main.tf": call("a", "../app"), "app/main.tf": provider}, from: "prod", module: "../app/main.tf"},
		"called through a link":        {files: files{"main.tf": call("a", "./link"), "link": "-> app", "app/main.tf": provider}, module: "app/main.tf"},
	} {
		t.Run(name, func(t *testing.T) {
			var want []string
			if c.module != "" {
				want = []string{"error " + c.module + ":1 provider.random"}
			}
			expect(t, c.files.review(t, c.from), ruleProvider, want...)
		})
	}
}

func TestAnEnvironmentNamedTestIsReviewed(t *testing.T) {
	loose := call("a", "a/b/c")
	r := files{"envs/test/main.tf": loose, "x/test/main.tf": loose, "x/prod/main.tf": object, "test/main.tf": loose, "codelabs/main.tf": loose}.review(t, ".")
	expect(t, r, ruleVersion, "warning envs/test/main.tf:1 module.a", "warning x/test/main.tf:1 module.a")
	if r.Exempt != 2 || r.Folders != 5 {
		t.Errorf("%d of %d folders are exempt", r.Exempt, r.Folders)
	}
}

func TestEachSignOfAnEnvironment(t *testing.T) {
	loose := call("a", "a/b/c")
	for path, more := range map[string]files{
		"a/test/main.tf":   {"a/test/backend.tf": "terraform {\nbackend \"s3\" {}\n}"},
		"b/test/main.tf":   {"b/prod-eu/main.tf": object},
		"c/test/main.tf":   {"c/dev/main.tf": object},
		"envs/e2e/main.tf": {},
	} {
		more[path] = loose
		expect(t, more.review(t, "."), ruleVersion, "warning "+path+":1 module.a")
	}
}

func TestWhereARepositoryIsCheckedOutDoesNotCount(t *testing.T) {
	repository := files{"modules/repo/prod/main.tf": `provider "random" {}`}
	expect(t, repository.review(t, "modules/repo"), ruleProvider, "error prod/main.tf:1 provider.random")
	repository["modules/repo/.git/HEAD"] = ""
	expect(t, repository.review(t, "modules/repo"), ruleProvider)
}

func TestABrokenFileLeavesTheRestReviewed(t *testing.T) {
	r := files{
		"modules/a/broken.tf": "\nlocals {\n a = “x”\n b = ;\n", "modules/a/main.tf": provider + wrapper("", "a = var.a"),
		"test/broken.tf": "{", "main.tf.txt": object, "loop.tf": "-> loop.tf",
	}.review(t, ".")
	expect(t, r, "parse-error", "error loop.tf:0", "error modules/a/broken.tf:3", "info test/broken.tf:1")
	expect(t, r, "unread-file", "warning main.tf.txt:0")
	expect(t, r, ruleProvider, "error modules/a/main.tf:1 provider.random")
	expect(t, r, ruleThin) // the broken file may hold more
}

func TestLoops(t *testing.T) {
	r := files{
		"main.tf":   call("a", "./a") + call("b", "./b") + call("gone", "./gone") + call("knot", "./knot"),
		"a/main.tf": call("b", "../b"), "b/main.tf": call("a", "../a"), "self/main.tf": call("me", "./"),
		"a/up": "-> ..", "knot": "-> knot", "x/to-y": "-> ../y", "y/to-x": "-> ../x", "shortcut": "-> b",
	}.review(t, ".")
	expect(t, r, "module-loop", "error b/main.tf:1 module.a", "error self/main.tf:1 module.me")
	expect(t, r, "symlink-loop", "info a/up:0", "info knot:0", "info y/to-x:0")
	expectText(t, r.Findings, "a -> b -> a")
	expectText(t, r.Notes, "no configuration at ./gone")
	expectText(t, r.Notes, "links at ./knot form a loop")
	if r.Files != 4 {
		t.Errorf("read %d files, want each of the 4 once", r.Files)
	}
}

func TestADiamondOfCallsIsNoLoopAndIsReadOnce(t *testing.T) {
	all := files{"m40/main.tf": object}
	for i := range 40 {
		next := fmt.Sprintf("../m%d", i+1)
		all[fmt.Sprintf("m%d/main.tf", i)] = call("left", next) + call("right", next)
	}
	expect(t, all.review(t, "m0"), "module-loop")
}

func TestLimits(t *testing.T) {
	dir := files{"a.tf": strings.Repeat("#", 1<<20), "b/b.tf": "#", "b/notes": ""}.write(t, t.TempDir())
	for want, allowed := range map[string]limits{
		"<nil>":                          {entries: 4, files: 2, bytes: 1<<20 + 1},
		"limit of 3 files and folders":   {entries: 3, files: 2, bytes: 2 << 20},
		"limit of 1 configuration files": {entries: 4, files: 1, bytes: 2 << 20},
		"limit of 1 MiB":                 {entries: 4, files: 2, bytes: 1 << 20},
	} {
		_, err := reviewTree(t.Context(), dir, TreeOptions{}, allowed)
		expectText(t, err, want)
	}
}

func TestWhatCannotBeReviewed(t *testing.T) {
	dir := files{"plan.json": "{}", "knot": "-> knot"}.write(t, t.TempDir())
	for name, want := range map[string]string{".": "found no .tf", "gone": "there is no folder", "plan.json": "review --plan", "knot": "form a loop"} {
		_, err := Tree(t.Context(), filepath.Join(dir, name))
		expectText(t, err, want)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Tree(ctx, dir); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled review gave %v", err)
	}
}

func TestFindingsCannotSteerATerminal(t *testing.T) {
	r := files{"main.tf": `module "a\u001b[2J\nb" { source = "a/b/c" }`}.review(t, ".")
	expect(t, r, ruleVersion, "warning main.tf:1 module.a b")
}

func TestCommentsSilenceRules(t *testing.T) {
	const ignore = "# tflab:ignore provider-in-child"
	for name, c := range map[string]struct {
		code     string
		silenced bool
		note     string
	}{
		"above":            {code: ignore + "\n" + provider, silenced: true},
		"with a reason":    {code: ignore + ": it is old\n# and more\n" + provider, silenced: true},
		"after a comma":    {code: ignore + ", as agreed\n" + provider, silenced: true},
		"in a list":        {code: "// tflab:ignore thin-wrapper, provider-in-child why\r\n" + provider, silenced: true},
		"at the line end":  {code: `provider "random" {} ` + ignore, silenced: true},
		"inside":           {code: "provider \"random\" {\n  " + ignore + "\n}", silenced: true},
		"for the module":   {code: provider + "# tflab:ignore-module provider-in-child", silenced: true},
		"on another block": {code: ignore + "\n" + object + provider},
		"ending another":   {code: "locals {} " + ignore + "\n" + provider},
		"another rule":     {code: "# tflab:ignore thin-wrapper\n" + provider},
		"a misspelt rule":  {code: "# tflab:ignore provider-in-chld\n" + provider, note: `no rule "provider-in-chld"`},
		"no rule":          {code: "# tflab:ignore\n" + provider, note: "silences nothing"},
	} {
		t.Run(name, func(t *testing.T) {
			r := files{"modules/a/main.tf": c.code}.review(t, ".")
			if r.Passed() != c.silenced || (r.Silenced == 1) != c.silenced || (len(r.Notes) > 0) != (c.note != "") {
				t.Errorf("got %+v", r)
			}
			expectText(t, r.Notes, c.note)
		})
	}
	r := files{"modules/a/main.tf.json": `{"provider": {
		"local": {},
		"random": {"//": "tflab:ignore provider-in-child"}}}`}.review(t, ".")
	expect(t, r, ruleProvider, "error modules/a/main.tf.json:2 provider.local")
}
