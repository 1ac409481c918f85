package review

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestARepositoryWithEightMistakes(t *testing.T) {
	r := files{
		"envs/prod/main.tf": backend + call("app", "../../modules/app") + call("dns", "git://example.test/dns.git"),
		"envs/prod/storage.tf": `resource "aws_s3_bucket" "reports" {}
resource "aws_s3_bucket" "logs" { for_each = var.regions }
resource "aws_db_instance" "orders" {}
` + removedCode("aws_s3_bucket.reports", false) + removedCode(`aws_s3_bucket.logs["eu"]`, false) +
			movedCode("aws_db_instance.main", "aws_db_instance.order") + removedCode("aws_instance.old", false, farewell),
		"modules/app/main.tf": namedCode("aws_security_group", `name = "web"`) + dataCode("a", "input = var.image") + triggeredBy(dataA+".id"),
		"modules/old/main.tf": object,
	}.review(t, ".")
	var got []string
	for _, f := range r.Findings {
		if f.Rule != ruleLayout {
			got = append(got, fmt.Sprint(f.Level, " ", f.Rule, " ", f.Lab))
		}
	}
	want := []string{
		"warning module-version-range modules-pin-version", "error removed-still-declared removed-hand-over",
		"error removed-instance-key removed-one-instance", "warning moved-to-nowhere migrate-rename",
		"warning provisioner-skipped removed-deregister", "info create-before-destroy-fixed-name lifecycle-name-clash",
		"warning trigger-on-id lifecycle-cascade", "info unused-module modules-thin-wrapper",
	}
	if !slices.Equal(got, want) || r.Passed() {
		t.Errorf("got:\n%s", strings.Join(got, "\n"))
	}
}

func TestUnusedModule(t *testing.T) {
	for name, c := range map[string]struct {
		files  files
		unused bool
	}{
		"beside a root":           {files{"main.tf": object}, true},
		"called":                  {files: files{"main.tf": call("a", "./modules/a")}},
		"called by its URL":       {files: files{"main.tf": call("a", "github.com/acme/infra//modules/a?ref=v1")}},
		"in a library":            {files: files{"modules/b/main.tf": object}},
		"one of many":             {files: files{"main.tf": object, "modules/b/b.tf": object, "modules/c/c.tf": object, "modules/d/d.tf": object}},
		"in a published module":   {files: files{"main.tf": object, "examples/a/main.tf": call("a", "../..")}},
		"run by Terragrunt":       {files: files{"main.tf": object, "live/terragrunt.hcl": terragrunt("../modules//a")}},
		"beside a broken file":    {files: files{"main.tf": object, "calls.tf": "{"}},
		"beside a source unknown": {files: files{"main.tf": `module "a" { source = var.a }`}},
	} {
		t.Run(name, func(t *testing.T) {
			c.files["modules/a/main.tf"] = object
			var want []string
			if c.unused {
				want = []string{"info modules/a/main.tf:1"}
			}
			expect(t, c.files.review(t, "."), ruleUnused, want...)
		})
	}
}

func TestEveryFormOfSource(t *testing.T) {
	const git = "git::https://example.test/a.git?ref="
	for level, sources := range map[string][]string{
		"warning": {"git://example.test/m.git", "git::ssh://git@example.test:22/a.git//x", "git::git@example.test:a/b.git", "git@example.test:a/b.git//x?depth=1",
			"github.com/acme/a//x", "bitbucket.org/acme/a", "git::file:///srv/a.git", "hg::https://example.test/a", "example.test/acme/a/aws//x"},
		"info": {git + "develop", git + "feature/ABC-123", git + "refs/heads/v1.2", git + "release/1.2", git + "1.x", git + "latest", "git://example.test/m.git?ref=HEAD",
			"https://example.test/a/archive/refs/heads/next.zip", "s3::https://example.test/a/latest.zip"},
		"": {git + "v1.2.3-rc.1", git + "network/v1.2.0", git + "tags/stable", git + "2024-05-01", git + "vpc-v2", git + strings.Repeat("a1", 20),
			"git://example.test/m.git//x?ref=1.0", "hg::https://example.test/a?rev=v1", "https://example.test/a-1.2.zip", "/srv/modules/a", `..\a`},
	} {
		for _, source := range sources {
			t.Run(source, func(t *testing.T) {
				var want []string
				if level != "" {
					want = []string{level + " main.tf:1 module.a"}
				}
				expect(t, files{"main.tf": call("a", source)}.review(t, "."), ruleVersion, want...)
			})
		}
	}
}

func terragrunt(source string) string {
	return fmt.Sprintf("terraform {\n  source = \"%s\"\n}\n", source)
}

