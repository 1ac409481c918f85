// Package content embeds the built-in course, and the template for new ones.
package content

import (
	"embed"
	"io/fs"
)

//go:embed all:course all:template
var files embed.FS

// Course is the built-in course, with course.hcl at its top.
func Course() fs.FS { return folder("course") }

// Template is the small course that `tflab course new` writes, with course.hcl at its top. Its id is "my-course".
func Template() fs.FS { return folder("template") }

func folder(name string) fs.FS {
	sub, err := fs.Sub(files, name)
	if err != nil {
		panic(err) // both folders are embedded above
	}
	return sub
}
