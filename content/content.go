// Package content embeds the built-in course.
package content

import (
	"embed"
	"io/fs"
)

//go:embed all:course
var files embed.FS

// Course is the built-in course, with course.hcl at its top.
func Course() fs.FS {
	course, err := fs.Sub(files, "course")
	if err != nil {
		panic(err) // the folder is embedded above
	}
	return course
}
