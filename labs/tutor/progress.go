package tutor

import (
	"tflab/labs/internal/labtime"
	"tflab/labs/progress"
)

// touch records activity in a lab, which becomes the current one. The time since the last activity goes to the lab that was current.
func (t *Tutor) touch(id string, change func(*progress.Lab)) error {
	if t.IsSandbox(id) {
		return t.enterSandbox()
	}
	if t.isDrill(id) {
		return t.touchDrill(id, func(drill *progress.Drill) { change(&drill.Lab) })
	}
	return t.update(func(record *progress.Record) {
		now := t.now()
		if last, running := labtime.Running(record); running {
			last.Seconds += labtime.OfPause(now.Sub(last.ActiveAt)).Seconds()
			record.Labs[record.Current] = last
		}
		lab := record.Labs[id]
		if lab.Status != progress.Passed {
			lab.Status = progress.Started
			if lab.SawSolution { // an earlier release did not record when
				lab.StatusAtSolution = progress.Started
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
