// Package spec reads the course format, which docs/course-format.md describes.
package spec

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"

	"github.com/hashicorp/hcl/v2"

	"tflab/labs/course"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/safetext"
)

// Format is the newest course format that this tflab reads.
const Format = 1

// Course is an outline with the means to load its labs. Loading it parses no lab.hcl, so it stays quick.
type Course struct {
	*course.Course
	// Quizzes holds each track's questions with their answers.
	Quizzes map[string][]*Question
	files   fs.FS
	added   []addition
}

// Load reads a course's outline. Its error is a course.Faults.
func Load(files fs.FS) (*Course, error) {
	r := &reader{}
	c := &Course{Course: &course.Course{}, Quizzes: map[string][]*Question{}, files: files}
	body := r.parseFile(files, "course.hcl", line("course.hcl", 1))
	if body == nil {
		return nil, r.err()
	}
	// A newer format may have keys that this tflab doesn't know: say so, and no more.
	head, _, _ := body.PartialContent(&hcl.BodySchema{Attributes: []hcl.AttributeSchema{{Name: "format"}}})
	if f := (fields{r, head}); head.Attributes["format"] != nil && constant[int](f, "format") != Format {
		r.fault(f.at("format"), "this tflab reads course format %d: set `format = %d`, or upgrade tflab for a newer course", Format, Format)
		return nil, r.err()
	}
	f := r.fields(body, "format! id! title! tracks!", "goal")
	if c.ID, c.Title = f.text("id"), f.text("title"); len(r.faults) > 0 {
		return nil, r.err()
	}
	r.id(f.at("id"), "course", c.ID, new([]string))
	var tracks, labs []string
	for _, id := range f.texts("tracks") {
		if r.id(f.at("tracks"), "track", id, &tracks) {
			c.loadTrack(r, id, f.at("tracks"), &labs)
		}
	}
	if len(labs) == 0 && len(r.faults) == 0 {
		r.fault(f.at("tracks"), "the course has no lab: list one in a track's `labs`")
	}
	c.loadTopics(r, labs)
	for _, block := range f.Blocks {
		c.loadGoal(r.fields(block.Body, "title! lab!", ""), labs)
	}
	return c, r.err()
}

func (c *Course) loadGoal(f fields, labs []string) {
	title, id := safetext.Line(f.text("title")), f.text("lab")
	if f.Attributes["title"] != nil && title == "" {
		f.fault(f.at("title"), "a goal needs a title, which says what the learner wants to do")
	}
	if f.Attributes["lab"] == nil || !f.known(f.at("lab"), "lab", id, labs) {
		return
	}
	if lab, err := c.Lab(id); err == nil { // otherwise the lab has a fault of its own
		c.Goals = append(c.Goals, course.Goal{Title: title, Lab: lab})
	}
}

func (c *Course) loadTrack(r *reader, id string, listed hcl.Range, labs *[]string) {
	body := r.parseFile(c.files, path.Join(id, "track.hcl"), listed)
	if body == nil {
		return
	}
	f := r.fields(body, "title! summary labs!", "question*")
	track := &course.Track{ID: id, Title: f.text("title"), Summary: f.text("summary")}
	c.Tracks = append(c.Tracks, track)
	if reference, err := fs.ReadFile(c.files, path.Join(id, "reference.md")); err == nil {
		track.Reference = safetext.Text(markdownText(reference))
	}
	var questions []string
	for _, block := range f.Blocks {
		r.id(block.DefRange, "question", block.Labels[0], &questions)
		q := r.question(block, "prompt!")
		c.Quizzes[id], track.Quiz = append(c.Quizzes[id], q), append(track.Quiz, q.Question)
	}
	for _, labID := range f.texts("labs") {
		if !r.id(f.at("labs"), "lab", labID, labs) {
			continue
		}
		if !c.has(path.Join(id, labID)) {
			r.known(f.at("labs"), "lab folder", labID, c.folders(id, "lab.hcl"))
			continue
		}
		lab := &course.Lab{ID: labID, Track: id, Number: len(*labs)}
		name := path.Join(id, labID, "lesson.md")
		if data, ok := r.readFile(c.files, name, f.at("labs")); ok {
			lab.Title, lab.Summary = r.heading(name, markdownText(data))
			track.Labs = append(track.Labs, lab)
		}
	}
}

func (c *Course) has(name string) bool {
	_, err := fs.Stat(c.files, name)
	return !errors.Is(err, fs.ErrNotExist)
}

