package page

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"tflab/labs/class/internal/host"
	"tflab/labs/progress"
)

// These limits keep the tables within a printed page's width, and the report of a large class short.
const (
	mostMarksBesideTotals = 12
	mostMarksInATable     = 40
	mostRowsOfDetail      = 300
)

type peopleSection struct {
	Rows   []personRow
	Tables []peopleTable
	// PassedAll counts those who passed every one of the class's labs.
	PassedAll share
	// InDetail is set if each learner also gets a table of their labs.
	InDetail, Answered, Placed bool
}

// peopleTable has the marks of the labs from From up to To, and perhaps the totals.
type peopleTable struct {
	From, To int
	Totals   bool
}

type personRow struct {
	Name  string
	Older bool
	// Marks and the totals are for the class's labs. Labs has every lab that the learner opened.
	Marks           []outcome
	Passed          share
	Attempts, Hints int
	Time            seconds
	FirstTry        share
	Scores          []share
	Labs            []personLab
}

type personLab struct {
	Number  int
	Title   prose
	Outcome outcome
	// StuckWithSolution is set if the solution was read, and the lab is still not passed.
	StuckWithSolution bool
	Attempts, Hints   int
	Time              seconds
}

func (s source) people(labs labSection) peopleSection {
	section, detailRows := peopleSection{Tables: peopleTables(len(labs.Labs))}, 0
	namesakes := map[string]int{}
	for _, p := range s.People {
		namesakes[p.Name]++
	}
	for _, p := range s.People {
		row := s.personRow(p, labs)
		if !s.Anonymous {
			row.Name = p.Name
			if namesakes[p.Name] > 1 {
				row.Name = fmt.Sprintf("%s (seat %d)", p.Name, p.Seat)
			}
		}
		section.Rows = append(section.Rows, row)
		detailRows += 1 + len(row.Labs)
		section.PassedAll.add(row.Passed.N == row.Passed.Of)
		section.Answered = section.Answered || row.FirstTry.Of > 0
		section.Placed = section.Placed || len(row.Scores) > 0
	}
	section.InDetail = detailRows <= mostRowsOfDetail
	if s.Anonymous {
		numberByResults(section.Rows)
	} else {
		letters := func(row personRow) string { return norm.NFD.String(strings.ToLower(row.Name)) } // É comes with E
		slices.SortStableFunc(section.Rows, func(a, b personRow) int { return cmp.Compare(letters(a), letters(b)) })
	}
	return section
}

// numberByResults orders the rows by nothing but what they show, so that a row's place tells nothing of a seat or a name.
func numberByResults(rows []personRow) {
	slices.SortFunc(rows, func(a, b personRow) int {
		if order := cmp.Or(b.Passed.N-a.Passed.N, int(a.Time-b.Time)); order != 0 {
			return order
		}
		return cmp.Compare(fmt.Sprint(a), fmt.Sprint(b))
	})
	for i := range rows {
		rows[i].Name = fmt.Sprint("Learner ", i+1)
	}
}

func (s source) personRow(p host.Person, labs labSection) personRow {
	row := personRow{Older: !p.Detailed}
	for _, lab := range slices.Concat(labs.Labs, labs.OtherLabs) {
		l := p.Lab(lab.id)
		if l.Status != progress.New {
			row.Labs = append(row.Labs, personLab{
				Number: lab.Number, Title: lab.Title, Outcome: outcomeOf(l),
				StuckWithSolution: l.Status == progress.Started && l.Solution != nil && *l.Solution,
				Attempts:          l.Attempts, Hints: l.Hints, Time: seconds(l.Seconds),
			})
		}
		if lab.Number > 0 {
			row.Marks = append(row.Marks, outcomeOf(l))
			row.Passed.add(l.Status == progress.Passed)
			row.Attempts, row.Hints, row.Time = row.Attempts+l.Attempts, row.Hints+l.Hints, row.Time+seconds(l.Seconds)
		}
	}
	for _, mark := range p.Marks {
		row.FirstTry.add(!mark.Missed)
	}
	for _, test := range s.testsOf(p) {
		row.Scores = append(row.Scores, scoreOf(test))
	}
	return row
}

func peopleTables(labs int) []peopleTable {
	if labs <= mostMarksBesideTotals {
		return []peopleTable{{To: labs, Totals: true}}
	}
	tables := []peopleTable{{Totals: true}}
	for from := 0; from < labs; from += mostMarksInATable {
		tables = append(tables, peopleTable{From: from, To: min(from+mostMarksInATable, labs)})
	}
	return tables
}
