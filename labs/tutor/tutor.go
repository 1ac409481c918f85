// Package tutor is the set of operations that the TUI, the plain commands and the class all call.
package tutor

import (
	"context"
	"io/fs"
	"sync"
	"time"

	"tflab/labs/course"
	"tflab/labs/home"
	"tflab/labs/internal/coursepack"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/lookup"
	"tflab/labs/internal/once"
	"tflab/labs/internal/session"
	"tflab/labs/internal/spec"
	"tflab/runner/install"
)

// Options say which course to teach, and where.
type Options struct {
	Home   home.Dir
	Course fs.FS
	// Outside marks a course that is not the built-in one. It has its own progress, whatever its id.
	Outside bool
	// WithAdded puts the courses that were added to the home after this one's tracks.
	WithAdded bool
	// Engine and Source are as in install.Options.
	Engine, Source string
	// Installing, if set, follows a set-up that an operation has to do first.
	Installing func(step string, fraction float64)
	// KeepProviders leaves providers running from one grade to the next, until Close. It makes grades
	// quicker in a tflab that runs for long, and changes no verdict. It has no effect on Windows.
	KeepProviders bool
}

// Tutor teaches one course from one home. It is safe for concurrent use.
type Tutor struct {
	opts   Options
	course *spec.Course
	dir    string
	added  []addedCourse
	// deadline is set only by tests, and takes the place of the usual time limit.
	deadline time.Duration
	// clock is set only by tests.
	clock     func() time.Time
	templates func() ([]*spec.Template, error)

	setUp   sync.Mutex
	mu      sync.Mutex
	session *session.Session
	notices []string

	labs         sync.Map // of a lab's id and digest to *spec.Lab
	scenes       sync.Map // of *spec.Lab to *script.Scenes
	toldOutdated sync.Map // of a lab's id
	setAside     sync.Map // of a lab's id to whether its last move set files aside
	chosen       sync.Map // of a drill's id to spec.Drill

	baselines  once.Map[*spec.Lab, filetree.Tree]
	library    func() (*lookup.Library, error)
	drillFiles once.Map[string, filetree.Tree]
}

// Open reads the course's outline. It runs no engine and writes nothing. A faulty course gives course.Faults.
func Open(opts Options) (*Tutor, error) {
	c, err := spec.Load(opts.Course)
	if err != nil {
		return nil, err
	}
	name := c.ID
	if opts.Outside {
		name = coursepack.OutsideMark + name
	}
	t := &Tutor{
		opts: opts, course: c, dir: opts.Home.Course(name), templates: sync.OnceValues(c.Templates),
		library: sync.OnceValues(func() (*lookup.Library, error) { return lookup.New(c) }),
	}
	if opts.WithAdded {
		t.addCourses()
	}
	return t, nil
}

// Close stops the providers and the module registries, and removes the scratch workspaces. No operation may be running.
func (t *Tutor) Close() error {
	if s := t.current(); s != nil {
		return s.Close()
	}
	return nil
}

// Course is the outline.
func (t *Tutor) Course() *course.Course { return t.course.Course }

// SetUp finds the engine, or installs it. Other operations do that themselves when they need to.
func (t *Tutor) SetUp(ctx context.Context, installing func(step string, fraction float64)) error {
	t.setUp.Lock()
	defer t.setUp.Unlock()
	if t.current() != nil {
		return nil
	}
	opts := install.Options{Dir: t.opts.Home.Tools(), Engine: t.opts.Engine, Source: t.opts.Source}
	if installing != nil {
		opts.Progress = func(p install.Progress) { installing(p.Step, p.Fraction) }
	}
	if what := install.Interruption(opts); what != "" {
		t.notify(what)
	}
	e, err := install.Ensure(ctx, opts)
	if err != nil {
		return err
	}
	if what := install.UnverifiedOnce(opts, e, string(t.opts.Home)); what != "" {
		t.notify(what)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.session = session.New(e, t.opts.Home.Scratch())
	return nil
}

func (t *Tutor) current() *session.Session {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.session
}

func (t *Tutor) ready(ctx context.Context) (*session.Session, error) {
	err := t.SetUp(ctx, t.opts.Installing)
	return t.current(), err
}

// Engine gives the engine's command and its full name, such as "tofu" and "OpenTofu 1.11.5". Both are empty before set-up.
func (t *Tutor) Engine() (command, title string) {
	if s := t.current(); s != nil {
		return string(s.Engine.Name), s.Engine.String()
	}
	return "", ""
}

// Notices returns what the learner should be told, such as that something was interrupted. Each is returned once.
func (t *Tutor) Notices() []string {
	t.mu.Lock()
	defer t.mu.Unlock()
	notices := t.notices
	t.notices = nil
	return notices
}

func (t *Tutor) notify(text string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.notices = append(t.notices, text+".")
}
