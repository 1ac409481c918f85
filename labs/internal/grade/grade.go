// Package grade gathers the evidence on a workspace, and judges it.
package grade

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	"github.com/hashicorp/hcl/v2"
	"golang.org/x/sync/errgroup"

	"tflab/internal/problem"
	"tflab/labs/internal/evidence"
	"tflab/labs/internal/facts"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/inspect"
	"tflab/labs/internal/journal"
	"tflab/labs/internal/modtree"
	"tflab/labs/internal/script"
	"tflab/labs/internal/spec"
	"tflab/runner/engine"
)

// Request is one workspace to grade.
type Request struct {
	script.Stage
	Files filetree.Tree
	// Dir is where the files really are. Nothing there is changed.
	Dir string
	// Uninitialised are the roots whose providers have been deleted.
	Uninitialised facts.Roots
	Answers       map[string]bool
	Journal       journal.Journal
	// OnSave leaves out the probes that apply.
	OnSave bool
	// Only limits the grade to one check. Empty means all.
	Only string
	// Partial, if set, gets each verdict on the way, one at a time.
	Partial func(*Verdict)
}

// RequestFor grades a sandbox as if it were a learner's workspace.
func RequestFor(s *script.Sandbox, answers map[string]bool) Request {
	return Request{Stage: s.Stage, Files: s.Files(), Dir: s.Dir, Journal: s.Journal, Answers: answers}
}

// Findings is all that Judge needs.
type Findings struct {
	evidence.Evidence
	// Workspace is the files as they are. The evidence may hold their settled form.
	Workspace filetree.Tree
	// Problems kept the engine from running. NoState is set if they concern the state itself.
	Problems []facts.Problem
	NoState  bool
	Unread   []facts.UnreadFile
	// Refused holds the probes that would not run, and Deferred those that are left for later.
	Refused  map[string]*script.Refusal
	Deferred map[string]bool
}

// Gather inspects the files, then runs each root's plan and the probes side by side, each in a copy.
func Gather(ctx context.Context, r Request) (*Findings, error) {
	f, err := r.Inspect()
	if err != nil || len(f.Problems) > 0 {
		return f, err
	}
	if r.Pool != nil && !SelfContained(r.Files) {
		r.Pool = nil // such code can start a command that outlives its sandbox
	}
	var mu sync.Mutex
	record := func(change func()) {
		mu.Lock()
		defer mu.Unlock()
		change()
		if r.Partial != nil {
			r.Partial(Judge(r.Lab, f))
		}
	}
	probes := r.probes(f)
	record(func() {})

	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(2, runtime.GOMAXPROCS(0)+1))
	settled := r.Files
	var planned sync.WaitGroup
	for _, root := range r.Lab.Roots {
		planned.Add(1)
		group.Go(func() error {
			defer planned.Done()
			plan, state, err := r.plan(ctx, root, script.Values)
			if err != nil {
				return err
			}
			record(func() {
				settled = withState(settled, root, state)
				f.addPlan(r.Lab, root, plan, state)
			})
			return nil
		})
	}
	for _, probe := range probes {
		group.Go(func() error {
			_, result, err := r.Probe(ctx, probe, r.Files, script.Actions)
			// The state is nearly always settled already, so a probe starts without waiting to know.
			if err == nil && probe.From == spec.FromWorkspace {
				planned.Wait()
				if !plansAlike(r.Lab.Roots, r.Files, settled) {
					_, result, err = r.Probe(ctx, probe, settled, script.Actions)
				}
			}
			if refusal, ok := errors.AsType[*script.Refusal](err); ok {
				record(func() { f.Refused[probe.ID] = refusal })
				return nil
			}
			if err == nil {
				record(func() { f.Probes[probe.ID] = result })
			}
			return err
		})
	}
	return f, group.Wait()
}

