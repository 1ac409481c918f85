package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"tflab/cmd/tflab/internal/plain"
	"tflab/content"
	"tflab/labs/added"
	"tflab/labs/home"
)

func (a *app) addedCourses() (added.Courses, error) {
	dir, err := home.Find()
	return added.Courses{Home: dir, BuiltIn: content.Course()}, err
}

// isAddedID reports whether a name means an added course. A course's folder with that name comes first.
func (a *app) isAddedID(name string) bool {
	courses, err := a.addedCourses()
	_, noFolder := os.Stat(filepath.Join(name, "course.hcl"))
	return err == nil && noFolder != nil && courses.Has(name)
}

// readCourse reads a course's folder or pack, and says what it left out.
func (a *app) readCourse(path string) (*added.Pack, error) {
	pack, err := added.Read(path)
	if err != nil {
		return nil, err
	}
	for _, fault := range pack.Unlisted {
		fmt.Fprintf(a.err, "Note: %s is left out. %s.\n", filepath.Join(path, filepath.Dir(fault.File)), fault.Message)
	}
	return pack, nil
}

func describeCourse(c added.Info) string {
	return fmt.Sprintf("%s (%s, %s)", c.ID, c.Title, english.Plural(len(c.Labs), "lab", ""))
}

func newCourseAddCmd(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "add FILE|DIR",
		Short: "Put a course's tracks beside the built-in ones",
		Long: `Add a packed course, or a course's folder. Its tracks then follow the built-in
ones, and no command needs --course for them.

tflab keeps a copy. To update the course, add it again: your work is kept.
A course can run any command, so tflab asks whether you trust it. In a script,
--trust answers yes.`,
		Example: "  tflab course add my-course.course\n  tflab course add my-course --trust",
		Args:    takes(1, 1),
		RunE:    func(_ *cobra.Command, args []string) error { return a.addCourse(args[0]) },
	}
}

func (a *app) addCourse(path string) error {
	dir, err := home.Find()
	if err != nil {
		return err
	}
	pack, err := a.readCourse(path)
	if err != nil {
		return err
	}
	// As with --course, a folder is asked about once, however often its author changes it.
	folder, _ := realPath(path)
	a.trust = a.trust || dir.Trusts(folder)
	packs := []*added.Pack{pack}
	if trusted, err := a.checkAndAsk(path, packs); !trusted {
		return cmp.Or(err, errors.New("nothing was added"))
	}
	if err := a.addCourses(packs); err != nil {
		return err
	}
	if pack.FromFolder && a.trust {
		if err := dir.Trust(folder); err != nil {
			return err
		}
	}
	fmt.Fprintf(a.out, "`tflab list` shows its labs, and `tflab lesson %s` begins the first.\n", pack.Labs[0])
	return nil
}

// checkAndAsk checks that the courses in source can be added, and asks once for trust in those that the home doesn't hold yet.
func (a *app) checkAndAsk(source string, packs []*added.Pack) (trusted bool, err error) {
	courses, err := a.addedCourses()
	if err == nil {
		err = courses.Check(packs...)
	}
	if err != nil {
		return false, err
	}
	var unknown []string
	for _, pack := range packs {
		switch {
		case !courses.Has(pack.ID):
			unknown = append(unknown, "the course "+describeCourse(pack.Info))
		case !courses.Holds(pack):
			unknown = append(unknown, "another version of the course "+describeCourse(pack.Info))
		}
	}
	if len(unknown) == 0 {
		return true, nil
	}
	a.trust, err = a.askTrust(source + " holds " + english.WordSeries(unknown, "and"))
	return a.trust, err
}

func (a *app) addCourses(packs []*added.Pack) error {
	courses, err := a.addedCourses()
	if err != nil || len(packs) == 0 {
		return err
	}
	var report []string
	for _, pack := range packs {
		line := "Added the course " + describeCourse(pack.Info) + "."
		switch _, begun := courses.Work(pack.ID); {
		case courses.Holds(pack):
			line = "You already have this version of the course " + describeCourse(pack.Info) + "."
		case courses.Has(pack.ID):
			line = "Updated the course " + describeCourse(pack.Info) + ". Your progress and workspaces are kept."
		case begun:
			line += " You have worked on it before, and it continues with that progress and those workspaces."
		}
		report = append(report, line)
	}
	if err := courses.Add(packs...); err != nil {
		return err
	}
	for _, line := range report {
		plain.Wrap(a.out, "", line)
	}
	return nil
}
