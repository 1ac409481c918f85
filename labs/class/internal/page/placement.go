package page

import (
	"fmt"
	"maps"
	"slices"

	"github.com/dustin/go-humanize"

	"tflab/labs/class/internal/host"
	"tflab/labs/class/internal/wire"
)

// placementSection compares only the learners who took the test twice.
type placementSection struct {
	Twice, Once        int
	Early              int // of Twice, those whose first test was before the class was opened
	Better, Same, Less int
	Before, After      average
	OnlyScore          average // of those who took it once
	Topics             []topicRow
}

type topicRow struct {
	Title         prose
	Before, After share
}

// average is the mean score of some tests.
type average struct {
	answers share
	tests   int
}

func (a *average) add(score share) {
	a.answers, a.tests = share{a.answers.N + score.N, a.answers.Of + score.Of}, a.tests+1
}

// Score is the mean number of right answers.
func (a average) Score() string {
	if a.tests == 1 {
		return fmt.Sprint(a.answers.N)
	}
	return fmt.Sprintf("%.1f", float64(a.answers.N)/float64(a.tests))
}

// Of is the mean number of questions, which differs between learners only if their courses do.
func (a average) Of() string {
	return humanize.FtoaWithDigits(float64(a.answers.Of)/float64(a.tests), 1)
}

func (a average) Width() length { return a.answers.Width() }

// testsOf picks the tests to show: the first and the last since the class was opened, or else the last two, or the only one.
func (s source) testsOf(p host.Person) []wire.Placement {
	tests := p.Placements
	if len(tests) <= 2 {
		return tests
	}
	first := slices.IndexFunc(tests, func(test wire.Placement) bool { return !s.early(test) })
	if first < 0 || first == len(tests)-1 {
		first = len(tests) - 2
	}
	return []wire.Placement{tests[first], tests[len(tests)-1]}
}

func (s source) early(test wire.Placement) bool { return test.At < s.Created.UnixMilli() }

func scoreOf(test wire.Placement) (score share) {
	for _, right := range test.Right {
		score.add(right)
	}
	return score
}

func (s source) placement() (section placementSection) {
	topics := map[string]topicRow{}
	for _, p := range s.People {
		tests := s.testsOf(p)
		if len(tests) == 1 {
			section.Once++
			section.OnlyScore.add(scoreOf(tests[0]))
		}
		if len(tests) < 2 {
			continue
		}
		before, after := scoreOf(tests[0]), scoreOf(tests[1])
		section.Twice++
		section.Before.add(before)
		section.After.add(after)
		if s.early(tests[0]) {
			section.Early++
		}
		switch gain := after.N*before.Of - before.N*after.Of; {
		case gain > 0:
			section.Better++
		case gain < 0:
			section.Less++
		default:
			section.Same++
		}
		for id, was := range tests[0].Right {
			if is, askedAgain := tests[1].Right[id]; askedAgain {
				row := topics[id]
				row.Before.add(was)
				row.After.add(is)
				topics[id] = row
			}
		}
	}
	list := func(id string, title prose) {
		if row, asked := topics[id]; asked {
			row.Title = title
			section.Topics = append(section.Topics, row)
			delete(topics, id)
		}
	}
	for _, topic := range s.tutor.Course().Topics {
		list(topic.ID, prose(topic.Title))
	}
	for _, id := range slices.Sorted(maps.Keys(topics)) {
		list(id, s.unknown("A topic", id))
	}
	return section
}
