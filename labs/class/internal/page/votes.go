package page

import (
	"tflab/internal/classroom"
	"tflab/labs/class/internal/host"
)

// vote is how the room answered one question. Own is set for the instructor's own, which has no Place and no right choice.
type vote struct {
	Own                      bool
	Place, Situation, Prompt prose
	Asked                    string
	Voters                   int
	Choices                  []voteChoice
}

type voteChoice struct {
	Text  prose
	Right bool
	Votes share
}

func (s source) votes() (votes []vote) {
	for _, v := range s.Votes {
		votes = append(votes, s.vote(v))
	}
	return votes
}

func (s source) vote(v host.Votes) vote {
	row := vote{Own: v.Own.Prompt != "", Asked: v.Asked.Local().Format("2 January, 15:04")}
	for _, n := range v.Tally {
		row.Voters += n
	}
	others := row.Voters
	list := func(text prose, right bool, n int) {
		row.Choices = append(row.Choices, voteChoice{text, right, share{n, row.Voters}})
		others -= n
	}
	if row.Own {
		row.Prompt = prose(v.Own.Prompt)
		for i, text := range v.Own.Choices {
			list(prose(text), false, v.Tally[classroom.ChoiceID(i)])
		}
	} else {
		q := s.question(v.Owner, v.Question)
		row.Place, row.Situation, row.Prompt = s.place(v.Owner), prose(q.Situation), prose(q.Prompt)
		for _, choice := range q.Choices {
			list(prose(choice.Text), choice.ID == q.Right, v.Tally[choice.ID])
		}
	}
	// A choice that the question does not have is a learner's own text, so it is counted and not shown.
	if others > 0 {
		list("Choices whose words are not known here", false, others)
	}
	return row
}
