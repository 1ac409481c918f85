package tutor

import "time"

// SetDeadline shortens the time that a grade may take.
func (t *Tutor) SetDeadline(d time.Duration) { t.deadline = d }
