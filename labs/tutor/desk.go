package tutor

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"tflab/labs/course"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/script"
	"tflab/labs/internal/session"
	"tflab/labs/internal/spec"
	"tflab/labs/internal/workspace"
	"tflab/labs/progress"
)

// desk is one lab's open workspace.
type desk struct {
	*workspace.Workspace
	t       *Tutor
	session *session.Session
	entry   *course.Lab
	origin  workspace.Origin
	// files and digest are the lab's, in this release.
	files  filetree.Tree
	digest string
}

func (t *Tutor) workspace(id string) *workspace.Workspace { return workspace.At(t.dir, id, t.notify) }

// open makes a lab's workspace if it has none.
func (t *Tutor) open(ctx context.Context, id string) (*desk, error) {
	d := &desk{t: t}
	var err error
	if d.entry, d.files, d.digest, err = t.latest(id); err != nil {
		return nil, err
	}
	if d.session, err = t.ready(ctx); err != nil {
		return nil, err
	}
	d.Workspace = t.workspace(id)
	existed := d.Exists()
	if d.origin, err = d.Open(ctx, func() (workspace.Start, error) { return d.newStart(ctx) }); err != nil {
		return nil, err
	}
	if d.origin.LabDigest != d.digest {
		t.notifyOnce(outdated(id))
	}
	if !existed {
		if err = d.Link(d.session.Engine); err == nil {
			err = t.touch(id, func(*progress.Lab) {})
		}
	}
	return d, err
}

func outdated(id string) string {
	return fmt.Sprintf("%s has changed since you began it. You are still on the version you began; `tflab reset --latest %s` moves on, and undo comes back", id, id)
}

func (d *desk) latestLab() (*spec.Lab, error) {
	return d.t.parse(d.entry, d.digest, func() (filetree.Tree, error) { return d.files, nil })
}

func (d *desk) newStart(ctx context.Context) (workspace.Start, error) {
	lab, err := d.latestLab()
	if err != nil {
		return workspace.Start{}, err
	}
	stage, err := d.session.Stage(lab)
	if err != nil {
		return workspace.Start{}, err
	}
	baseline, err := stage.SetUp(ctx)
	return workspace.Start{Baseline: baseline, Lab: d.files, LabDigest: d.digest}, err
}

// lab is the version that the workspace began on.
func (d *desk) lab() (*spec.Lab, error) {
	if d.origin.LabDigest == d.digest {
		return d.latestLab()
	}
	return d.t.parse(d.entry, d.origin.LabDigest, func() (filetree.Tree, error) { return d.Lab(d.origin) })
}

func (d *desk) stage() (script.Stage, error) {
	lab, err := d.lab()
	if err != nil {
		return script.Stage{}, err
	}
	stage, err := d.session.Stage(lab)
	if err == nil {
		stage.Baseline, err = d.Baseline(d.origin)
	}
	return stage, err
}

func (t *Tutor) openStage(ctx context.Context, id string) (*desk, script.Stage, error) {
	d, err := t.open(ctx, id)
	if err != nil {
		return nil, script.Stage{}, err
	}
	stage, err := d.stage()
	return d, stage, err
}

// Start makes the lab's workspace if it has none, makes it the current lab, and returns its folder.
func (t *Tutor) Start(ctx context.Context, id string) (string, error) {
	d, err := t.open(ctx, id)
	if err != nil {
		return "", err
	}
	lab, err := d.lab()
	if err == nil {
		err = lab.Supports(d.session.Engine)
	}
	if err == nil {
		err = d.Link(d.session.Engine)
	}
	if err == nil {
		err = t.touch(id, func(l *progress.Lab) { l.OnTask = true })
	}
	return d.Dir, err
}

// Default names the lab that a command without an id means: the one whose workspace
// holds dir, else the current one, else the first.
func (t *Tutor) Default(dir string) (string, error) {
	if real, err := filepath.EvalSymlinks(dir); err == nil {
		dir = real
	}
	for ; filepath.Dir(dir) != dir; dir = filepath.Dir(dir) {
		name := filepath.Base(filepath.Dir(filepath.Dir(dir)))
		if !sameFile(filepath.Dir(dir), filepath.Dir(workspace.At(t.opts.Home.Course(name), "any", nil).Dir)) {
			continue
		}
		id, _, _ := strings.Cut(filepath.Base(dir), workspace.KeptMark)
		if sameFile(t.opts.Home.Course(name), t.dir) {
			return id, nil
		} else if other, outside := strings.CutPrefix(name, outsideMark); outside {
			return "", fmt.Errorf("this is the workspace of %s, in the course %q: pass --course with that course's folder", id, other)
		}
		return "", fmt.Errorf("this is the workspace of %s, in the built-in course: leave out --course, or name a lab", id)
	}
	record, err := t.Progress()
	if err != nil {
		return "", err
	}
	if _, err := t.course.Lab(record.Current); err == nil {
		return record.Current, nil
	}
	return t.course.Labs()[0].ID, nil
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}
