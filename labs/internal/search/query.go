package search

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/agext/levenshtein"
)

// mostWords bounds the work for a pasted log.
const mostWords = 200

// query is what was typed, as terms.
type query struct {
	terms []weighted
	// asked has the stem of each word that counts, and is empty for a filler.
	asked []string
	// length counts the stems in asked, and distinct the different ones.
	length, distinct int
}

type weighted struct {
	term
	weight float64
}

// termWeights says how much each kind of term counts, beside how rare it is.
var termWeights = map[termKind]float64{stemTerm: 1, nameTerm: 1.2, pairTerm: 0.35, senseTerm: 0.9}

// partWeight is for one word of an identifier, which also counts as a whole.
const partWeight = 0.4

func (x *Index) parse(text string) query {
	words := stemmer{}.split(text)
	words = words[:min(len(words), mostWords)]
	for i, w := range words {
		if !w.filler && w.name == "" && !x.knows(w.stem) {
			words[i] = x.meant(w, i == len(words)-1)
		}
	}
	if last := len(words) - 1; last >= 0 && words[last].name != "" && !x.knows(words[last].name) {
		words[last] = x.completePart(words[last])
	}
	onlyFillers := !slices.ContainsFunc(words, func(w word) bool { return !w.filler })
	q := query{asked: make([]string, len(words))}
	for i, w := range words {
		if w.filler && !onlyFillers {
			continue
		}
		if !slices.Contains(q.asked, w.stem) {
			q.distinct++
		}
		q.asked[i] = w.stem
		q.length++
	}
	x.terms(words, func(t term) {
		weight := termWeights[t.kind]
		switch {
		case t.kind == fillerTerm && onlyFillers:
			weight = partWeight
		case t.kind == stemTerm && words[t.first].name != "":
			weight = partWeight
		}
		if weight > 0 && !slices.ContainsFunc(q.terms, func(seen weighted) bool { return seen.text == t.text }) {
			q.terms = append(q.terms, weighted{t, weight})
		}
	})
	return q
}

func (x *Index) knows(term string) bool { return len(x.places[term])+len(x.thesaurus[term]) > 0 }

// meant finds the word that an unknown one was meant to be: one that it starts, if it is still being typed,
// or one that differs by a slip. Of several, it takes the commonest.
func (x *Index) meant(typed word, last bool) word {
	const leastStart, leastSlip = 3, 6
	if strings.ContainsFunc(typed.text, unicode.IsDigit) {
		return typed
	}
	best := typed
	for _, w := range x.words {
		started := last && len(typed.text) >= leastStart && strings.HasPrefix(w.text, typed.text)
		if !started && (len(typed.text) < leastSlip || !isSlip(typed.text, w.text)) {
			continue
		}
		if cmp.Or(len(x.places[w.stem])-len(x.places[best.stem]), strings.Compare(best.text, w.text)) > 0 {
			best = w
		}
	}
	return best
}

// completePart does the same for the last word of an identifier that is still being typed.
func (x *Index) completePart(typed word) word {
	if x.knows(typed.stem) {
		return typed
	}
	w := x.meant(typed, true)
	w.name = typed.name
	return w
}

// isSlip reports whether one letter is wrong, missing or extra, or two are swapped. The first letter must be right,
// because "locking" is not a slip for "blocking".
func isSlip(typed, known string) bool {
	if typed[0] != known[0] || len(typed) > len(known)+1 || len(known) > len(typed)+1 {
		return false
	}
	for i := 1; i+1 < len(typed) && len(typed) == len(known); i++ {
		if typed[:i]+typed[i+1:i+2]+typed[i:i+1]+typed[i+2:] == known {
			return true
		}
	}
	return levenshtein.Distance(typed, known, nil) == 1
}
