package review

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func git(t testing.TB, dir string, args ...string) string {
	t.Helper()
	cmd := exec.Command("git", append([]string{"-C", dir, "-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "gc.auto=0", "-c", "maintenance.auto=false"}, args...)...)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "GIT_") })
	cmd.Env = append(cmd.Env, "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("git %v: %v\n%s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}

// commit writes the files and commits everything, in a new repository if dir is not one yet.
func commit(t testing.TB, dir string, all files) string {
	t.Helper()
	if _, err := os.Stat(filepath.Join(dir, ".git")); err != nil {
		git(t, dir, "init", "-q", "-b", "main", "--template=")
	}
	git(t, all.write(t, dir), "add", "-A")
	git(t, dir, "commit", "-qm", "change", "--allow-empty")
	return dir
}

func since(t testing.TB, dir, revision string, allow ...string) *TreeReport {
	t.Helper()
	r, err := TreeOptions{Since: revision, Allow: allow}.Review(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func changeFindings(r *TreeReport) []Finding {
	return slices.DeleteFunc(slices.Clone(r.Findings), func(f Finding) bool {
		return !slices.ContainsFunc(sinceRules, func(rule Rule) bool { return rule.ID == f.Rule })
	})
}

func resource(name string, more ...string) string {
	return fmt.Sprintf("resource \"terraform_data\" %q {\n%s}\n", name, strings.Join(append(more, ""), "\n"))
}

func sinceError(t *testing.T, dir, revision string) error {
	_, err := TreeOptions{Since: revision}.Review(t.Context(), dir)
	return err
}

func fileURL(dir string) string { return "file:///" + strings.TrimPrefix(filepath.ToSlash(dir), "/") }

func TestSinceComparesWithWhereTheBranchBegan(t *testing.T) {
	t.Parallel()
	dir := commit(t, t.TempDir(), files{"main.tf": resource("a")})
	base := git(t, dir, "rev-parse", "HEAD")
	commit(t, dir, files{"theirs.tf": resource("theirs", `input = "theirs"`)})
	git(t, dir, "checkout", "-qb", "feature", base)
	commit(t, dir, files{"main.tf": ""})
	r := since(t, dir, "main")
	expect(t, r, ruleDropped, "error main.tf:0 terraform_data.a")
	if want := (Comparison{"main", base, true, 1}); *r.Since != want {
		t.Errorf("got %+v, want %+v", r.Since, want)
	}

	git(t, dir, "merge", "-q", "--no-commit", "main")
	git(t, dir, "rm", "-qf", "theirs.tf")
	r = since(t, dir, "main")
	expect(t, r, ruleDropped, "error main.tf:0 terraform_data.a", "error main.tf:0 terraform_data.theirs")
	if r.Since.MergeBase {
		t.Errorf("during a merge of main, got %+v", r.Since)
	}
}

func TestSinceInAFolderOfALinkedWorktreeFromAHook(t *testing.T) {
	dir := commit(t, t.TempDir(), files{"envs/prod/main.tf": call("app", "../../modules/app"), "modules/app/main.tf": resource("a"), "other/main.tf": resource("b")})
	linked := filepath.Join(t.TempDir(), "línked tree")
	git(t, dir, "worktree", "add", "-q", "--detach", linked)
	files{"modules/app/main.tf": "", "other/main.tf": ""}.write(t, linked)
	t.Setenv("GIT_DIR", git(t, linked, "rev-parse", "--absolute-git-dir"))
	expect(t, since(t, filepath.Join(linked, "envs", "prod"), "main"), ruleDropped, "error ../../modules/app/main.tf:0 terraform_data.a")
}

func TestSinceInARenamedFolder(t *testing.T) {
	t.Parallel()
	dir := commit(t, t.TempDir(), files{"prod/main.tf": resource("a") + resource("b"), "dev/main.tf": resource("a") + resource("b")})
	git(t, dir, "mv", "prod", "production")
	files{"production/main.tf": resource("a")}.write(t, dir)
	r := since(t, filepath.Join(dir, "production"), "HEAD")
	expect(t, r, ruleDropped, "error main.tf:0 terraform_data.b")
	expectText(t, r.Notes, "compared with ../prod")
}

func TestSinceSaysWhatItCouldNotCompare(t *testing.T) {
	t.Parallel()
	dir := commit(t, t.TempDir(), files{".gitignore": "vendor", "main.tf": call("app", "./vendor/app"), "vendor/app/main.tf": resource("a")})
	expectText(t, since(t, dir, "HEAD").Notes, "Changes inside vendor/app were not compared")
	expectText(t, since(t, filepath.Join(dir, "vendor", "app"), "HEAD").Notes, "Nothing was compared")
}

func TestSinceWithSHA256(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	git(t, dir, "init", "-q", "--object-format=sha256")
	commit(t, dir, files{"a/main.tf": resource("a"), "b/main.tf": resource("b")})
	expect(t, since(t, files{"a/main.tf": ""}.write(t, dir), "HEAD"), ruleDropped, "error a/main.tf:0 terraform_data.a")
}

func TestEachProblemWithGitNamesItsFix(t *testing.T) {
	plain := files{"main.tf": ""}.write(t, t.TempDir())
	t.Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(plain))
	t.Setenv("LANGUAGE", "de")
	expectText(t, sinceError(t, plain, "HEAD"), "not in a git repository")

	origin := commit(t, t.TempDir(), files{"main.tf": resource("a")})
	git(t, origin, "branch", "feature")
	commit(t, origin, files{"main.tf": resource("b")})
	git(t, origin, "checkout", "-q", "feature")
	commit(t, origin, files{"main.tf": resource("c")})
	for _, unknown := range []string{"mian", "--all", "HEAD:main.tf", "HEAD~9", strings.Repeat("a", 40), "main\nmain"} {
		expectText(t, sinceError(t, origin, unknown), `git knows no revision`)
	}
	expectText(t, sinceError(t, origin, "main...HEAD"), "is a range")

	shallow := t.TempDir()
	git(t, shallow, "clone", "-q", "--depth=1", "--no-single-branch", fileURL(origin), ".")
	expectText(t, sinceError(t, shallow, "HEAD~1"), `shallow clone, and it doesn't have the revision "HEAD~1". Run "git fetch --unshallow"`)
	expectText(t, sinceError(t, shallow, "origin/main"), `doesn't reach back to where this branch left "origin/main". Run "git fetch --unshallow"`)
	git(t, shallow, "fetch", "-q", "--unshallow")
	expect(t, since(t, shallow, "origin/main"), ruleDropped, "error main.tf:1 terraform_data.a")

	t.Setenv("PATH", t.TempDir())
	expectText(t, sinceError(t, origin, "HEAD"), "Install git")
}

func TestSinceFetchesNothingIntoAPartialClone(t *testing.T) {
	t.Parallel()
	origin := commit(t, commit(t, t.TempDir(), files{"main.tf": resource("a")}), files{"main.tf": ""})
	git(t, origin, "config", "uploadpack.allowFilter", "true")
	for _, filter := range []string{"blob:none", "tree:0"} {
		clone := t.TempDir()
		git(t, clone, "clone", "-q", "--filter="+filter, fileURL(origin), ".")
		before := snapshot(t, clone)
		expectText(t, sinceError(t, clone, "HEAD~1"), `Fetch them with "git diff`)
		if after := snapshot(t, clone); after != before {
			t.Errorf("the clone has changed from\n%s\nto\n%s", before, after)
		}
		git(t, clone, "diff", "--stat", "HEAD~1")
		expect(t, since(t, clone, "HEAD~1"), ruleDropped, "error main.tf:0 terraform_data.a")
	}
}

func TestSinceRunsNoConfiguredProgramAndWritesNothing(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the configured program is a shell script")
	}
	t.Parallel()
	dir := commit(t, t.TempDir(), files{"main.tf": resource("a"), ".gitattributes": "*.tf filter=x diff=x"})
	commit(t, dir, files{"main.tf": resource("b")})
	program := filepath.Join(dir, ".git", "program")
	if err := os.WriteFile(program, fmt.Appendf(nil, "#!/bin/sh\necho >> '%s.ran'\n", program), 0o700); err != nil {
		t.Fatal(err)
	}
	for _, key := range []string{"core.fsmonitor", "core.pager", "filter.x.clean", "filter.x.smudge", "diff.x.textconv", "diff.external"} {
		git(t, dir, "config", key, program)
	}
	before := snapshot(t, files{"main.tf": ""}.write(t, dir))
	expect(t, since(t, dir, "HEAD~1"), ruleDropped, "error main.tf:0 terraform_data.a")
	if after := snapshot(t, dir); after != before {
		t.Errorf("the repository has changed from\n%s\nto\n%s", before, after)
	}
	git(t, dir, "diff")
	if snapshot(t, dir) == before {
		t.Error("git diff ran no program either, so this test proves nothing")
	}
}

// snapshot lists every file with its size and time.
func snapshot(t *testing.T, dir string) string {
	var list strings.Builder
	err := filepath.Walk(dir, func(name string, info os.FileInfo, err error) error {
		if err == nil && !info.IsDir() {
			fmt.Fprintln(&list, name, info.Size(), info.ModTime())
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return list.String()
}

func TestSinceComparesWhatTerragruntRunsFromOutside(t *testing.T) {
	dir := commit(t, t.TempDir(), files{"live/prod/terragrunt.hcl": terragrunt("../../modules//app"), "modules/app/main.tf": resource("a")})
	files{"modules/app/main.tf": resource("b")}.write(t, dir)
	expect(t, since(t, filepath.Join(dir, "live"), "HEAD"), "dropped-resource", "error ../modules/app/main.tf:1 "+dataA)
}
