package spec

import (
	"errors"
	"io/fs"
	"path"
	"strings"

	"tflab/labs/course"
	"tflab/labs/internal/safetext"
)

// CloudFile is the name of a lab's optional page "On a real cloud".
const CloudFile = "cloud.md"

// CloudPage reads a lab's page, and gives nil if it has none. Its error is a course.Faults.
func (c *Course) CloudPage(lab *course.Lab) (*course.CloudPage, error) {
	if lab.Sandbox || lab.Drill != nil {
		return nil, nil
	}
	name := path.Join(lab.Track, lab.ID, CloudFile)
	data, err := fs.ReadFile(c.source(lab).files, name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, course.Faults{FaultAt(line(name, 1), "%v", err)}
	}
	first, rest, _ := strings.Cut(strings.TrimSpace(markdownText(data)), "\n")
	title, ok := strings.CutPrefix(first, "# ")
	if title = safetext.Line(title); !ok || title == "" {
		return nil, course.Faults{FaultAt(line(name, 1), "a cloud page starts with its title, as `# Title`")}
	}
	return &course.CloudPage{Title: title, Markdown: strings.Trim(safetext.Text(rest), "\n")}, nil
}
