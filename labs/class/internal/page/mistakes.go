package page

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// mistake is a check, and how many failed it at least once, of those who had its lab checked.
type mistake struct {
	Lab, Check prose
	Known      bool // the course has the check, so Check is its title
	Failed     share
}

func (s source) mistakes() ranking[mistake] {
	list := ranking[mistake]{All: len(s.Mistakes)}
	for _, m := range top(s.Mistakes) {
		row := mistake{Check: s.unknown("A check", m.Check), Failed: share{m.Learners, m.Of}}
		row.Lab, _ = s.labTitle(m.Lab)
		if lesson := s.lesson(m.Lab); lesson != nil && lesson.CheckTitles[m.Check] != "" {
			row.Check, row.Known = prose(lesson.CheckTitles[m.Check]), true
		}
		list.Top = append(list.Top, row)
	}
	return list
}

// missedQuestion is a question, and how many answered it wrongly at least once, of those whose marks are known.
type missedQuestion struct {
	Place, Situation, Prompt, Right prose
	Missed                          share
	// Wrong holds the commonest wrong choice, or each of those that tie. WrongBy is how many chose each.
	Wrong   []prose
	WrongBy int
}

func (s source) missedQuestions() ranking[missedQuestion] {
	missed := map[string]share{}
	for _, p := range s.People {
		for key, mark := range p.Marks {
			count := missed[key]
			count.add(mark.Missed)
			missed[key] = count
		}
	}
	maps.DeleteFunc(missed, func(_ string, count share) bool { return count.N == 0 })
	keys := slices.SortedFunc(maps.Keys(missed), func(a, b string) int {
		return cmp.Or(missed[b].N-missed[a].N, missed[a].Of-missed[b].Of, cmp.Compare(a, b))
	})
	list := ranking[missedQuestion]{All: len(keys)}
	for _, key := range top(keys) {
		owner, id, _ := strings.Cut(key, "/")
		q := s.question(owner, id)
		row := missedQuestion{
			Place: s.place(owner), Situation: prose(q.Situation), Prompt: prose(q.Prompt),
			Right: choiceText(q.Question, q.Right), Missed: missed[key],
		}
		chosen := map[string]int{}
		for _, p := range s.People {
			chosen[p.Marks[key].Wrong]++
		}
		for _, choice := range q.Choices {
			if n := chosen[choice.ID]; n > row.WrongBy {
				row.Wrong, row.WrongBy = []prose{prose(choice.Text)}, n
			} else if n > 0 && n == row.WrongBy {
				row.Wrong = append(row.Wrong, prose(choice.Text))
			}
		}
		list.Top = append(list.Top, row)
	}
	return list
}
