package spec

import (
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"tflab/content"
)

func TestACourseReadsTheSameHoweverItIsSaved(t *testing.T) {
	for name, c := range map[string]struct{ suffix, old, new string }{
		"CRLF": {"", "\n", "\r\n"}, "CR": {"", "\n", "\r"}, "trailing spaces": {"", "\n", "  \n"}, "no-break spaces": {".md", " ", "\u00a0"},
	} {
		files := fstest.MapFS{}
		_ = fs.WalkDir(content.Template(), ".", func(path string, _ fs.DirEntry, _ error) error {
			if data, err := fs.ReadFile(content.Template(), path); err == nil {
				if files[path] = (&fstest.MapFile{Data: data}); strings.HasSuffix(path, c.suffix) {
					files[path].Data = []byte(strings.ReplaceAll(string(data), c.old, c.new))
				}
			}
			return nil
		})
		course, err := Load(files)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		lab, err := course.LoadLab(course.Labs()[0])
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if lab.Title != "Say hello" || len(lab.Steps) != 4 || len(lab.Checks) != 3 || !strings.HasPrefix(lab.Task, "Make `out/greeting.txt`") {
			t.Errorf("%s: read %q with %d steps, %d checks and the task %q", name, lab.Title, len(lab.Steps), len(lab.Checks), lab.Task)
		}
	}
}
