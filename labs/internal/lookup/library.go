// Package lookup gathers all that a learner can look up in a course, and searches it.
package lookup

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"tflab/internal/problem"
	"tflab/labs/course"
	"tflab/labs/internal/present"
	"tflab/labs/internal/safetext"
	"tflab/labs/internal/search"
	"tflab/labs/internal/spec"
)

// Library is a course's pages. It is safe for concurrent use.
type Library struct {
	documents  []*document
	cloudPages []course.Match
	index      *search.Index
}

// New reads a whole course. Its error is a course.Faults.
func New(c *spec.Course) (*Library, error) {
	files, err := c.Lookup()
	if err != nil {
		return nil, err
	}
	labs := c.Labs()
	l, cloudPages := &Library{documents: make([]*document, len(labs))}, make([]*course.Page, len(labs))
	var reading sync.WaitGroup
	for i, lab := range labs {
		reading.Go(func() { l.documents[i], cloudPages[i] = labDocument(c, lab, files) })
	}
	reading.Wait()
	for _, page := range cloudPages {
		if page != nil {
			l.cloudPages = append(l.cloudPages, course.Match{Page: page})
		}
	}
	for _, track := range c.Tracks {
		if track.Reference != "" {
			l.documents = append(l.documents, referenceDocument(track, files.AskedOfTrack[track.ID]))
		}
	}
	for _, symptom := range files.Symptoms {
		l.documents = append(l.documents, entryDocument(course.PageOfSymptom, symptom, symptomPrior))
	}
	slices.SortStableFunc(files.Terms, func(a, b spec.Entry) int { return strings.Compare(sortKey(a), sortKey(b)) })
	for _, term := range files.Terms {
		l.documents = append(l.documents, entryDocument(course.PageOfTerm, term, termPrior))
	}
	for _, x := range present.ErrorPages() {
		if d := errorDocument(x, files.Errors[x.Kind]); d != nil {
			l.documents = append(l.documents, d)
		}
	}
	texts := make([][]search.Passage, len(l.documents))
	for i, d := range l.documents {
		for _, p := range d.passages {
			texts[i] = append(texts[i], p.Passage)
		}
	}
	l.index = search.New(texts, files.Synonyms)
	return l, nil
}

func sortKey(term spec.Entry) string { return strings.ToLower(strings.TrimLeft(term.Title, "`-")) }

// Pages lists the pages of one kind, each with its first paragraph.
func (l *Library) Pages(kind course.PageKind) (pages []course.Match) {
	if kind == course.PageOfCloud {
		return slices.Clone(l.cloudPages)
	}
	for _, d := range l.documents {
		if d.page.Kind == kind {
			pages = append(pages, d.match(nil))
		}
	}
	return pages
}

const (
	mostMatches = 20
	// leastShare is the part of the best score below which a page is left out.
	leastShare = 0.2
	// namedBoost is for a page whose title, or another name for it, is the whole query.
	namedBoost = 2
	// repeatShare scales each further page of one kind, so that short pages of one kind don't hide the labs.
	repeatShare = 0.75
)

type result struct {
	course.Match
	score float64
}

// Search puts the errors that the query quotes first, then the first lab for each, and then the pages that fit best.
func (l *Library) Search(query string) []course.Match {
	query = safetext.Text(query)
	ranked := l.rank(query)
	var quoted, labs []course.Match
	for _, kind := range problem.Pasted(query) {
		pages := slices.Concat(ranked, l.Pages(course.PageOfError))
		at := slices.IndexFunc(pages, func(m course.Match) bool { return m.Kind == course.PageOfError && m.Name == string(kind) })
		if at < 0 {
			continue
		}
		m := pages[at]
		m.Answer = true
		quoted = append(quoted, m)
		// Of an error's labs, the words around the error say which one fits.
		candidates := slices.Concat(ranked, l.Pages(course.PageOfLab))
		i := slices.IndexFunc(candidates, func(r course.Match) bool { return isLab(r.Page) && slices.Contains(m.Labs, r.Labs[0]) })
		if i >= 0 {
			labs = append(labs, candidates[i])
		}
	}
	var all []course.Match
	for _, m := range slices.Concat(quoted, labs, ranked) {
		same := func(seen course.Match) bool {
			return seen.Page == m.Page || isLab(seen.Page) && isLab(m.Page) && seen.Name == m.Name
		}
		if len(all) < mostMatches && !slices.ContainsFunc(all, same) {
			all = append(all, m)
		}
	}
	return all
}

func isLab(p *course.Page) bool { return p.Kind == course.PageOfLab || p.Kind == course.PageOfCloud }

func (l *Library) rank(query string) (matches []course.Match) {
	var results []result
	for _, hit := range l.index.Search(query) {
		d := l.documents[hit.Document]
		r := result{d.match(hit.Passages), hit.Score * d.prior}
		if slices.ContainsFunc(hit.Exact, func(i int) bool { return d.passages[i].names }) {
			r.score, r.Answer = r.score*namedBoost, true
		}
		results = append(results, r)
	}
	bestFirst := func(a, b result) int { return cmp.Compare(b.score, a.score) }
	slices.SortStableFunc(results, bestFirst)
	results = slices.DeleteFunc(results, func(r result) bool { return r.score < leastShare*results[0].score })
	shares := map[course.PageKind]float64{}
	for i, r := range results {
		if !isLab(r.Page) {
			share := cmp.Or(shares[r.Kind], 1)
			results[i].score, shares[r.Kind] = r.score*share, share*repeatShare
		}
	}
	slices.SortStableFunc(results, bestFirst)
	for _, r := range results {
		matches = append(matches, r.Match)
	}
	return matches
}
