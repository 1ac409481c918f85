// Package page writes a class's results as one HTML page, to hand over after a workshop.
// The page has no script and loads nothing. All text reaches it through html/template.
package page

import (
	"cmp"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"html/template"
	"io"
	"slices"
	"time"

	"github.com/dustin/go-humanize/english"

	"tflab/labs/class/internal/host"
	"tflab/labs/internal/safetext"
	"tflab/labs/tutor"
)

// Options shape a report.
type Options struct {
	// Title heads the page. If it is empty, the course's title does.
	Title string
	// Anonymous leaves out names, the order of seats, and any other text that came from a learner.
	Anonymous bool
}

var (
	//go:embed page.css
	style string
	//go:embed *.html
	templates embed.FS
)

// page is all that the templates show.
type page struct {
	Title, Course, Dates string
	Anonymous            bool
	Style                template.CSS
	Policy               string

	// Learners counts everyone who joined. Idle of them opened no lab, and Older use a tflab that reports less.
	Learners, Idle, Older int
	Damaged               int

	labSection
	People    peopleSection
	Mistakes  ranking[mistake]
	Questions ranking[missedQuestion]
	Votes     []vote
	Placement placementSection
}

// source is what a page is made from.
type source struct {
	host.Results
	Options
	tutor *tutor.Tutor
}

// Write writes the report. Titles and questions come from t's course, which needs no engine.
func Write(w io.Writer, results host.Results, t *tutor.Tutor, opts Options) error {
	s := source{results, opts, t}
	digest := sha256.Sum256([]byte(style))
	p := page{
		Title: cmp.Or(safetext.Line(opts.Title), safetext.Line(t.Course().Title)), Course: safetext.Line(t.Course().Title),
		Dates: s.dates(), Anonymous: opts.Anonymous, Style: template.CSS(style),
		Policy:   "default-src 'none'; style-src 'sha256-" + base64.StdEncoding.EncodeToString(digest[:]) + "'; base-uri 'none'; form-action 'none'",
		Learners: len(s.People), Damaged: s.Damaged,
		labSection: s.labs(), Mistakes: s.mistakes(), Questions: s.missedQuestions(), Votes: s.votes(), Placement: s.placement(),
	}
	p.People = s.people(p.labSection)
	for _, person := range s.People {
		if len(person.Labs) == 0 {
			p.Idle++
		}
		if !person.Detailed {
			p.Older++
		}
	}
	functions := template.FuncMap{"count": func(n int, noun string) string { return english.Plural(n, noun, "") }}
	layout, err := template.New("page.html").Funcs(functions).ParseFS(templates, "*.html")
	if err != nil {
		return err
	}
	return layout.Execute(w, p)
}

// dates runs from the day on which the class was opened to that of its last result.
func (s source) dates() string {
	times := []time.Time{s.Created}
	for _, p := range s.People {
		times = append(times, p.Updated)
	}
	const day = "2 January 2006"
	first, last := s.Created.Local().Format(day), slices.MaxFunc(times, time.Time.Compare).Local().Format(day)
	if first == last {
		return first
	}
	return first + " to " + last
}
