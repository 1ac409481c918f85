package page

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"tflab/internal/atomicfile"
)

// signature is near the start of every report. Its number is the version of the format.
const signature = `<meta name="generator" content="tflab class report 1">`

// Save puts what write writes at path. It replaces only an earlier report, or an empty file.
func Save(path string, write func(io.Writer) error) error {
	target := path
	if _, err := os.Lstat(path); err == nil {
		if target, err = filepath.EvalSymlinks(path); err != nil {
			return fmt.Errorf("%s is a link that leads nowhere: choose another name", path)
		}
		if err := replaceable(target); err != nil {
			return fmt.Errorf("%s %w", path, err)
		}
	}
	err := atomicfile.Stream(target, 0o644, write)
	if cause, ok := errors.AsType[*fs.PathError](err); ok { // its path is that of a temporary file
		return fmt.Errorf("can't write %s: %w. Choose another place", path, cause.Err)
	}
	return err
}

func replaceable(path string) error {
	info, err := os.Stat(path)
	if err == nil && info.IsDir() {
		return errors.New("is a folder: give a file's name, such as report.html")
	}
	if err == nil && info.Mode().IsRegular() && (info.Size() == 0 || isReport(path)) {
		return nil
	}
	return errors.New("is already there, and is not a class report that this tflab can replace: choose another name")
}

func isReport(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 256))
	return bytes.Contains(start, []byte(signature))
}
