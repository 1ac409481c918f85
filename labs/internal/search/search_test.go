package search

import (
	"cmp"
	"slices"
	"strings"
	"testing"
)

func TestSearchFindsWordsTheirFormsAndTheirSynonyms(t *testing.T) {
	texts := []string{
		"The lock file holds providers.",
		"A removed block is blocking the plan.",
		"Renaming a resource needs care.",
		"An outage follows each release.",
		"Set prevent_destroy on a database.",
		"Nothing can prevent a flood, or destroy one.",
		"A plan shows +/- or -/+ for it.",
		"It can't be undone.",
	}
	var documents [][]Passage
	for _, text := range texts {
		documents = append(documents, []Passage{{Text: text, Weight: 1}})
	}
	x := New(documents, [][]string{{"outage", "goes down", "take down", "downtime"}, {"", "?"}})
	for query, want := range map[string][]int{
		"lock":                     {0},
		"LOCKING":                  {0},
		"blocks":                   {1},
		"renamed resources":        {2},
		"downtime":                 {3},
		"take it down":             {3},
		"it goes down":             {3},
		"prevent_destroy":          {4, 5},
		"+/-":                      {6},
		"cannot be undone":         {7},
		"datab":                    {4}, // still being typed
		"datab kubernetes":         nil,
		"dtaabase":                 {4},
		"relaese":                  {3},
		"ock":                      nil,
		"lock one two three four5": nil, // too little of it is there
		"":                         nil,
		"│ ╵ _ \xff":               nil,

		strings.Repeat("lock ", 100000): {0},
	} {
		hits := x.Search(query)
		slices.SortStableFunc(hits, func(a, b Hit) int { return cmp.Compare(b.Score, a.Score) })
		var got []int
		for _, hit := range hits {
			got = append(got, hit.Document)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%.40q finds %v, want %v", query, got, want)
		}
	}
}

func TestWordsCountMoreInATitleAndTogether(t *testing.T) {
	x := New([][]Passage{
		{{"split states", 5}, {"red green", 1}},
		{{"red green", 5}, {"split states", 1}},
		{{"red green", 5}, {"split", 1}, {"states", 1}},
	}, nil)
	hits := x.Search("split a state")
	if len(hits) != 3 || hits[0].Score <= hits[1].Score || hits[1].Score <= hits[2].Score {
		t.Fatalf("the scores don't fall from a title, to one passage, to two: %v", hits)
	}
	if !slices.Equal(hits[1].Exact, []int{1}) || len(hits[2].Exact) > 0 {
		t.Errorf("the exact passages are %v and %v", hits[1].Exact, hits[2].Exact)
	}
}
