package spec

import (
	"errors"
	"path"
	"slices"
	"strings"

	"tflab/labs/course"
	"tflab/labs/internal/filetree"
)

// Gather reads the files that make up the course. It leaves out drafts, and whatever else lies in the course's folder.
func (c *Course) Gather() (filetree.Tree, error) {
	hidden := func(name string) bool { return isLitter(name) || name != "." && strings.HasPrefix(name, ".") }
	if faults := strayLinks(c.files, ".", "course", hidden); len(faults) > 0 {
		return nil, faults
	}
	return filetree.FromFSExcept(c.files, func(name string) bool { return isLitter(name) || !c.uses(name) })
}

// isLitter reports whether a path is something that Terraform, an editor or a file manager left behind.
func isLitter(name string) bool {
	base := path.Base(name)
	return filetree.Ignored(name) || base == ".terraform" || base == "desktop.ini" || strings.HasPrefix(base, "._")
}

// uses reports whether a file is part of the course, or a folder holds a part.
func (c *Course) uses(name string) bool {
	parts := strings.Split(name, "/")
	track := c.Track(parts[0])
	switch {
	case track == nil:
		return slices.Contains([]string{".", "course.hcl", GlossaryFile, SymptomsFile, EverydayFile, DrillsFolder, sharedFolder}, parts[0])
	case len(parts) == 1, parts[1] == "track.hcl", parts[1] == "reference.md":
		return true
	}
	return slices.ContainsFunc(track.Labs, func(lab *course.Lab) bool { return lab.ID == parts[1] })
}

// ParseAll finds the faults of the whole course that need no engine to find.
func (c *Course) ParseAll() error {
	_, drillsErr := c.Templates()
	_, lookupErr := c.Lookup()
	errs := []error{drillsErr, lookupErr}
	for _, lab := range c.Labs() {
		_, labErr := c.LoadLab(lab)
		_, cloudErr := c.CloudPage(lab)
		errs = append(errs, labErr, cloudErr)
	}
	return errors.Join(errs...)
}
