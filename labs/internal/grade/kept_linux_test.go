package grade_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"tflab/content"
	"tflab/labs/internal/facts"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/grade"
	"tflab/labs/internal/labtest"
	"tflab/labs/internal/present"
	"tflab/labs/internal/script"
	"tflab/labs/internal/session"
	"tflab/labs/internal/spec"
	"tflab/labs/outcome"
	"tflab/runner/engine"
	"tflab/runner/enginetest"
)

var (
	keptEdits = flag.Int("kept.edits", 0, "compare this many random edits of every lab, on kept providers and on new ones")
	keptSeed  = flag.Uint64("kept.seed", 1, "the seed of those edits")
)

// keeper is a session that keeps its providers running from one grade to the next, and from one lab to the next.
type keeper struct {
	*session.Session
	parent string
}

func newKeeper(t *testing.T) keeper {
	parent, err := filepath.EvalSymlinks(t.TempDir())
	labtest.Must(t, err)
	k := keeper{session.New(enginetest.Engine(t), parent), parent}
	t.Cleanup(func() {
		labtest.Must(t, k.Close())
		if left := k.providers(); len(left) > 0 {
			t.Errorf("providers left behind: %v", left)
		}
	})
	return k
}

// providers lists the ids of the providers that run in the session's folder.
func (k keeper) providers() (pids []int) {
	processes, _ := filepath.Glob("/proc/[0-9]*")
	for _, process := range processes {
		dir, _ := os.Readlink(process + "/cwd")
		program, _ := os.Readlink(process + "/exe")
		if strings.HasPrefix(dir, k.parent+"/") && strings.HasPrefix(filepath.Base(program), "terraform-provider-") {
			pid, _ := strconv.Atoi(filepath.Base(process))
			pids = append(pids, pid)
		}
	}
	return pids
}

func (k keeper) signal(t *testing.T, signal syscall.Signal) {
	pids := k.providers()
	if len(pids) == 0 {
		t.Fatal("no provider was kept")
	}
	for _, pid := range pids {
		_ = syscall.Kill(pid, signal) // one that dies takes its neighbour with it
	}
}

// gradeKept grades on the session's providers.
func (k keeper) gradeKept(ctx context.Context, r grade.Request) (*grade.Findings, error) {
	stage, err := k.Stage(r.Lab)
	if err != nil {
		return nil, err
	}
	stage.Baseline, stage.Pool = r.Baseline, &k.Pool
	r.Stage = stage
	return grade.Gather(ctx, r)
}

// shown is all that a learner can see of a grade, but for what comes in any order: the engine's raw text, and its problems.
func shown(t *testing.T, lab *spec.Lab, f *grade.Findings) string {
	v := present.Verdict(grade.Judge(lab, f))
	var problems []string
	note := func(all []outcome.Problem) {
		for _, p := range all {
			problems = append(problems, fmt.Sprintf("%+v", p))
		}
	}
	note(v.Problems)
	v.Problems = nil
	if v.Plan != nil {
		note(v.Plan.Problems)
		v.Plan.Problems, v.Plan.Output, v.Plan.JSON = nil, "", ""
	}
	text, err := json.MarshalIndent(v, "", " ")
	labtest.Must(t, err)
	slices.Sort(problems)
	return string(text) + "\n" + strings.Join(problems, "\n")
}

func gradeCold(t *testing.T, r grade.Request) string {
	t.Helper()
	f, err := grade.Gather(t.Context(), r)
	labtest.Must(t, err)
	return shown(t, r.Lab, f)
}

func (k keeper) wantVerdict(t *testing.T, r grade.Request, cold string) {
	t.Helper()
	f, err := k.gradeKept(t.Context(), r)
	labtest.Must(t, err)
	if kept := shown(t, r.Lab, f); kept != cold {
		t.Errorf("on kept providers:\n%s\n\non new ones:\n%s", kept, cold)
	}
}

