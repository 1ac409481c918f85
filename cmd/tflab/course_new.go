package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"tflab/content"
)

func newCourseNewCmd(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "new DIR",
		Short: "Write a small course to start from",
		Long: `Write a course of one lab, whose comments explain each part. DIR must be new or
empty, and its name becomes the course's id.`,
		Example: "  tflab course new my-course\n  tflab course verify my-course\n  tflab --course my-course",
		Args:    takes(1, 1),
		RunE: func(_ *cobra.Command, args []string) error {
			id, err := writeCourse(args[0])
			if err != nil {
				return err
			}
			fmt.Fprintf(a.out, `Wrote the course %[1]s. Start with %[3]s, then:

  tflab course verify %[2]s
  tflab --course %[2]s
  tflab --course %[2]s demo basics-hello
`, id, shellquote.Join(filepath.ToSlash(args[0])), filepath.Join(args[0], "basics", "basics-hello", "lab.hcl"))
			return nil
		},
	}
}

func writeCourse(dir string) (id string, err error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("can't write a course there: %w. Name a new folder", err)
	}
	// A fresh repository, or a folder that Finder has shown, holds nothing that could be lost.
	if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() != ".git" && e.Name() != ".DS_Store" }) {
		return "", fmt.Errorf("%s is not empty, and was left as it is. Name a new folder", dir)
	}
	full, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	id = courseID(filepath.Base(full))
	outline, err := fs.ReadFile(content.Template(), "course.hcl")
	if err == nil {
		err = os.CopyFS(dir, content.Template())
	}
	if err == nil {
		title := strings.ToUpper(id[:1]) + strings.NewReplacer("-", " ", "_", " ").Replace(id[1:])
		outline = bytes.Replace(outline, []byte(`"my-course"`), []byte(strconv.Quote(id)), 1)
		outline = bytes.Replace(outline, []byte(`"My course"`), []byte(strconv.Quote(title)), 1)
		err = os.WriteFile(filepath.Join(dir, "course.hcl"), outline, 0o644)
	}
	if err != nil {
		return "", fmt.Errorf("can't write the course: %w. Name a folder that you can write to", err)
	}
	return id, nil
}

var notInID = regexp.MustCompile(`[^a-z0-9_]+`)

// courseID makes a folder's name fit the rules for an id.
func courseID(name string) string {
	id := strings.Trim(notInID.ReplaceAllString(strings.ToLower(name), "-"), "-_")
	return cmp.Or(id[:min(len(id), 64)], "my-course")
}
