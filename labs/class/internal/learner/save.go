package learner

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"tflab/labs/class/internal/wire"
)

func (m *Member) Result() ([]byte, error) {
	data, _, err := m.result()
	return data, err
}

var notInFileName = regexp.MustCompile(`[^\pL\pN]+`)

func (m *Member) result() (data []byte, name string, err error) {
	s, err := m.refresh(nil)
	if err != nil && !s.Report.Left {
		return nil, "", err
	}
	s.Report.Help.Work = nil // a file would outlast the hand
	e, err := s.sign()
	if err != nil {
		return nil, "", err
	}
	if data, err = e.Indented(); len(data) > wire.MaxMessage {
		err = fmt.Errorf("can't save the result: %w", wire.ErrTooBig)
	}
	// Part of the id keeps two people of one name apart on one memory stick.
	name = "tflab-result-" + strings.ToLower(wire.CleanLine(s.Report.Name, 30)) + "-" + wire.LearnerID(e.Key)[1:7]
	return data, notInFileName.ReplaceAllString(name, "-") + ".json", err
}

// Save writes Result to path, or into it if it is a folder, and returns the file's path.
// It replaces only an earlier result of this learner's.
func (m *Member) Save(path string) (string, error) {
	data, name, err := m.result()
	if err != nil {
		return "", err
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, name)
	}
	if info, err := os.Stat(path); err == nil && info.Size() > 0 && !m.isOwnResult(path) {
		return "", fmt.Errorf("%s is already there, and is not your result: choose another name", path)
	}
	if err := os.WriteFile(path, data, 0o644); err != nil {
		return "", fmt.Errorf("can't save %s: %w. Choose another place", path, errors.Unwrap(err))
	}
	return path, nil
}

func (m *Member) isOwnResult(path string) bool {
	s, err := readMembership(m.path)
	if err != nil {
		return false
	}
	data, _ := wire.ReadResultFile(path)
	theirs, _ := wire.ParseEnvelope(data, s.secret())
	own, _ := s.sign()
	return bytes.Equal(theirs.Key, own.Key)
}
