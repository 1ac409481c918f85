package host

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"tflab/labs/class/internal/joincode"
	"tflab/labs/class/internal/wire"
	"tflab/labs/home"
	"tflab/labs/internal/safetext"
	"tflab/labs/internal/store"
)

// Imported says what a result file held.
type Imported struct {
	Name   string
	Passed int  // labs
	News   bool // false if the class already had this result, or a later one
}

// Import adds a learner's result file to the hosted class, whether or not the host is running.
func Import(dir home.Dir, path string) (Imported, error) {
	f := currentFolder(dir)
	s, err := f.settings()
	if err != nil {
		return Imported{}, err
	}
	refuse := func(why error) (Imported, error) {
		return Imported{}, fmt.Errorf("can't import %s: %w", safetext.Line(path), why)
	}
	data, err := wire.ReadResultFile(path)
	if errors.Is(err, wire.ErrTooBig) {
		return refuse(oversizeError{err})
	} else if err != nil {
		return refuse(err)
	}
	id, r, err := wire.Verify(data, s.Identity.Secret())
	if err != nil {
		return refuse(err)
	}
	if r.Course != s.Course {
		return refuse(fmt.Errorf("it is for the course %q, and the class is on %q", r.Course, s.Course))
	}
	_, records, _, err := f.read()
	if err != nil {
		return Imported{}, err
	}
	old, known := records[id]
	if !known && len(records) >= maxLearners {
		return refuse(errFull)
	}
	result := Imported{Name: r.Name, Passed: countPassed(r.Progress, s.AllLabs), News: r.Seq > old.Report.Seq}
	if !result.News {
		return result, nil
	}
	// Only the host writes the records, so the file waits in an inbox. Its name keeps the order of arrival.
	name := fmt.Sprintf("%d-%s.json", time.Now().UnixNano(), id)
	return result, store.WriteFile(filepath.Join(f.inbox(), name), data, 0o600)
}

// oversizeError counts as wire.ErrNotReport, since tflab saves no result that is over the limit.
type oversizeError struct{ error }

func (e oversizeError) Unwrap() []error { return []error{e.error, wire.ErrNotReport} }

// inboxFile is an imported result file that the host has yet to take in.
type inboxFile struct {
	path, id string
	report   wire.Report
	at       time.Time
}

func (f folder) inboxFiles(secret joincode.Secret) (files []inboxFile, damaged int) {
	entries, _ := os.ReadDir(f.inbox()) // there is none until the first import
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), ".json") {
			continue
		}
		file := inboxFile{path: filepath.Join(f.inbox(), entry.Name()), at: time.Now()}
		if info, err := entry.Info(); err == nil {
			file.at = info.ModTime()
		}
		data, err := os.ReadFile(file.path)
		if err == nil {
			file.id, file.report, err = wire.Verify(data, secret)
		}
		if err == nil {
			files = append(files, file)
		} else if !errors.Is(err, fs.ErrNotExist) { // else the host has just taken it
			damaged++
		}
	}
	return files, damaged
}

func (h *Host) watchInbox(ctx context.Context) {
	for tick := time.Tick(time.Second / 2); ; {
		files, _ := h.folder.inboxFiles(h.secret)
		for _, file := range files {
			if h.records.accept(file.id, file.report, file.at, true) == nil {
				_ = os.Remove(file.path) // if it stays, it changes nothing next time
			}
		}
		select {
		case <-ctx.Done():
			return
		case <-tick:
		}
	}
}
