package tutor

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"tflab/labs/course"
	"tflab/labs/internal/coursepack"
	"tflab/labs/internal/script"
	"tflab/labs/internal/session"
	"tflab/labs/internal/workspace"
	"tflab/labs/progress"
)

// openLab is a lab whose workspace exists, with an engine to run in it.
type openLab struct {
	*workspace.Workspace
	*labVersions
	session *session.Session
}

func (t *Tutor) workspace(id string) *workspace.Workspace {
	return workspace.At(t.courseDir(id), id, t.notify)
}

// open makes a lab's workspace if it has none.
func (t *Tutor) open(ctx context.Context, id string) (lab *openLab, err error) {
	lab = &openLab{Workspace: t.workspace(id)}
	if lab.labVersions, err = t.versions(id); err != nil {
		return nil, err
	}
	if lab.session, err = t.ready(ctx); err != nil {
		return nil, err
	}
	existed := lab.Exists()
	if lab.origin, err = lab.Open(ctx, func() (workspace.Start, error) { return lab.newStart(ctx) }); err != nil {
		return nil, err
	}
	if lab.outdated() {
		t.tellOutdated(id)
	}
	if !existed {
		err = cmp.Or(lab.Link(lab.session.Engine), t.touch(id, func(*progress.Lab) {}))
	} else if lab.entry.Sandbox {
		err = t.enterSandbox()
	}
	return lab, err
}

func (l *openLab) newStart(ctx context.Context) (workspace.Start, error) {
	latest, err := l.latest()
	if err != nil {
		return workspace.Start{}, err
	}
	stage, err := l.t.scratchStage(ctx, latest) // the lesson has often set it up already
	return workspace.Start{Baseline: stage.Baseline, Lab: l.files, LabDigest: l.digest}, err
}

func (l *openLab) stage() (script.Stage, error) {
	graded, _, err := l.graded()
	if err != nil {
		return script.Stage{}, err
	}
	stage, err := l.session.Stage(graded)
	if err == nil {
		stage.Baseline, err = l.Baseline(l.origin)
	}
	return stage, err
}

func (t *Tutor) openStage(ctx context.Context, id string) (*openLab, script.Stage, error) {
	lab, err := t.open(ctx, id)
	if err != nil {
		return nil, script.Stage{}, err
	}
	stage, err := lab.stage()
	return lab, stage, err
}

// Start makes the lab's workspace if it has none, makes it the current lab, and returns its folder.
func (t *Tutor) Start(ctx context.Context, id string) (string, error) {
	open, err := t.open(ctx, id)
	if err != nil {
		return "", err
	}
	graded, _, err := open.graded()
	if err == nil {
		err = graded.Supports(open.session.Engine)
	}
	if err == nil {
		err = open.Link(open.session.Engine)
	}
	if err == nil {
		err = t.touch(id, func(l *progress.Lab) { l.OnTask = true })
	}
	return open.Dir, err
}

// Default names the lab that a command without an id means: the one whose workspace
// holds dir, else the one that was touched last, else the first. It may be the sandbox.
func (t *Tutor) Default(dir string) (string, error) {
	if name, id, found := t.workspaceAround(dir); found {
		if sameFile(t.opts.Home.Course(name), t.courseDir(id)) {
			return id, nil
		} else if other, outside := strings.CutPrefix(name, coursepack.OutsideMark); outside {
			return "", fmt.Errorf("this is the workspace of %s, in the course %q: pass --course with that course's folder, or add the course with `tflab course add`", id, other)
		}
		return "", fmt.Errorf("this is the workspace of %s, in the built-in course: omit --course, or name a lab", id)
	}
	record, err := t.Progress()
	if err != nil {
		return "", err
	}
	if record.InSandbox && t.IsSandbox(course.SandboxID) {
		return course.SandboxID, nil
	}
	if _, kept := record.Drills[record.InDrill]; kept {
		return record.InDrill, nil
	}
	if _, err := t.course.Lab(record.Current); err == nil {
		return record.Current, nil
	}
	return t.course.Labs()[0].ID, nil
}

// workspaceAround finds the workspace that holds dir, and its course's folder name.
// It compares folders, not paths, since any part of a workspace's path may be a link.
func (t *Tutor) workspaceAround(dir string) (course, id string, found bool) {
	if real, err := filepath.EvalSymlinks(dir); err == nil {
		dir = real
	}
	workspaces, _ := fs.Glob(os.DirFS(string(t.opts.Home)), "courses/*/workspaces/*")
	for ; filepath.Dir(dir) != dir; dir = filepath.Dir(dir) {
		for _, name := range workspaces {
			if sameFile(dir, filepath.Join(string(t.opts.Home), name)) {
				parts := strings.Split(name, "/")
				id, _, _ = strings.Cut(parts[3], workspace.KeptMark)
				return parts[1], id, true
			}
		}
	}
	return "", "", false
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}
