package search

import (
	"slices"
	"strings"
	"unicode"

	"github.com/kljensen/snowball/english"
)

// word is one word of a text.
type word struct {
	text, stem string
	// filler is set for a word such as "the", which matters only inside a phrase.
	filler, article bool
	// name is the whole identifier, such as prevent_destroy, that the word is a part of. It is empty for other words.
	name string
}

var (
	spelling = strings.NewReplacer(
		"can't", "can not", "can’t", "can not", "cannot", "can not", "won't", "will not", "won’t", "will not",
		"n't", " not", "n’t", " not", "'s", "", "’s", "",
	)
	// symbols are what plans and version constraints use in place of words.
	symbols = []string{"-/+", "+/-", "~>", ">="}
	// telling are the stemmer's stop words that say something about Terraform.
	telling = []string{"after", "all", "before", "between", "each", "other", "own", "same"}
	// articles can stand anywhere in a phrase, so that "remove from state" finds "remove it from the state".
	articles = []string{"a", "an", "the", "it", "its", "them", "my", "our", "your", "this", "that"}
	// idle are the words that nearly every question has.
	idle = []string{
		"terraform", "tf", "want", "wants", "need", "way", "possible", "get", "getting", "use", "using", "please",
		"could", "would", "m", "ve", "ll", "d", "mean", "means", "meaning",
	}
)

// stemmer remembers each word, because stemming is most of the work of indexing.
type stemmer map[string]word

func (s stemmer) split(text string) []word {
	text = spelling.Replace(strings.ToLower(text))
	words := make([]word, 0, strings.Count(text, " ")+1)
	for token := range strings.FieldsFuncSeq(text, isGap) {
		name := ""
		if token = strings.Trim(token, "_"); strings.Contains(token, "_") {
			name = token
		}
		for part := range strings.SplitSeq(token, "_") {
			if part != "" {
				w := s.word(part)
				w.name = name
				words = append(words, w)
			}
		}
	}
	for _, symbol := range symbols {
		if strings.Contains(text, symbol) {
			words = append(words, word{text: symbol, stem: symbol})
		}
	}
	return words
}

func isGap(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }

func (s stemmer) word(text string) word {
	w, known := s[text]
	if !known {
		filler := english.IsStopWord(text) && !slices.Contains(telling, text) || slices.Contains(idle, text)
		w = word{text: text, stem: english.Stem(text, true), filler: filler, article: slices.Contains(articles, text)}
		s[text] = w
	}
	return w
}

// thesaurus holds the phrases of each group of synonyms, by their first stem.
type thesaurus map[string][]phrase

type phrase struct {
	stems []string
	// sense is the term that all the phrases of a group share. No word can be spelled like it.
	sense string
}

func newThesaurus(groups [][]string, s stemmer) thesaurus {
	t := thesaurus{}
	for _, group := range groups {
		for _, text := range group {
			p := phrase{sense: "=" + strings.Join(group, "=")}
			for _, w := range s.split(text) {
				if !w.article {
					p.stems = append(p.stems, w.stem)
				}
			}
			if len(p.stems) == 0 {
				continue
			}
			same := func(q phrase) bool { return q.sense == p.sense && slices.Equal(q.stems, p.stems) }
			if !slices.ContainsFunc(t[p.stems[0]], same) {
				t[p.stems[0]] = append(t[p.stems[0]], p)
			}
		}
	}
	return t
}

// span counts the words that the phrase takes up at the start of some words, and gives 0 if they don't start with it.
// One word of an identifier is not a phrase.
func (p phrase) span(words []word) int {
	if len(p.stems) == 1 && words[0].name != "" {
		return 0
	}
	rest := p.stems
	for i, w := range words {
		switch {
		case w.article:
		case w.stem != rest[0]:
			return 0
		case len(rest) == 1:
			return i + 1
		default:
			rest = rest[1:]
		}
	}
	return 0
}
