// Package search ranks documents by whole words, their forms and their synonyms. It knows nothing of courses.
package search

// Passage is a title, a paragraph or a row of a document.
type Passage struct {
	Text string
	// Weight is 1 for ordinary text. A passage with more says what the whole document is about.
	Weight float64
}

// Index holds documents, each of which is a list of passages. It is safe for concurrent use.
type Index struct {
	documents [][]passage
	// lengths has the weight of all the words of each document.
	lengths    []float64
	meanLength float64
	// places has, for each term, the passages that hold it. A passage is there once for each time that it does.
	places    map[string][]place
	words     stemmer
	thesaurus thesaurus
}

type passage struct {
	weight float64
	// length doesn't count fillers.
	length int
}

type place struct{ document, passage int32 }

// New indexes documents. Each group of synonyms lists words and phrases that stand for each other.
func New(documents [][]Passage, synonyms [][]string) *Index {
	x := &Index{
		documents: make([][]passage, len(documents)), lengths: make([]float64, len(documents)),
		places: map[string][]place{}, words: stemmer{},
	}
	x.thesaurus = newThesaurus(synonyms, x.words)
	for d, document := range documents {
		for p, source := range document {
			length := 0
			x.terms(x.words.split(source.Text), func(t term) {
				if t.kind == stemTerm {
					length++
				}
				x.places[t.text] = append(x.places[t.text], place{int32(d), int32(p)})
			})
			x.documents[d] = append(x.documents[d], passage{source.Weight, length})
			x.lengths[d] += float64(length) * min(source.Weight, 1)
		}
		x.meanLength += x.lengths[d] / float64(len(documents))
	}
	return x
}

// term is something that a text and a query can have in common.
type term struct {
	text string
	kind termKind
	// The term stands for the words from first to last.
	first, last int
}

type termKind int

const (
	stemTerm termKind = iota
	fillerTerm
	// nameTerm is a whole identifier.
	nameTerm
	// pairTerm is two words with only fillers between them.
	pairTerm
	// senseTerm is a group of synonyms.
	senseTerm
)

func (x *Index) terms(words []word, found func(term)) {
	previous := -1
	for i, w := range words {
		for _, p := range x.thesaurus[w.stem] {
			if n := p.span(words[i:]); n > 0 {
				found(term{p.sense, senseTerm, i, i + n - 1})
			}
		}
		if w.name != "" && (i == 0 || words[i-1].name != w.name) {
			last := i
			for last+1 < len(words) && words[last+1].name == w.name {
				last++
			}
			found(term{w.name, nameTerm, i, last})
		}
		if w.filler {
			found(term{w.stem, fillerTerm, i, i})
			continue
		}
		found(term{w.stem, stemTerm, i, i})
		if previous >= 0 {
			found(term{words[previous].stem + " " + w.stem, pairTerm, previous, i})
		}
		previous = i
	}
}
