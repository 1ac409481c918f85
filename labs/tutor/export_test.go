package tutor

import (
	"time"

	"tflab/labs/internal/journal"
)

// SetDeadline shortens the time that a grade may take.
func (t *Tutor) SetDeadline(d time.Duration) { t.deadline = d }

// Journal is what led to a lab's workspace.
func (t *Tutor) Journal(id string) journal.Journal { return t.workspace(id).Journal() }

// SetClock takes the place of the machine's clock.
func (t *Tutor) SetClock(now func() time.Time) { t.clock = now }
