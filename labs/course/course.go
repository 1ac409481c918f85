// Package course describes a course as a learner sees it. docs/course-format.md has the files behind it.
package course

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agext/levenshtein"

	"tflab/internal/suggest"
)

// Course is the outline of a course.
type Course struct {
	ID, Title string
	Tracks    []*Track
	// Goals may be empty.
	Goals []Goal
	// Topics is empty in a course without drills.
	Topics []*Topic
}

// Track is a run of labs on one subject.
type Track struct {
	ID, Title, Summary string
	Labs               []*Lab
	Quiz               []Question
	// Reference is Markdown, and may be empty.
	Reference string
}

// Lab is a lab's entry in the outline.
type Lab struct {
	ID, Track      string
	Title, Summary string
	// Number counts from 1 through the whole course.
	Number int
	// Sandbox is set for the workspace with no task. It has no track and no number.
	Sandbox bool
	// Drill is set for a drill, which has no track and no number either.
	Drill *Drill
}

// Labs lists every lab in order.
func (c *Course) Labs() []*Lab {
	var labs []*Lab
	for _, track := range c.Tracks {
		labs = append(labs, track.Labs...)
	}
	return labs
}

// Lab finds a lab. For an unknown id, the error names the nearest one.
func (c *Course) Lab(id string) (*Lab, error) {
	var ids []string
	for _, lab := range c.Labs() {
		if lab.ID == id {
			return lab, nil
		}
		ids = append(ids, lab.ID)
	}
	return nil, fmt.Errorf("there is no lab %q. Did you mean %s? `%s` shows them all",
		id, Nearest(id, ids), suggest.Tflab("list"))
}

// Track finds a track, or gives nil.
func (c *Course) Track(id string) *Track {
	if i := slices.IndexFunc(c.Tracks, func(t *Track) bool { return t.ID == id }); i >= 0 {
		return c.Tracks[i]
	}
	return nil
}

// Part finds the labs that the id of a lab, or of a track, means.
func (c *Course) Part(id string) (title string, labs []*Lab, err error) {
	if lab, err := c.Lab(id); err == nil {
		return lab.Title, []*Lab{lab}, nil
	}
	var ids []string
	for _, track := range c.Tracks {
		if track.ID == id && len(track.Labs) == 0 {
			return "", nil, fmt.Errorf("the track %s has no labs yet", id)
		} else if track.ID == id {
			return track.Title, track.Labs, nil
		}
		ids = append(ids, track.ID)
		for _, lab := range track.Labs {
			ids = append(ids, lab.ID)
		}
	}
	return "", nil, fmt.Errorf("there is no lab or track %q. Did you mean %s? `%s` shows them all",
		id, Nearest(id, ids), suggest.Tflab("list"))
}

// Nearest picks the candidate that was most likely meant.
func Nearest(typed string, candidates []string) string {
	typed = strings.ToLower(typed[:min(len(typed), 100)])
	best, bestScore := "", -1.0
	for _, candidate := range candidates {
		score := levenshtein.Similarity(typed, candidate, nil)
		if strings.Contains(candidate, typed) {
			score++
		}
		if score > bestScore {
			best, bestScore = candidate, score
		}
	}
	return best
}
