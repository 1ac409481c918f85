package host

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"tflab/internal/suggest"
	"tflab/labs/class/internal/joincode"
	"tflab/labs/class/internal/wire"
	"tflab/labs/home"
	"tflab/labs/internal/store"
)

// folder holds one hosted class.
type folder string

func currentFolder(dir home.Dir) folder { return folder(filepath.Join(dir.Class(), "host")) }
func pastFolder(dir home.Dir) string    { return filepath.Join(dir.Class(), "past") }

func (f folder) settingsPath() string { return filepath.Join(string(f), "class.json") }
func (f folder) recordsPath() string  { return filepath.Join(string(f), "records.jsonl") }
func (f folder) inbox() string        { return filepath.Join(string(f), "inbox") }

// settings is class.json: all that a host needs to come back as the same class.
type settings struct {
	Version  int               `json:"version"`
	Identity joincode.Identity `json:"identity"`
	Created  time.Time         `json:"created"`
	Listen   string            `json:"listen"` // with the port that was really used
	Code     string            `json:"code"`
	Course   string            `json:"course"`
	AllLabs  []string          `json:"all_labs"`
	Room     wire.Room         `json:"room"`
	// NamesHidden is kept so that a restart puts no name on the projector.
	NamesHidden bool `json:"names_hidden,omitempty"`
	// Votes holds the questions whose tally is final.
	Votes []Votes `json:"votes,omitempty"`
}

// plannedLabs is the labs that the class is meant to do.
func (s settings) plannedLabs() []string {
	if len(s.Room.Labs) > 0 {
		return s.Room.Labs
	}
	return s.AllLabs
}

// ErrNoClass means that this home has never hosted.
var ErrNoClass error = noClassError{}

// noClassError makes its message late, when the course that its command must name is known.
type noClassError struct{}

func (noClassError) Error() string {
	return "no class has been hosted here: start one with `" + suggest.Tflab("class", "host") + "`"
}

func (f folder) settings() (settings, error) {
	var s settings
	err := store.Read(f.settingsPath(), wire.Version, &s)
	if err == nil && len(s.Identity) == 0 {
		err = fmt.Errorf("%s %w", f.settingsPath(), store.ErrDamaged)
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return s, ErrNoClass
	case errors.Is(err, store.ErrDamaged):
		return s, fmt.Errorf("%w: restore it, or start a class with a new code "+
			"with `%s`, which keeps the old records", err, suggest.Tflab("class", "host", "--new"))
	}
	return s, err
}

// archive moves the class into the folder of past classes, and returns the name that it is kept under.
func (f folder) archive(past string) (string, error) {
	if _, err := os.Stat(string(f)); errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	if err := os.MkdirAll(past, 0o755); err != nil {
		return "", store.Explain(err)
	}
	day := time.Now()
	if s, err := f.settings(); err == nil {
		day = s.Created.Local()
	}
	name := day.Format(time.DateOnly)
	for n := 2; ; n++ {
		if _, err := os.Stat(filepath.Join(past, name)); err != nil {
			return name, store.Explain(os.Rename(string(f), filepath.Join(past, name)))
		}
		name = fmt.Sprintf("%s-%d", day.Format(time.DateOnly), n)
	}
}
