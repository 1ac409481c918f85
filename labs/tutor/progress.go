package tutor

import (
	"time"

	"tflab/labs/progress"
)

const longestPause = 5 * time.Minute

// touch records activity in a lab, which becomes the current one.
func (t *Tutor) touch(id string, change func(*progress.Lab)) error {
	if t.IsSandbox(id) {
		return t.enterSandbox()
	}
	if t.isDrill(id) {
		return t.touchDrill(id, func(drill *progress.Drill) { change(&drill.Lab) })
	}
	return t.update(func(record *progress.Record) {
		lab, now := record.Labs[id], t.now()
		if lab.Status != progress.Passed {
			if lab.Status = progress.Started; record.Current == id && !record.InSandbox && record.InDrill == "" && !lab.ActiveAt.IsZero() {
				lab.Seconds += max(0, min(now.Sub(lab.ActiveAt), longestPause)).Seconds()
			}
		}
		lab.ActiveAt = now
		change(&lab)
		record.Current, record.InSandbox, record.InDrill, record.Labs[id] = id, false, "", lab
	})
}

// Bookmark records where the learner is in a lab: at a step of its lesson, or on its task.
func (t *Tutor) Bookmark(id string, step int, onTask bool) error {
	return t.touch(id, func(lab *progress.Lab) { lab.Step, lab.OnTask = step, onTask })
}
