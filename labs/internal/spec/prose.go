package spec

import (
	"io/fs"
	"path"
	"regexp"

	"github.com/hashicorp/hcl/v2"

	"tflab/labs/course"
)

var firstBlock = regexp.MustCompile(`(?m)^\w+[^=\n]*\{`)

// Prose reads only a lab's steps, task and takeaway, in a small part of the time that LoadLab takes.
// It gives what it could read, and leaves faults for LoadLab to report.
func (c *Course) Prose(lab *course.Lab) *course.Lesson {
	r, dir := &reader{}, path.Join(lab.Track, lab.ID)
	lesson := &course.Lesson{Lab: lab}
	text, _ := fs.ReadFile(c.source(lab).files, path.Join(dir, "lesson.md"))
	lesson.Steps, _ = r.steps("lesson.md", markdownText(text))

	// Nearly all of a lab.hcl is blocks, and its arguments usually come before them.
	whole, _ := fs.ReadFile(c.source(lab).files, path.Join(dir, "lab.hcl"))
	parts := [][]byte{whole}
	if at := firstBlock.FindIndex(whole); at != nil {
		parts = [][]byte{whole[:at[0]], whole}
	}
	for _, part := range parts {
		body := r.parse("lab.hcl", part)
		if body == nil {
			continue
		}
		content, _, _ := body.PartialContent(&hcl.BodySchema{Attributes: []hcl.AttributeSchema{{Name: "task"}, {Name: "takeaway"}}})
		f := fields{r, content}
		if lesson.Task, lesson.Takeaway = f.text("task"), f.text("takeaway"); lesson.Task != "" && lesson.Takeaway != "" {
			break
		}
	}
	return lesson
}
