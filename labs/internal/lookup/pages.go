package lookup

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"tflab/labs/course"
	"tflab/labs/internal/present"
	"tflab/labs/internal/spec"
)

// How likely each kind of page is to be the one that is wanted, if its words fit as well as another's.
const (
	labPrior       = 1
	referencePrior = 0.85
	symptomPrior   = 0.85
	termPrior      = 0.7
	errorPrior     = 0.5
	labErrorPrior  = 0.4
)

// labDocument also gives the lab's cloud page, or nil.
func labDocument(c *spec.Course, entry *course.Lab, files *spec.Lookup) (*document, *course.Page) {
	lesson := c.Prose(entry)
	page := &course.Page{Kind: course.PageOfLab, Name: entry.ID, Title: entry.Title, Markdown: outline(lesson), Labs: []*course.Lab{entry}}
	d := newDocument(page, labPrior, append([]string{entry.ID}, files.AskedOfLab[entry.ID]...))
	d.addMarkdown(source{page: page}, entry.Summary, summaryWeight)
	d.addLesson(lesson)
	for _, symptom := range files.Symptoms {
		for _, cause := range symptom.Causes {
			if cause.Lab == entry {
				d.addHidden(source{page: page}, symptom.Title+". "+cause.Text, textWeight)
			}
		}
	}
	cloud, err := c.CloudPage(entry)
	if err != nil || cloud == nil {
		return d, nil
	}
	from := source{page: &course.Page{Kind: course.PageOfCloud, Name: entry.ID, Title: cloud.Title, Markdown: cloud.Markdown, Labs: page.Labs}}
	d.addShown(from, cloud.Title, summaryWeight)
	d.addMarkdown(from, cloud.Markdown, textWeight)
	return d, from.page
}

func (d *document) addLesson(lesson *course.Lesson) {
	d.addMarkdown(source{page: d.page}, lesson.Takeaway, summaryWeight)
	d.addHidden(source{page: d.page}, lesson.Task, asideWeight)
	for i, step := range lesson.Steps {
		from := source{d.page, i + 1}
		d.addHidden(from, step.Title, summaryWeight)
		d.addMarkdown(from, step.Before+"\n\n"+step.After, textWeight)
	}
}

func outline(lesson *course.Lesson) string {
	text := lesson.Summary
	if lesson.Takeaway != "" {
		text += "\n\n## What to remember\n\n" + lesson.Takeaway
	}
	text += "\n\n## The steps of the lesson\n"
	for i, step := range lesson.Steps {
		text += fmt.Sprintf("\n%d. %s", i+1, step.Title)
	}
	return text
}

func referenceDocument(track *course.Track, asked []string) *document {
	page := &course.Page{Kind: course.PageOfReference, Name: track.ID, Title: track.Title, Markdown: strings.TrimSpace(track.Reference), Labs: track.Labs}
	if first, rest, _ := strings.Cut(page.Markdown, "\n"); strings.HasPrefix(first, "# ") {
		page.Title, page.Markdown = first[len("# "):], strings.TrimSpace(rest)
	}
	d := newDocument(page, referencePrior, asked)
	d.addMarkdown(source{page: page}, page.Markdown, textWeight)
	return d
}

// entryDocument is for a term or a symptom.
func entryDocument(kind course.PageKind, e spec.Entry, prior float64) *document {
	text := e.Text + "\n"
	for i, cause := range e.Causes {
		text += fmt.Sprintf("\n%d. %s", i+1, cause.Text)
		if cause.Lab != nil {
			text += fmt.Sprintf(" (Lab %d)", cause.Lab.Number)
		}
	}
	page := &course.Page{Kind: kind, Name: e.ID, Title: e.Title, Markdown: strings.TrimSpace(text), Labs: e.Labs}
	d := newDocument(page, prior, e.Asked)
	d.addMarkdown(source{page: page}, e.Text, textWeight)
	for _, cause := range e.Causes {
		d.addMarkdown(source{page: page}, cause.Text, textWeight)
	}
	return d
}

// errorDocument gives nil if neither tflab nor the course explains the error.
func errorDocument(x present.ErrorPage, e spec.Entry) *document {
	if x.Meaning == "" && len(x.Causes) == 0 && e.Text == "" {
		return nil
	}
	title := brokenOff.ReplaceAllString(x.Summaries[0], " …")
	page := &course.Page{Kind: course.PageOfError, Name: string(x.Kind), Title: title, Labs: e.Labs}
	d := newDocument(page, errorPrior, slices.Concat(x.Summaries[1:], e.Asked))
	if x.OnlyInLabs {
		d.prior = labErrorPrior
	}
	var parts []string
	for _, text := range slices.Concat([]string{x.Meaning}, x.Causes, []string{e.Text}) {
		d.addMarkdown(source{page: page}, text, textWeight)
	}
	if x.Meaning != "" {
		parts = append(parts, x.Meaning)
	}
	if len(x.Causes) > 0 {
		lead := "Look for the case that fits your code."
		if strings.Contains(strings.Join(x.Causes, ""), "`NAME`") {
			lead += " `NAME` stands for a name in your code."
		}
		parts = append(parts, lead, "- "+strings.Join(x.Causes, "\n- "))
	}
	page.Markdown = strings.TrimSpace(strings.Join(append(parts, e.Text), "\n\n"))
	return d
}

// brokenOff matches the end of a summary's start where a name follows in the message.
var brokenOff = regexp.MustCompile(`(?: ['"]?|[:\[])$`)
