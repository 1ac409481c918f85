package install

import (
	"os"

	"tflab/runner/internal/shelf"
)

// Leftovers lists the files and folders that killed set-ups left in a tools folder.
// What a running set-up is using is never among them.
func Leftovers(dir string) (paths []string, err error) {
	err = shelf.Shelf(dir).Leftovers(func(path string) error {
		paths = append(paths, path)
		return nil
	})
	return paths, err
}

// RemoveLeftovers removes what Leftovers lists.
func RemoveLeftovers(dir string) error { return shelf.Shelf(dir).Leftovers(os.RemoveAll) }
