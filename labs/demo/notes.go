package demo

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"tflab/labs/home"
	"tflab/labs/internal/safetext"
	"tflab/labs/internal/store"
)

const notesVersion = 1

// Notes is what the speaker's own screen shows. It is kept in demo/notes.json, under the home.
type Notes struct {
	Version int    `json:"version"`
	Lab     string `json:"lab"`
	// Step counts from 1 to Steps.
	Step  int      `json:"step"`
	Steps int      `json:"steps"`
	Now   string   `json:"now"`
	Next  string   `json:"next"`
	Notes []string `json:"notes"`
	Fault string   `json:"fault,omitempty"`
	// Started is when the demo began, and LabStarted when it last came to this lab.
	Started    time.Time `json:"started"`
	LabStarted time.Time `json:"lab_started"`
}

func notesFile(h home.Dir) string { return filepath.Join(string(h), "demo", "notes.json") }

// Prompter keeps the notes up to date while a demo is given.
type Prompter struct {
	file  string
	steps []Step
	notes Notes
	// live is held for as long as the demo runs. The system drops it if the process dies.
	live *flock.Flock
}

// NewPrompter starts the clock.
func NewPrompter(h home.Dir, steps []Step) (*Prompter, error) {
	p := &Prompter{file: notesFile(h), steps: steps, notes: Notes{Version: notesVersion, Steps: len(steps), Started: time.Now()}}
	p.live = flock.New(p.file + ".lock")
	if err := os.MkdirAll(filepath.Dir(p.file), 0o755); err != nil {
		return nil, store.Explain(err)
	}
	if err := p.Cue(0, &Slide{Step: steps[0]}); err != nil {
		return nil, err
	}
	return p, store.Explain(p.live.RLock())
}

// Cue tells the speaker's screen which step the room sees.
func (p *Prompter) Cue(step int, s *Slide) error {
	n := &p.notes
	if n.Lab != s.Heading() {
		n.Lab, n.LabStarted = s.Heading(), time.Now()
	}
	n.Step, n.Now, n.Notes, n.Next, n.Fault = step+1, s.String(), s.Notes, "", ""
	if step+1 < len(p.steps) {
		n.Next = p.steps[step+1].String()
	}
	if s.Fault != nil {
		n.Fault = s.Fault.Error()
	}
	return store.Write(p.file, n)
}

// Close tells the speaker's screen that the demo is over.
func (p *Prompter) Close() error { return p.live.Close() }

// ReadNotes gives the notes of the demo that is being given from this home, or nil if none is.
func ReadNotes(h home.Dir) (*Notes, error) {
	var n Notes
	err := store.Read(notesFile(h), notesVersion, &n)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	live := flock.New(notesFile(h) + ".lock")
	defer live.Close()
	if free, _ := live.TryLock(); free {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	n.Lab, n.Now, n.Next, n.Fault = safetext.Line(n.Lab), safetext.Line(n.Now), safetext.Line(n.Next), safetext.Text(n.Fault)
	for i, note := range n.Notes {
		n.Notes[i] = safetext.Text(note)
	}
	return &n, nil
}