// The provider block is the probe, as in TestWhichFoldersAreModules.
func TestTerragruntRunsRootModules(t *testing.T) {
	const unit, include = "live/prod/terragrunt.hcl", "include \"root\" {\n  path = find_in_parent_folders(\"root.hcl\")\n}\n"
	direct := terragrunt("../../modules//app")
	for name, c := range map[string]struct {
		files   files
		from    string
		isChild bool
		note    string
	}{
		"a relative source":      {files: files{unit: direct}},
		"reviewed from live":     {files: files{unit: direct}, from: "live"},
		"with a BOM and CRLF":    {files: files{unit: "\uFEFF" + strings.ReplaceAll(direct, "\n", "\r\n")}},
		"from the repository":    {files: files{unit: terragrunt("${get_repo_root()}/modules/app"), ".git/HEAD": ""}},
		"through locals":         {files: files{unit: terragrunt("${local.b}/app") + "locals {\nb = \"${local.a}/modules\"\na = \"../..\"\nc = run_cmd(\"x\")\n}"}},
		"in an included file":    {files: files{unit: include, "root.hcl": terragrunt("${get_parent_terragrunt_dir()}/modules//app")}},
		"from exposed locals":    {files: files{unit: include + terragrunt("${include.root.locals.url}?ref=v1"), "root.hcl": `locals { url = "git::git@example.test:a/b.git//modules/app" }`}},
		"under a condition":      {files: files{unit: terragrunt(`${get_env("A") == "a" ? "tfr:///a/b/c" : "../../modules//app"}`)}},
		"with a ref from a file": {files: files{unit: terragrunt(`git::../..//modules/app?ref=${file("ref")}`)}},
		"its own folder":         {files: files{"modules/app/terragrunt.hcl": ""}},
		"its own source wins":    {files: files{unit: include + terragrunt("tfr:///a/b/c?version=1.0.0"), "root.hcl": direct}, isChild: true},
		"also called":            {files: files{unit: direct, "main.tf": call("app", "./modules/app")}, isChild: true},
		"run by an example":      {files: files{"examples/a/terragrunt.hcl": direct}, isChild: true},
		"a source that varies":   {files: files{unit: terragrunt(`${get_env("A")}/app`)}, isChild: true, note: "could not work out the source in " + unit},
		"a broken file":          {files: files{unit: "terraform {"}, isChild: true, note: "name it with --root"},
	} {
		t.Run(name, func(t *testing.T) {
			c.files["modules/app/main.tf"] = provider
			r := c.files.review(t, c.from)
			if isChild := !r.Passed(); isChild != c.isChild || (len(r.Notes) > 0) != (c.note != "") {
				t.Errorf("got %+v", r)
			}
			expectText(t, r.Notes, c.note)
		})
	}
}

func TestGivenRoles(t *testing.T) {
	dir := files{"main.tf": provider, "modules/a/main.tf": provider, "test/main.tf": provider}.write(t, t.TempDir())
	r, err := TreeOptions{Roots: []string{"modules/a/"}, Children: []string{dir, "test"}}.Review(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	expect(t, r, ruleProvider, "error main.tf:1 provider.random", "error test/main.tf:1 provider.random")
	if summary := strings.Join(r.Summary(), " "); strings.Contains(summary, "Assumed") {
		t.Errorf("got %s", summary)
	}
	for want, options := range map[string]TreeOptions{
		"--child modules names no folder": {Children: []string{"modules"}},
		"both --root and --child":         {Roots: []string{"test"}, Children: []string{filepath.Join(dir, "test")}},
	} {
		_, err := options.Review(t.Context(), dir)
		expectText(t, err, want)
	}
}

func TestCoverage(t *testing.T) {
	r := files{
		"prod/main.tf": backend + call("app", "../app") + call("dns", "git::https://me:s3cret@example.test/a.git?ref=v1"),
		"app/main.tf":  call("name", "a/b/c"), "tools/main.tf": object, "modules/a/main.tf": object, "examples/a/main.tf": call("a", "a/b/c"),
	}.review(t, ".")
	want := "{[{app child called [{name registry a/b/c }]} {examples/a example path [{a registry a/b/c }]} {modules/a child path []} " +
		"{prod root backend [{app local ../app app} {dns git  }]} {tools root default []}] [state-and-plan renames remote-modules]}"
	if got := fmt.Sprint(r.Coverage); got != want {
		t.Errorf("got %s", got)
	}
	for _, words := range []string{"2 root modules and 2 child modules", "tools is a root module", "modules/a is a child module", "2 calls to remote modules"} {
		expectText(t, r.Summary(), words)
	}
}

func TestAProviderBlockThatNothingCallsIsInfoOnlyWhereCallsAreLocal(t *testing.T) {
	all := files{"main.tf": object, "modules/old/main.tf": provider, "modules/new/main.tf": object}
	expect(t, all.review(t, "."), ruleProvider, "error modules/old/main.tf:1 provider.random")
	all["main.tf"] = call("new", "./modules/new")
	expect(t, all.review(t, "."), ruleProvider, "info modules/old/main.tf:1 provider.random")
}
