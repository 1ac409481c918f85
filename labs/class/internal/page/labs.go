package page

import (
	"maps"
	"slices"

	"tflab/labs/class/internal/wire"
	"tflab/labs/progress"
)

// outcome is how far one learner came in one lab. It is also the CSS class of its mark and of its part of a bar.
type outcome string

const (
	passed           outcome = "passed"
	passedUnreported outcome = "unreported" // whether the solution was read is not known
	passedAfterIt    outcome = "solution"
	started          outcome = "started"
	unopened         outcome = "unopened"
)

// outcomes is in the order of a bar's parts.
var outcomes = []outcome{passed, passedUnreported, passedAfterIt, started, unopened}

func outcomeOf(l wire.LabProgress) outcome {
	switch {
	case l.Status == progress.New:
		return unopened
	case l.Status == progress.Started:
		return started
	case l.Solution == nil:
		return passedUnreported
	case *l.Solution:
		return passedAfterIt
	}
	return passed
}

func (o outcome) Words() string {
	return map[outcome]string{
		passed: "Passed", passedUnreported: "Passed, use of the solution not reported", passedAfterIt: "Passed after reading the solution",
		started: "Started, not passed", unopened: "Not opened",
	}[o]
}

type labSection struct {
	// Labs are the class's own. OtherLabs are those that learners opened besides.
	Labs, OtherLabs []labRow
	// Unopened counts the labs that are left out because the class was on the whole course, and nobody opened them.
	Unopened int
	// Passes counts each of Labs once for each learner. Unaided counts those passes for which the use of the solution is known.
	Passes, Unaided share
	Legend          []outcome
	Missing         bool // some lab is not in this machine's course
}

type labRow struct {
	id      string
	Number  int // in Labs; 0 for another lab
	Title   prose
	Missing bool

	Passed share
	Opened int
	Parts  []barPart

	// The times are of those who passed. Estimate is the course's own, or 0.
	Median, Fastest, Slowest, Estimate seconds
	MedianAt, EstimateAt               length
}

type barPart struct {
	Outcome   outcome
	Learners  int
	At, Width length
}

func (s source) labs() (section labSection) {
	opened := map[string]bool{}
	for _, p := range s.People {
		for _, l := range p.Labs {
			opened[l.ID] = true
		}
	}
	own := s.ChosenLabs
	if len(own) == 0 {
		own = slices.DeleteFunc(slices.Clone(s.AllLabs), func(id string) bool { return !opened[id] })
		section.Unopened = len(s.AllLabs) - len(own)
	}
	used := map[outcome]bool{}
	for i, id := range slices.Concat(own, s.AllLabs, slices.Sorted(maps.Keys(opened))) {
		isOwn := i < len(own)
		if !isOwn && !opened[id] {
			continue
		}
		delete(opened, id)
		row, counts := s.labRow(id)
		section.Missing = section.Missing || row.Missing
		for o := range counts {
			used[o] = true
		}
		if !isOwn {
			section.OtherLabs = append(section.OtherLabs, row)
			continue
		}
		row.Number = i + 1
		section.Labs = append(section.Labs, row)
		section.Passes = share{section.Passes.N + row.Passed.N, section.Passes.Of + row.Passed.Of}
		section.Unaided = share{section.Unaided.N + counts[passed], section.Unaided.Of + counts[passed] + counts[passedAfterIt]}
	}
	section.Legend = slices.DeleteFunc(slices.Clone(outcomes), func(o outcome) bool { return !used[o] })
	scaleTimes(section.Labs, section.OtherLabs)
	return section
}

func (s source) labRow(id string) (labRow, map[outcome]int) {
	row, counts := labRow{id: id}, map[outcome]int{}
	row.Title, row.Missing = s.labTitle(id)
	if lesson := s.lesson(id); lesson != nil {
		row.Estimate = seconds(60 * lesson.Minutes)
	}
	var times []seconds
	for _, p := range s.People {
		l := p.Lab(id)
		counts[outcomeOf(l)]++
		row.Passed.add(l.Status == progress.Passed)
		if l.Status == progress.Passed {
			times = append(times, seconds(l.Seconds))
		}
	}
	row.Opened = len(s.People) - counts[unopened]
	var at length
	for _, o := range outcomes {
		if n := counts[o]; n > 0 {
			width := share{n, len(s.People)}.Width()
			row.Parts = append(row.Parts, barPart{o, n, at, width})
			at += width
		}
	}
	if n := len(times); n > 0 {
		slices.Sort(times)
		row.Median, row.Fastest, row.Slowest = (times[(n-1)/2]+times[n/2])/2, times[0], times[n-1]
	}
	return row, counts
}

// scaleTimes gives every chart of times one scale.
func scaleTimes(charts ...[]labRow) {
	longest := seconds(1)
	for _, row := range slices.Concat(charts...) {
		longest = max(longest, row.Median, row.Estimate)
	}
	for _, rows := range charts {
		for i, row := range rows {
			rows[i].MedianAt, rows[i].EstimateAt = length(row.Median)/length(longest), length(row.Estimate)/length(longest)
		}
	}
}
