package tutor

import (
	"fmt"

	"tflab/internal/suggest"
	"tflab/labs/course"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/spec"
	"tflab/labs/internal/workspace"
)

// labVersions is a lab as this release has it, and as it was when a workspace began.
type labVersions struct {
	t     *Tutor
	entry *course.Lab
	// files and digest are this release's.
	files  filetree.Tree
	digest string
	// origin is zero while the lab has no workspace.
	origin workspace.Origin
}

// versions reads this release's files. It parses nothing yet, since a kept verdict needs no lab.
func (t *Tutor) versions(id string) (*labVersions, error) {
	if t.isDrill(id) {
		return t.drillVersion(id)
	}
	entry, err := t.course.Workspace(id)
	if err != nil {
		return nil, err
	}
	files, err := t.course.Files(entry)
	return &labVersions{t: t, entry: entry, files: files, digest: labDigest(files), origin: t.workspace(id).Origin()}, err
}

// labDigest leaves out the files that hold only text to read.
func labDigest(files filetree.Tree) string {
	return files.Filter(func(name string) bool { return name != "lesson.md" && name != spec.CloudFile }).Digest()[:16]
}

// latest is the lab in this release.
func (v *labVersions) latest() (*spec.Lab, error) {
	return v.parse(v.digest, func() (filetree.Tree, error) { return v.files, nil })
}

// begun is the lab as it was when the workspace began. There must be a workspace.
func (v *labVersions) begun() (*spec.Lab, error) {
	return v.parse(v.origin.LabDigest, func() (filetree.Tree, error) { return v.t.workspace(v.entry.ID).Lab(v.origin) })
}

// graded is the version whose checks the workspace must meet: the latest, unless that has other rules.
func (v *labVersions) graded() (lab *spec.Lab, outdated bool, err error) {
	latest, err := v.latest()
	if v.unchanged() {
		return latest, false, err
	}
	begun, begunErr := v.begun()
	if v.entry.Sandbox {
		return begun, false, begunErr // it differs when it began from a lab's starter
	}
	if err == nil && begunErr == nil && latest.GradesLike(begun) {
		return latest, false, nil
	}
	return begun, true, begunErr
}

func (v *labVersions) unchanged() bool { return v.origin.ID == "" || v.origin.LabDigest == v.digest }

func (v *labVersions) outdated() bool {
	if v.unchanged() {
		return false
	}
	_, outdated, _ := v.graded()
	return outdated
}

// taught is the version whose lesson the learner reads. The latest lesson serves for as long as it has the same starter,
// and no question of it is graded.
func (v *labVersions) taught() (*spec.Lab, error) {
	graded, outdated, err := v.graded()
	if err != nil || !outdated {
		return graded, err
	}
	if latest, err := v.latest(); err == nil && latest.StartsLike(graded) && len(latest.TaskQuestions())+len(graded.TaskQuestions()) == 0 {
		return latest, nil
	}
	return graded, nil
}

// parse keeps what it has parsed.
func (v *labVersions) parse(digest string, files func() (filetree.Tree, error)) (*spec.Lab, error) {
	key := v.entry.ID + " " + digest
	if lab, ok := v.t.labs.Load(key); ok {
		return lab.(*spec.Lab), nil
	}
	tree, err := files()
	if err != nil {
		return nil, err
	}
	parsed, err := spec.ParseLab(v.entry, tree)
	if err != nil {
		return nil, fmt.Errorf("the lab %s has faults:\n%w", v.entry.ID, err)
	}
	lab, _ := v.t.labs.LoadOrStore(key, parsed)
	return lab.(*spec.Lab), nil
}

// Outdated reports whether the lab's starter or rules have changed since its workspace was made. Its wording doesn't count.
func (t *Tutor) Outdated(id string) bool {
	v, err := t.versions(id)
	return err == nil && v.outdated()
}

func (t *Tutor) tellOutdated(id string) {
	if _, told := t.toldOutdated.LoadOrStore(id, true); !told {
		t.notify(fmt.Sprintf("%s has changed since you began it. You are still using the old version. `%s` starts the new one, and undo returns to the old one",
			id, suggest.Tflab("reset", "--latest", id)))
	}
}
