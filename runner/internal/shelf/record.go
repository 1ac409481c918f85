package shelf

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// format is the version of the receipts and of the notes on outside engines.
const format = 1

func readRecord[T Receipt | note](path string, record *T) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var head struct{ Version int }
	if json.Unmarshal(data, &head) == nil && head.Version > format {
		return fmt.Errorf("%s was written by a newer tflab and was left untouched: upgrade tflab, or set TFLAB_HOME to another folder", path)
	}
	if head.Version < 1 || json.Unmarshal(data, record) != nil {
		return fmt.Errorf("%s %w", path, ErrDamaged)
	}
	return nil
}

func writeRecord[T Receipt | note](path, tempDir string, record T) error {
	data, err := json.MarshalIndent(record, "", " ")
	if err != nil {
		return err
	}
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.MkdirAll(tempDir, 0o755)); err != nil {
		return err
	}
	f, err := os.CreateTemp(tempDir, "record-")
	if err != nil {
		return err
	}
	defer os.Remove(f.Name())
	_, err = f.Write(append(data, '\n'))
	if err := errors.Join(err, f.Chmod(0o644), f.Sync(), f.Close()); err != nil {
		return err
	}
	return os.Rename(f.Name(), path)
}
