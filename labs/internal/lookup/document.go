package lookup

import (
	"regexp"
	"slices"
	"strings"

	"tflab/internal/markdown"
	"tflab/labs/course"
	"tflab/labs/internal/search"
)

// How much a word counts, by where it stands.
const (
	titleWeight   = 5
	askedWeight   = 3
	summaryWeight = 2
	textWeight    = 1
	asideWeight   = 0.4
)

// document is one result of a search. A lab's lesson and its cloud page are one document, so that a lab is found once.
type document struct {
	page *course.Page
	// prior scales the document's score.
	prior    float64
	passages []passage
}

type passage struct {
	search.Passage
	source
	// shown is set if the passage can be an excerpt, and names if it is a name for the page.
	shown, names bool
}

// source is the page that a passage is on, and the step of a lesson, counted from 1.
type source struct {
	page *course.Page
	step int
}

func newDocument(page *course.Page, prior float64, asked []string) *document {
	d := &document{page: page, prior: prior}
	d.addName(page.Title, titleWeight)
	for _, text := range asked {
		d.addName(text, askedWeight)
	}
	return d
}

func (d *document) addName(text string, weight float64) {
	d.passages = append(d.passages, passage{Passage: search.Passage{Text: text, Weight: weight}, source: source{page: d.page}, names: true})
}

func (d *document) addHidden(from source, text string, weight float64) {
	d.passages = append(d.passages, passage{Passage: search.Passage{Text: text, Weight: weight}, source: from})
}

var (
	listMarker = regexp.MustCompile(`^\s*(?:[-*+]|\d+\.)\s+`)
	comment    = regexp.MustCompile(`(?s)<!--.*?-->`)
)

// addMarkdown adds each paragraph, item of a list, row of a table, heading and piece of code.
func (d *document) addMarkdown(from source, text string, weight float64) {
	lines := markdown.Lines(comment.ReplaceAllString(text, ""))
	for i, line := range lines {
		text := strings.ReplaceAll(strings.TrimLeft(line.Text, " \t>"), "**", "")
		continues := i > 0 && (line.Kind == markdown.Continuation || line.Kind == markdown.Code && lines[i-1].Kind == markdown.Code)
		switch {
		case continues:
			d.passages[len(d.passages)-1].Text += " " + text
		case line.Kind == markdown.Code:
			d.addHidden(from, text, asideWeight)
		case line.Kind == markdown.Heading:
			d.addHidden(from, text, summaryWeight)
		case line.Kind == markdown.TableRow && (i+1 < len(lines) && isRule(lines[i+1].Text)):
			d.addHidden(from, text, asideWeight)
		case line.Kind == markdown.TableRow:
			row := strings.Replace(strings.Trim(text, "| "), " | ", ": ", 1)
			d.addShown(from, strings.ReplaceAll(row, " | ", "; "), weight)
		case !isRule(text) && !strings.HasPrefix(text, "```") && !strings.HasPrefix(text, "~~~"):
			d.addShown(from, listMarker.ReplaceAllString(text, ""), weight)
		}
	}
}

func (d *document) addShown(from source, text string, weight float64) {
	d.passages = append(d.passages, passage{Passage: search.Passage{Text: text, Weight: weight}, source: from, shown: true})
}

// isRule reports whether a line has no words, like the one below the head of a table.
func isRule(line string) bool { return strings.Trim(line, "|-: \t") == "" }

// nameLead is how much better than any excerpt a name of the page must fit, for the page to be shown from its start.
const nameLead = 1.2

// match shows a document by the passage with the best score. It shows the first passage if scores is nil, or if the
// search fits the page as a whole.
func (d *document) match(scores []float64) course.Match {
	first := slices.IndexFunc(d.passages, func(p passage) bool { return p.shown })
	if first < 0 {
		return course.Match{Page: d.page}
	}
	best, bestName := first, 0.0
	for i, score := range scores {
		if p := d.passages[i]; p.names {
			bestName = max(bestName, score)
		} else if p.shown && score > scores[best] {
			best = i
		}
	}
	if scores != nil && bestName > nameLead*scores[best] {
		best = first
	}
	p := d.passages[best]
	return course.Match{Page: p.page, Excerpt: strings.Join(strings.Fields(p.Text), " "), Step: p.step}
}
