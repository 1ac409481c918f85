package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"tflab/labs/class"
	"tflab/labs/home"
)

func newClassImportCmd(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "import FILE|FOLDER...",
		Short: "Add learners' result files to the class",
		Long: `Add the files that learners wrote with ` + "`tflab class save`" + `. A folder means each
.json file in it. The host may be running or not, and an old or repeated file
changes nothing. A bad file is named, the rest are imported, and the exit is 2.`,
		Example: "  tflab class import tflab-result-*.json\n  tflab class import handed-in/",
		Args:    takes(1, 1<<20),
		RunE: func(_ *cobra.Command, args []string) error {
			dir, err := home.Find()
			if err != nil {
				return err
			}
			var outcome error
			for _, path := range resultFiles(args) {
				got, err := class.Import(dir, path)
				switch {
				case errors.Is(err, class.ErrNoClass):
					return err
				case err != nil:
					outcome = exitStatus(a.exitCode(err))
				case got.News:
					fmt.Fprintf(a.out, "Imported %s: %d passed.\n", got.Name, got.Passed)
				default:
					fmt.Fprintf(a.out, "Nothing new from %s: the class has this result, or a later one.\n", got.Name)
				}
			}
			return outcome
		},
	}
}

// resultFiles opens folders, and patterns, which Windows' shells pass on as typed.
// What matches nothing stays, to be reported.
func resultFiles(args []string) (paths []string) {
	for _, arg := range args {
		var found []string
		if _, err := os.Stat(arg); err != nil {
			found, _ = filepath.Glob(arg)
		}
		entries, _ := os.ReadDir(arg)
		for _, entry := range entries {
			if name := entry.Name(); strings.EqualFold(filepath.Ext(name), ".json") && name[0] != '.' {
				found = append(found, filepath.Join(arg, name))
			}
		}
		if len(found) == 0 {
			found = []string{arg}
		}
		paths = append(paths, found...)
	}
	return paths
}