// randomEdit plays a solution or a mistake up to any step, and may then lose a file of out/ or a line of code.
func randomEdit(t *testing.T, random *rand.Rand, stage script.Stage) grade.Request {
	scripts := spec.For(stage.Runner.Engine, slices.Concat(stage.Lab.Solutions, stage.Lab.Mistakes))
	part := *scripts[random.IntN(len(scripts))]
	if random.IntN(2) == 0 {
		part.Steps = part.Steps[:random.IntN(len(part.Steps)+1)]
	}
	sandbox, err := stage.Open(stage.Baseline)
	labtest.Must(t, err)
	t.Cleanup(func() { _ = sandbox.Close() })
	_, err = sandbox.Play(t.Context(), &part)
	labtest.Must(t, err)
	t.Logf("%d steps of %s", len(part.Steps), part.Name())

	r := grade.RequestFor(sandbox, nil)
	r.Files, r.OnSave = maps.Clone(r.Files), random.IntN(4) > 0
	names := r.Files.Filter(func(name string) bool { return filetree.IsCode(name) || filetree.Under(name, "out") }).Paths()
	name := names[random.IntN(len(names))]
	switch lines := strings.Split(string(r.Files[name].Data), "\n"); {
	case random.IntN(2) == 0:
	case filetree.IsCode(name):
		line := random.IntN(len(lines))
		r.Files[name] = filetree.Text(strings.Join(slices.Delete(lines, line, line+1), "\n"))
		t.Logf("without line %d of %s", line+1, name)
	default:
		delete(r.Files, name)
		t.Logf("without %s", name)
	}
	return r
}

func TestKeptProvidersGiveTheSameVerdicts(t *testing.T) {
	t.Parallel()
	// These have probes on other disks, a module registry, and a root in a subfolder.
	labs, edits := []string{"removed-hand-over", "modules-pin-version", "modules-standard-layout"}, 3
	if *keptEdits > 0 {
		course, err := spec.Load(content.Course())
		labtest.Must(t, err)
		labs, edits = nil, *keptEdits
		for _, lab := range course.Labs() {
			labs = append(labs, lab.ID)
		}
	}
	k := newKeeper(t)
	for i, id := range labs {
		t.Run(id, func(t *testing.T) {
			if err := labtest.Lab(t, content.Course(), id).Supports(k.Engine); err != nil && *keptEdits > 0 {
				t.Skip(err)
			}
			stage, random := labtest.SetUp(t, content.Course(), id), rand.New(rand.NewPCG(*keptSeed, uint64(i)))
			for range edits {
				r := randomEdit(t, random, stage)
				k.wantVerdict(t, r, gradeCold(t, r))
			}
		})
	}
	if len(k.providers()) == 0 {
		t.Error("no provider was kept")
	}
}

func handOver(t *testing.T) grade.Request {
	stage := labtest.SetUp(t, content.Course(), "removed-hand-over")
	return grade.Request{Stage: stage, Files: stage.Baseline, OnSave: true}
}

// An engine checks none of these things for a provider that is already running.
func TestKeptProvidersHideNoMistake(t *testing.T) {
	t.Parallel()
	k, start := newKeeper(t), handOver(t)
	replace := func(name, old, with string) filetree.Tree {
		if !bytes.Contains(start.Files[name].Data, []byte(old)) {
			t.Fatalf("%s has no %q", name, old)
		}
		return filetree.Tree{name: filetree.Text(strings.ReplaceAll(string(start.Files[name].Data), old, with))}
	}
	add := func(code string) filetree.Tree { return filetree.Tree{"more.tf": filetree.Text(code)} }
	const tooNew = "terraform {\n  required_providers {\n    local = { source = \"hashicorp/local\", version = \">= 99.0\" }\n  }\n}\n"
	child := add(`module "child" { source = "./child" }`)
	child["child/main.tf"] = filetree.Text(tooNew)
	child[".terraform/modules/modules.json"] = filetree.Text(`{"Modules":[{"Key":"","Dir":"."},{"Key":"child","Source":"./child","Dir":"child"}]}`)
	otherHost := engine.OpenTofu.RegistryHost()
	if k.Engine.Name == engine.OpenTofu {
		otherHost = engine.Terraform.RegistryHost()
	}
	for _, c := range []struct {
		name  string
		files filetree.Tree
		plans bool
	}{
		{"state from the other engine", replace(engine.StateFile, k.Engine.Name.RegistryHost(), otherHost), true},
		{"a version that is too new", replace("versions.tf", `"~> 2.5"`, `"~> 99.0"`), false},
		{"a version that is too old", replace("versions.tf", `"~> 2.5"`, `"~> 1"`), false},
		{"a version in a provider block", add(`provider "local" { version = "1.0.0" }`), false},
		{"a version in an override file", filetree.Tree{"override.tf": filetree.Text(tooNew)}, false},
		{"a version in a child module", child, false},
		{"a module that is not installed", add(`module "child" { source = "./child" }`), false},
		{"a provider that is not installed", add(`resource "null_resource" "other" {}`), false},
		{"state from a provider that is not installed", replace(engine.StateFile, "hashicorp/random", "hashicorp/null"), false},
	} {
		t.Run(c.name, func(t *testing.T) {
			r := start
			r.Files = maps.Clone(start.Files)
			maps.Copy(r.Files, c.files)
			f, err := grade.Gather(t.Context(), r)
			labtest.Must(t, err)
			if plans := grade.Judge(r.Lab, f).Plans == outcome.Pass; plans != c.plans {
				t.Errorf("whether it plans is %v on new providers", plans)
			}
			k.wantVerdict(t, r, shown(t, r.Lab, f))
		})
	}
	t.Run("no init", func(t *testing.T) {
		r := start
		r.Uninitialised = facts.Roots{facts.DefaultRoot}
		k.wantVerdict(t, r, gradeCold(t, r))
	})
}

