package search

import (
	"math"
	"slices"
)

// Hit is a document that has enough of a query.
type Hit struct {
	Document int
	Score    float64
	// Passages has a score for each passage, which leaves out the passage's weight.
	Passages []float64
	// Exact lists the passages whose words are those of the query, and no others.
	Exact []int
}

// The ranking is BM25 over weighted passages, plus a share for the best passage, so that words count more together.
const (
	saturation   = 2.5
	lengthEffect = 0.45
	passageShare = 0.3
	// heaviestPassage caps the weight of the best passage, so that one word in a title is not enough.
	heaviestPassage = 3
	// usualPassage is the length beyond which a passage counts for less.
	usualPassage = 15
)

// tally is a Hit in the making.
type tally struct {
	Hit
	// covered has the stems of the query that the document has, itself or as a synonym.
	covered map[string]bool
	// stems counts the stems of the query in each passage.
	stems []int
}

// Search scores the documents that have a third of the query's words, or three of them. It keeps their order.
func (x *Index) Search(text string) []Hit {
	q := x.parse(text)
	tallies := make([]*tally, len(x.documents))
	for _, t := range q.terms {
		x.count(q, t, tallies)
	}
	var hits []Hit
	for d, t := range tallies {
		if t == nil || len(t.covered) < min(3, (q.distinct+2)/3) {
			continue
		}
		best := 0.0
		for i, p := range x.documents[d] {
			t.Passages[i] /= math.Pow(max(1, float64(p.length)/usualPassage), 0.3)
			best = max(best, t.Passages[i]*min(p.weight, heaviestPassage))
			if t.stems[i] == q.distinct && p.length <= q.length {
				t.Exact = append(t.Exact, i)
			}
		}
		t.Score += passageShare * best
		hits = append(hits, t.Hit)
	}
	return hits
}

// count adds one term to the tally of each document that has it.
func (x *Index) count(q query, t weighted, tallies []*tally) {
	places := x.places[t.text]
	frequency := map[int32]float64{}
	for _, at := range places {
		frequency[at.document] += x.documents[at.document][at.passage].weight
	}
	having := float64(len(frequency))
	worth := t.weight * math.Log(1+(float64(len(x.documents))-having+0.5)/(having+0.5))
	for d, f := range frequency {
		if tallies[d] == nil {
			n := len(x.documents[d])
			tallies[d] = &tally{Hit{Document: int(d), Passages: make([]float64, n)}, map[string]bool{}, make([]int, n)}
		}
		f /= 1 - lengthEffect + lengthEffect*x.lengths[d]/x.meanLength
		tallies[d].Score += worth * f / (f + saturation)
		for _, stem := range q.asked[t.first : t.last+1] {
			if stem != "" {
				tallies[d].covered[stem] = true
			}
		}
	}
	for _, at := range slices.Compact(slices.Clone(places)) {
		tallies[at.document].Passages[at.passage] += worth
		if t.kind == stemTerm {
			tallies[at.document].stems[at.passage]++
		}
	}
}