// folders lists those in dir that hold the given file, and whose names could be ids.
func (c *Course) folders(dir, file string) (ids []string) {
	entries, _ := fs.ReadDir(c.files, dir)
	for _, entry := range entries {
		if entry.IsDir() && idPattern.MatchString(entry.Name()) && c.has(path.Join(dir, entry.Name(), file)) {
			ids = append(ids, entry.Name())
		}
	}
	return ids
}

// Unlisted reports the tracks and labs that are written, but that nobody would ever see.
func (c *Course) Unlisted() (faults course.Faults) {
	const advice = "%s doesn't list this: add %q to its `%s`, or start the folder's name with _ while it is a draft"
	for _, track := range c.folders(".", "track.hcl") {
		if c.Track(track) == nil {
			faults = append(faults, FaultAt(line(path.Join(track, "track.hcl"), 1), advice, "course.hcl", track, "tracks"))
			continue
		}
		for _, id := range c.folders(track, "lab.hcl") {
			if lab, err := c.Lab(id); err != nil || lab.Track != track {
				faults = append(faults, FaultAt(line(path.Join(track, id, "lab.hcl"), 1), advice, "track.hcl", id, "labs"))
			}
		}
	}
	return faults
}

// Files reads a lab's folder, and adds what the course shares between its labs.
func (c *Course) Files(lab *course.Lab) (filetree.Tree, error) {
	if lab.Sandbox {
		return SandboxFiles(nil)
	}
	return c.source(lab).withShared(path.Join(lab.Track, lab.ID))
}

func (c *Course) withShared(dir string) (filetree.Tree, error) {
	files, err := c.readFolder(dir)
	if err != nil || !c.has(sharedFolder) {
		return files, err
	}
	shared, err := c.readFolder(sharedFolder)
	for name, file := range shared {
		files[path.Join(sharedFolder, name)] = file
	}
	return files, err
}

func (c *Course) readFolder(dir string) (filetree.Tree, error) {
	sub, err := fs.Sub(c.files, dir)
	if err != nil {
		return nil, err
	}
	if faults := strayLinks(sub, dir, "lab", filetree.Ignored); len(faults) > 0 {
		return nil, faults
	}
	files, err := filetree.FromFS(sub)
	if err != nil {
		return nil, course.Faults{FaultAt(line(path.Join(dir, "lab.hcl"), 1), "can't read the lab's folder: %v", err)}
	}
	return files, nil
}

// strayLinks finds the symlinks that lead to a folder, or out of the folder of a kind of thing: a lab or a course.
func strayLinks(folder fs.FS, dir, kind string, leftOut func(string) bool) (faults course.Faults) {
	_ = fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, _ error) error {
		if entry != nil && entry.IsDir() && leftOut(name) {
			return fs.SkipDir
		}
		if entry == nil || entry.Type()&fs.ModeSymlink == 0 || leftOut(name) {
			return nil
		}
		target, _ := fs.ReadLink(folder, name)
		target, at := filepath.ToSlash(target), line(path.Join(dir, name), 1)
		if path.IsAbs(target) || filepath.IsAbs(target) || !filetree.Local(path.Join(path.Dir(name), target)) {
			faults = append(faults, FaultAt(at, "this is a symlink to %s, and no path may leave the %s's folder: put a copy here", target, kind))
		} else if info, err := fs.Stat(folder, name); err != nil || info.IsDir() {
			faults = append(faults, FaultAt(at, "this is a symlink to %s, which is not a file: put a copy here", target))
		}
		return nil
	})
	return faults
}

// LoadLab reads one lab in full.
func (c *Course) LoadLab(lab *course.Lab) (*Lab, error) {
	files, err := c.Files(lab)
	if err != nil {
		return nil, err
	}
	return ParseLab(lab, files)
}

func (r *reader) readFile(files fs.FS, name string, wanted hcl.Range) ([]byte, bool) {
	data, err := fs.ReadFile(files, name)
	if errors.Is(err, fs.ErrNotExist) {
		r.fault(wanted, "%s is missing. `tflab course new DIR` writes a course to compare with", name)
	} else if err != nil {
		r.fault(wanted, "%v", err)
	}
	return data, err == nil
}

func (r *reader) parseFile(files fs.FS, name string, wanted hcl.Range) hcl.Body {
	if data, ok := r.readFile(files, name, wanted); ok {
		return r.parse(name, data)
	}
	return nil
}