// Inspect is the part of Gather that runs no engine.
func (r Request) Inspect() (*Findings, error) {
	if err := r.Files.BadLink(); err != nil {
		return nil, err
	}
	e := r.Runner.Engine
	f := &Findings{
		Evidence: *evidence.Of(e, r.Lab.Roots, r.Files, r.Baseline), Workspace: r.Files,
		Refused: map[string]*script.Refusal{}, Deferred: map[string]bool{},
	}
	f.Answers, f.Locals, f.Probes = r.Lab.Credit(r.Answers), r.Lab.Locals, map[string]evidence.Probe{}
	if r.Lab.Grading > spec.FirstGrading {
		f.Journal = r.Journal
	}
	var tooLarge error
	for i, name := range r.Lab.Roots {
		root := &f.Roots[i]
		root.Modules = root.Now.Modules()
		inState := inspect.State(root.Now.Files, root.Baseline.Files)
		problems := slices.Concat(inspect.Code(e, r.Files, root.Modules), inState)
		if slices.Contains(r.Uninitialised, name) {
			problems = append(problems, facts.ProblemAt(hcl.Range{}, problem.NotInitialised, ""))
		}
		f.Problems, f.NoState = append(f.Problems, name.Claim(problems)...), f.NoState || len(inState) > 0
		tooLarge = cmp.Or(tooLarge, inspect.Size(r.Files, root.Modules))
	}
	f.Unread = inspect.Unread(e, r.Files, r.Baseline, f.allModules())
	return f, tooLarge
}

// allModules joins the trees of all the roots.
func (f *Findings) allModules() (all modtree.Tree) {
	for _, root := range f.Roots {
		all = append(all, root.Modules...)
	}
	return all
}

// Plans has each root's plan, and is nil until they are all known.
func (f *Findings) Plans() (plans []*facts.Run) {
	for _, root := range f.Roots {
		if root.Plan == nil {
			return nil
		}
		plans = append(plans, root.Plan)
	}
	return plans
}

// probes picks those to run, the longest first, and notes the ones that must wait.
func (r Request) probes(f *Findings) []*spec.Script {
	var run []*spec.Script
	for _, probe := range r.Lab.Probes {
		wanted := r.Only == "" || slices.ContainsFunc(r.Lab.Checks, func(c *spec.Check) bool { return c.ID == r.Only && slices.Contains(c.Probes, probe.ID) })
		if !wanted || r.OnSave && probe.Applies() {
			f.Deferred[probe.ID] = true
		} else if probe.Applies() && r.provisionsWorkspace() {
			f.Refused[probe.ID] = &script.Refusal{Why: script.ProvisionsWorkspace}
		} else {
			run = append(run, probe)
		}
	}
	slices.SortStableFunc(run, func(a, b *spec.Script) int { return len(b.Steps) - len(a.Steps) })
	return run
}

// Plan plans one root of the files as they are.
func (r Request) Plan(ctx context.Context, root facts.Root, detail script.Detail) (*facts.Run, error) {
	plan, _, err := r.plan(ctx, root, detail)
	return plan, err
}

// WhatIf plays one probe or a showcase in full, on the same state as Gather does.
func (r Request) WhatIf(ctx context.Context, probe *spec.Script) ([]script.Played, error) {
	if probe.Applies() && r.provisionsWorkspace() {
		return nil, &script.Refusal{Why: script.ProvisionsWorkspace}
	}
	settled := r.Files
	for _, root := range r.Lab.Roots {
		_, state, err := r.plan(ctx, root, script.Actions)
		if err != nil {
			return nil, err
		}
		settled = withState(settled, root, state)
	}
	played, _, err := r.Probe(ctx, probe, settled, script.Text)
	return played, err
}

// plan also gives the settled state, if the plan has no changes.
func (r Request) plan(ctx context.Context, root facts.Root, detail script.Detail) (plan *facts.Run, settled []byte, err error) {
	if r.Dir != "" && PlansInPlace(r.Files) {
		// A copy would plan other paths. Without the lock and a saved plan, a plan writes nothing.
		args := []string{"plan", "-json", "-input=false", "-lock=false"}
		result, err := r.Runner.Capture(ctx, engine.Command{Dir: filepath.Join(r.Dir, root.Name()), Args: args, Scratch: true})
		now := facts.At(root, r.Files)
		return &facts.Run{Result: result, Before: now, After: now}, nil, err
	}
	s, err := r.Open(r.Files)
	if err != nil {
		return nil, nil, err
	}
	defer s.Close()
	s.Detail = detail
	if plan, err = s.Run(ctx, root, "plan"); err != nil {
		return nil, nil, err
	}
	if plan.OK() && len(plan.Changes) == 0 {
		return plan, settledState(filepath.Join(s.Dir, root.Name())), nil
	}
	if plan.FailedAs(problem.Kind.NeedsInit) {
		// "Run init" is no help if init would fail: that failure is the thing to mend.
		if get, err := s.Run(ctx, root, "get"); err != nil || len(get.Errors()) > 0 {
			return get, nil, err
		}
	}
	return plan, nil, nil
}