func TestKeptProvidersSurviveAccidents(t *testing.T) {
	t.Parallel()
	k, r := newKeeper(t), handOver(t)
	cold := gradeCold(t, r)
	removeEach := func(t *testing.T, pattern string, then func(path string) error) {
		paths, _ := filepath.Glob(pattern)
		if len(paths) == 0 {
			t.Fatalf("nothing matches %s", pattern)
		}
		for _, path := range paths {
			labtest.Must(t, errors.Join(os.RemoveAll(path), then(path)))
		}
	}
	nothing := func(string) error { return nil }
	// whileFrozen starts a grade that can't end, since its providers don't answer.
	whileFrozen := func(t *testing.T, do func(cancel func())) (*grade.Findings, error) {
		k.signal(t, syscall.SIGSTOP)
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		done := make(chan struct{})
		time.AfterFunc(500*time.Millisecond, func() { do(cancel); close(done) })
		defer func() { <-done }()
		return k.gradeKept(ctx, r)
	}
	for _, c := range []struct {
		name     string
		accident func(t *testing.T)
	}{
		{"killed between grades", func(t *testing.T) { k.signal(t, syscall.SIGKILL) }},
		{"killed in a grade", func(t *testing.T) {
			frozen := k.providers()
			f, err := whileFrozen(t, func(func()) {
				for _, pid := range frozen {
					_ = syscall.Kill(pid, syscall.SIGKILL)
				}
			})
			if labtest.Must(t, err); shown(t, r.Lab, f) != cold {
				t.Errorf("got:\n%s", shown(t, r.Lab, f))
			}
		}},
		{"a cancelled grade", func(t *testing.T) {
			if _, err := whileFrozen(t, func(cancel func()) { cancel() }); !errors.Is(err, context.Canceled) {
				t.Errorf("got %v", err)
			}
			for _, pid := range k.providers() {
				_ = syscall.Kill(pid, syscall.SIGCONT) // those that the grade had not reached
			}
		}},
		{"a deleted scratch folder", func(t *testing.T) { removeEach(t, k.parent+"/run-*", nothing) }},
		{"new folders of the same names", func(t *testing.T) {
			removeEach(t, k.parent+"/run-*/[0-9]*", func(path string) error { return os.Mkdir(path, 0o700) })
		}},
		{"deleted sockets", func(t *testing.T) {
			stage, err := k.Stage(r.Lab)
			labtest.Must(t, err)
			removeEach(t, stage.Runner.TempDir()+"/plugin*", nothing)
		}},
	} {
		t.Run(c.name, func(t *testing.T) {
			// A grade that meets a dead provider keeps none, so the last accident may have left none running.
			k.wantVerdict(t, r, cold)
			c.accident(t)
			k.wantVerdict(t, r, cold)
		})
	}
}
