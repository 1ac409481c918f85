// Package script plays a lab's scripts in throwaway workspaces.
package script

import (
	"context"
	"errors"
	"os"
	"path"
	"path/filepath"

	"tflab/labs/internal/evidence"
	"tflab/labs/internal/facts"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/journal"
	"tflab/labs/internal/spec"
	"tflab/labs/internal/store"
	"tflab/runner/engine"
)

// Stage is what a lab's scripts need to run.
type Stage struct {
	Runner *engine.Runner
	// Scratch is the folder in which sandboxes are made.
	Scratch string
	Lab     *spec.Lab
	// Baseline is nil during set-up.
	Baseline filetree.Tree
	// Pool, if set, lets plans use providers that are kept running. Its folders are used again,
	// so the code must not be able to start a command that could write there later.
	Pool *Pool

	unchecked bool
}

// Unchecked gives a stage that doesn't hold commands to what their steps expect. A lesson
// shows what the learner's engine really does, even a newer one that has changed its ways.
func (st Stage) Unchecked() Stage {
	st.unchecked = true
	return st
}

// Detail is how much of each plan is read. Each level costs another engine run.
type Detail int

// The levels of detail.
const (
	Actions Detail = iota
	Values
	Text
)

// Sandbox is one throwaway workspace.
type Sandbox struct {
	Stage
	Dir    string
	Detail Detail
	// Learner is set when the code is the learner's: applies are guarded, and failures are evidence.
	Learner filetree.Tree
	// Answers maps each question that a step answered to its choice.
	Answers map[string]string
	// Journal records the commands that changed state, as a workspace's does.
	Journal journal.Journal

	files  filetree.Tree
	result evidence.Probe
	// pooled is set while Dir is borrowed from the pool.
	pooled *pooledFolder
}

// Open makes a sandbox that holds the files.
func (st Stage) Open(files filetree.Tree) (*Sandbox, error) {
	s := &Sandbox{Stage: st, Answers: map[string]string{}, result: evidence.Probe{Steps: map[string]*facts.Run{}}}
	var err error
	if s.pooled = st.Pool.borrow(st.Scratch); s.pooled != nil {
		s.Dir = s.pooled.dir
	} else if s.Dir, err = os.MkdirTemp(st.Scratch, ""); err != nil {
		return nil, store.Explain(err)
	}
	if err := s.Put(files); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// Close removes the sandbox.
func (s *Sandbox) Close() error {
	if folder := s.pooled; folder != nil {
		s.pooled, s.Dir = nil, "" // the folder may be another sandbox's from now on
		return s.Pool.giveBack(folder)
	}
	return os.RemoveAll(s.Dir)
}

// Files is what the sandbox holds.
func (s *Sandbox) Files() filetree.Tree { return s.files }

// Result is what its commands have given.
func (s *Sandbox) Result() evidence.Probe { return s.result }

// Reload takes in changes that were made from outside.
func (s *Sandbox) Reload() error {
	files, err := filetree.Read(s.Dir)
	if err == nil {
		s.files = files
	}
	return err
}

// Put makes the sandbox hold these files and no others, with every provider ready.
func (s *Sandbox) Put(files filetree.Tree) error {
	if err := s.write(files.Filter(func(name string) bool { return path.Base(name) != engine.LockFile })); err != nil {
		return err
	}
	return s.Link()
}

// Link readies the providers in each of the lab's roots. A scene that has folders of its own gets no empty ones.
func (s *Sandbox) Link() error {
	for _, root := range s.Lab.Roots {
		if root != facts.DefaultRoot && len(s.files.Sub(string(root))) == 0 {
			continue
		}
		if err := s.link(string(root)); err != nil {
			return err
		}
	}
	return nil
}

func (s *Sandbox) write(files filetree.Tree) error {
	err := filetree.Sync(s.Dir, s.files, files, filetree.Quick)
	s.files = files
	return err
}

func (s *Sandbox) link(dir string) error {
	state, lock := s.files[path.Join(dir, engine.StateFile)].Data, path.Join(dir, engine.LockFile)
	if _, locked := s.files[lock]; !locked {
		fresh := filetree.Tree{lock: filetree.Text(string(s.Runner.Lock(state, false)))}
		if err := s.write(s.files.Take(fresh, func(name string) bool { return name == lock })); err != nil {
			return err
		}
	}
	return store.Explain(s.Runner.Link(filepath.Join(s.Dir, dir), state))
}

// Evidence is what the next step's expressions can read.
func (s *Sandbox) Evidence() *evidence.Evidence {
	e := evidence.Of(s.Runner.Engine, s.Lab.Roots, s.files, s.Baseline)
	e.Script, e.Locals = s.result, s.Lab.Locals
	return e
}

// Start gives the files that a script of the lab's own begins with.
func (st Stage) Start(script *spec.Script) filetree.Tree {
	if script.From == spec.FromEmpty {
		return filetree.Tree{}
	}
	return st.Baseline
}

// SetUp plays the lab's set-up, and returns the baseline.
func (st Stage) SetUp(ctx context.Context) (filetree.Tree, error) {
	s, err := st.Open(nil)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	if _, err := s.Play(ctx, st.Lab.Setup); err != nil {
		return nil, err
	}
	files := s.files.Filter(func(name string) bool { return !filetree.IsState(name) || path.Ext(name) != ".backup" })
	delete(files, engine.LockFile) // facts.RootsOf goes by where the lock files are
	for _, root := range st.Lab.Roots {
		files[root.Path(engine.LockFile)] = filetree.Text(string(st.Runner.Lock(nil, true)))
	}
	return files, nil
}
