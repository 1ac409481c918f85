package demo

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"

	"tflab/labs/home"
	"tflab/labs/internal/store"
)

const placesVersion = 1

// places is kept in demo/places.json, under the home.
type places struct {
	Version int              `json:"version"`
	Places  map[string]place `json:"places"`
}

// place names a step, so that it is found again after the talk or the course has been edited.
// Index tells apart the showings of a step that a talk has more than once.
type place struct {
	Lab   string `json:"lab"`
	Step  string `json:"step"`
	Index int    `json:"index"`
}

// Bookmark remembers where a demo was left.
type Bookmark struct {
	file, key string
	steps     []Step
}

// NewBookmark gives the bookmark of the demo that key stands for. It reads and writes nothing yet.
func NewBookmark(h home.Dir, key string, steps []Step) *Bookmark {
	return &Bookmark{file: filepath.Join(string(h), "demo", "places.json"), key: key, steps: steps}
}

// Step is the step to open at. It is 0 if there is no place to return to.
func (b *Bookmark) Step() (int, error) {
	all, err := b.read()
	left, found := all.Places[b.key]
	if err != nil || !found {
		return 0, err
	}
	best, distance := 0, 0
	for i := range slices.Backward(b.steps) {
		away := max(i-left.Index, left.Index-i)
		if here := b.place(i); here.Lab == left.Lab && here.Step == left.Step && (best == 0 || away <= distance) {
			best, distance = i, away
		}
	}
	return best, nil
}

// Set records the step that the room sees. At the first step and the last, there is nothing to return to.
func (b *Bookmark) Set(step int) error {
	return store.Locked(b.file, func() error {
		all, err := b.read()
		if err != nil {
			return err
		}
		all.Places[b.key] = b.place(step)
		if step == 0 || step == len(b.steps)-1 {
			delete(all.Places, b.key)
		}
		return store.Write(b.file, all)
	})
}

func (b *Bookmark) place(step int) place {
	p := place{Step: b.steps[step].Name, Index: step}
	if lab := b.steps[step].Lab; lab != nil {
		p.Lab = lab.ID
	}
	return p
}

// read takes a damaged file for an empty one, since it holds nobody's work.
func (b *Bookmark) read() (places, error) {
	var all places
	err := store.Read(b.file, placesVersion, &all)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, store.ErrDamaged) || err == nil && all.Places == nil {
		return places{Version: placesVersion, Places: map[string]place{}}, nil
	}
	return all, err
}
