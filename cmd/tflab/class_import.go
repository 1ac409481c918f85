package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"tflab/internal/suggest"
	"tflab/labs/class"
	"tflab/labs/home"
)

func newClassImportCmd(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "import FILE|FOLDER...",
		Short: "Add learners' result files to the class",
		Long: `Add the files that learners wrote with ` + "`tflab class save`" + `. A folder means every
result in it and in its subfolders, whatever the file is called. Other files
there are named and skipped. The host may be running or not, and an old or
repeated file changes nothing. A bad result is named, the rest are imported,
and the exit is 2.`,
		Example: "  tflab class import tflab-result-*.json\n  tflab class import handed-in/",
		Args:    takes(1, 1<<20),
		RunE: func(_ *cobra.Command, args []string) error {
			dir, err := home.Find()
			if err != nil {
				return err
			}
			if _, err := class.ReadResults(dir, ""); err != nil {
				return err
			}
			run := importRun{app: a, home: dir}
			for _, path := range expandPatterns(args) {
				if info, err := os.Stat(path); err == nil && info.IsDir() {
					run.folder(path)
				} else {
					run.fail(run.file(path))
				}
			}
			return run.outcome
		},
	}
}

// expandPatterns is for Windows' shells, which pass patterns on as typed. What matches nothing stays, to be reported.
func expandPatterns(args []string) (paths []string) {
	for _, arg := range args {
		var found []string
		if _, err := os.Stat(arg); err != nil {
			found, _ = filepath.Glob(arg)
		}
		if len(found) == 0 {
			found = []string{arg}
		}
		paths = append(paths, found...)
	}
	return paths
}

// importRun is one `class import`, which goes on after a bad file.
type importRun struct {
	app     *app
	home    home.Dir
	outcome error
}

func (r *importRun) fail(err error) {
	if err != nil {
		r.outcome = exitStatus(r.app.exitCode(err))
	}
}

func (r *importRun) file(path string) error {
	got, err := class.Import(r.home, path)
	if err != nil {
		return err
	}
	if got.News {
		fmt.Fprintf(r.app.out, "Imported %s: %d passed.\n", got.Name, got.Passed)
	} else {
		fmt.Fprintf(r.app.out, "Nothing new from %s: the class has this result, or a later one.\n", got.Name)
	}
	return nil
}

// folder tells a result by its content, since mail programs and editors rename files. It names whatever it leaves out.
func (r *importRun) folder(root string) {
	results := 0
	_ = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		path := filepath.Join(root, name)
		skip := func(why string) { fmt.Fprintf(r.app.err, "Skipped %q: %s.\n", filepath.ToSlash(path), why) }
		var info fs.FileInfo
		if err == nil {
			info, err = os.Stat(path) // it follows a link
		}
		if err != nil {
			r.fail(fmt.Errorf("can't read %q: %w", filepath.ToSlash(path), errors.Unwrap(err)))
			return nil
		}
		hidden := name != "." && strings.HasPrefix(entry.Name(), ".")
		switch {
		case entry.IsDir() && hidden:
			skip("it is a hidden folder. Give its path to import from it")
			return fs.SkipDir
		case entry.IsDir():
		case info.IsDir():
			skip("it is a link to a folder. Give its path to import from it")
		case !info.Mode().IsRegular():
			skip("it is not a regular file")
		default:
			err := r.file(path)
			// A file that is named like a result is probably one that was damaged.
			if !errors.Is(err, class.ErrNotResult) || !hidden && strings.Contains(strings.ToLower(entry.Name()), ".json") {
				results++
				r.fail(err)
			} else if strings.EqualFold(filepath.Ext(name), ".zip") {
				skip("it is an archive. Unpack it to import the results in it")
			} else {
				skip("it is not a tflab result")
			}
		}
		return nil
	})
	if results == 0 {
		r.fail(fmt.Errorf("the folder %q has no result file. Each learner writes one with `%s`", filepath.ToSlash(root), suggest.Tflab("class", "save")))
	}
}
