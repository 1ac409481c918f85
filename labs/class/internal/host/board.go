package host

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"tflab/labs/class/internal/wire"
	"tflab/labs/progress"
)

// Board is the class at one moment. class.Board describes its fields.
type Board struct {
	Room              wire.Room
	Learners          []Learner
	Labs              []LabCount
	Failing, Mistakes []Mistake
	Tally             map[string]int
	VoteClosed        bool
	Fault             error `json:"-"`

	Course, Code, Address, Public string
	NamesHidden, Stopped          bool
	Projected                     string
	Drilled, Unaided              int
}

// Learner is one row of the board.
type Learner struct {
	ID   string
	Seat int // in order of joining; it tells two people of one name apart
	Name string

	Lab             string // the one they are on, if any
	OnLab           time.Duration
	LabPassed       bool
	Attempts, Hints int
	Failing         []string

	Passed   int // of the day's labs
	Stuck    bool
	Hand     bool
	Waiting  time.Duration // since the hand went up
	Quiet    time.Duration // since the host last heard from them
	Left     bool
	Imported bool // their last result came as a file

	// Question is what their hand carries. Request differs each time that they change it, or their shared work.
	Question string
	Request  int64
	Shared   bool // the host has work of theirs
	// Reply is the instructor's answer to the hand that is up. It is empty again if they ask something new.
	Reply string
	// Lacks holds the labs that the room names and their tflab does not have.
	Lacks []string
	// Outdated is set if their tflab shows no countdown, no drill and none of the instructor's own polls.
	Outdated bool
}

// LabCount is how far the room is with one of the day's labs.
type LabCount struct {
	Lab          string
	Here, Passed int
}

// Mistake is a check, and how many learners fail it out of those whom its lab has graded.
type Mistake struct {
	Lab      string `json:"lab"`
	Check    string `json:"check"`
	Learners int    `json:"learners"`
	Of       int    `json:"of"`
}

func (h *Host) Board() Board {
	records, fault := h.records.all()
	b := newBoard(h.currentSettings(), bySeat(records), h.contacts.last, time.Now())
	b.Fault, b.Address, b.Public = fault, h.address, h.public
	h.markShared(&b)
	return b
}

// goneAfter is the silence after which a learner is taken to have gone home: no longer stuck, nor failing anything.
const goneAfter = time.Hour

func newBoard(s settings, records []record, seen func(id string) time.Time, now time.Time) Board {
	b := Board{Room: s.Room, Mistakes: mistakes(records), Tally: map[string]int{}, Course: s.Course, Code: s.Code, NamesHidden: s.NamesHidden}
	if votes := s.votes(records); s.Room.Poll.Stamp != 0 {
		b.Tally, b.VoteClosed = maps.Clone(votes[len(votes)-1].Tally), s.voteClosed()
	}
	var failing failureCounts
	here, passed := map[string]int{}, map[string]int{}
	for _, r := range records {
		lab := r.Report.Lab(r.Report.Current)
		l := Learner{
			ID: r.ID, Seat: r.Seat, Name: r.Report.Name, Lab: r.Report.Current,
			LabPassed: lab.Status == progress.Passed, Attempts: lab.Attempts, Hints: lab.Hints, Failing: lab.Failing,
			OnLab:  r.timeOn(r.Report.Current, now),
			Passed: countPassed(r.Report.Progress, s.plannedLabs()),
			Hand:   r.handUp(), Left: r.Report.Left, Imported: r.Imported,
			Quiet: min(now.Sub(r.Updated), now.Sub(seen(r.ID))),
			Lacks: r.Report.Lacks, Outdated: r.Report.Level < wire.HelpLevel,
		}
		if l.Hand {
			l.Waiting, l.Question, l.Request = now.Sub(r.Raised), r.Report.Help.Question, r.Report.Help.Stamp
			if r.Answered == r.lastAsked() {
				l.Reply = r.Reply.Text
			}
		}
		if !l.Left && l.Quiet < goneAfter && l.Lab != "" && !l.LabPassed {
			here[l.Lab]++
			if len(lab.Failing) > 0 {
				failing.add(l.Lab, lab.Failing)
			}
			if !l.Imported {
				l.Stuck = r.stuck(now)
			}
		}
		for _, done := range r.Report.Labs {
			if done.Status == progress.Passed {
				passed[done.ID]++
			}
		}
		if drilled := r.Report.Drilled; drilled.Given != 0 && drilled.Given == s.Room.Drill.Stamp {
			b.Drilled++
			if drilled.Unaided {
				b.Unaided++
			}
		}
		b.Learners = append(b.Learners, l)
	}
	b.Failing = failing.ranked()
	for _, id := range s.plannedLabs() {
		b.Labs = append(b.Labs, LabCount{id, here[id], passed[id]})
	}
	return b
}

func countPassed(p wire.Progress, among []string) (n int) {
	for _, l := range p.Labs {
		if l.Status == progress.Passed && slices.Contains(among, l.ID) {
			n++
		}
	}
	return n
}

func mistakes(records []record) []Mistake {
	var missed failureCounts
	for _, r := range records {
		for _, l := range r.Report.Labs {
			if l.Attempts > 0 || len(l.Missed) > 0 {
				missed.add(l.ID, l.Missed)
			}
		}
	}
	return missed.ranked()
}

// failureCounts counts learners by lab and by check.
type failureCounts struct {
	graded map[string]int
	failed map[[2]string]int
}

func (c *failureCounts) add(lab string, checks []string) {
	if c.graded == nil {
		c.graded, c.failed = map[string]int{}, map[[2]string]int{}
	}
	c.graded[lab]++
	for _, check := range checks {
		c.failed[[2]string{lab, check}]++
	}
}

func (c *failureCounts) ranked() []Mistake {
	ranked := []Mistake{}
	for key, n := range c.failed {
		ranked = append(ranked, Mistake{key[0], key[1], n, c.graded[key[0]]})
	}
	slices.SortFunc(ranked, func(a, b Mistake) int {
		return cmp.Or(b.Learners-a.Learners, cmp.Compare(a.Lab, b.Lab), cmp.Compare(a.Check, b.Check))
	})
	return ranked
}
