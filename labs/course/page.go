package course

// PageKind says where a page comes from. It is also how the page's id starts.
type PageKind string

// The kinds of page.
const (
	PageOfLab       PageKind = "lab"
	PageOfCloud     PageKind = "cloud"
	PageOfReference PageKind = "reference"
	PageOfSymptom   PageKind = "symptom"
	PageOfError     PageKind = "error"
	PageOfTerm      PageKind = "term"
)

// Page is something that a learner can look up.
type Page struct {
	Kind PageKind
	// Name is the id of the lab, track, symptom or term, or the kind of the error.
	Name, Title string
	// Markdown is the page without its title. A lab's page is an outline of its lesson.
	Markdown string
	// Labs teach what the page is about.
	Labs []*Lab
}

// ID names the page in the whole course, as in "term:drift".
func (p *Page) ID() string { return string(p.Kind) + ":" + p.Name }

// Match is a page that a search found.
type Match struct {
	*Page
	// Excerpt is the part of the page that fits best. It is one line, whose only Markdown is `code`.
	Excerpt string
	// Step is the step of the lesson that has the excerpt, counted from 1. It is 0 if no step has it.
	Step int
	// Answer is set if the search named this very page, by its title or by pasting its error.
	Answer bool
}
