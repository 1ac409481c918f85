package content

import (
	"embed"
	"io/fs"
)

//go:embed all:template
var template embed.FS

// Template is the small course that `tflab course new` writes, with course.hcl at its top. Its id is "my-course".
func Template() fs.FS {
	course, err := fs.Sub(template, "template")
	if err != nil {
		panic(err) // the folder is embedded above
	}
	return course
}
