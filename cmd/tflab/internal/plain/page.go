package plain

import (
	"fmt"
	"io"
	"regexp"
	"strings"

	"tflab/internal/markdown"
	"tflab/internal/suggest"
	"tflab/internal/view"
	"tflab/labs/course"
)

var itemMarker = regexp.MustCompile(`^(- |\d+\. )?`)

// Page writes a page as Markdown, followed by the commands that open its labs.
func Page(w io.Writer, p *course.Page) {
	fmt.Fprintf(w, "# %s\n\n", p.Title)
	wrapMarkdown(w, p.Markdown)
	if len(p.Labs) > 0 {
		fmt.Fprintln(w)
	}
	for _, lab := range p.Labs {
		fmt.Fprintf(w, "Lab %d: %s\n  %s\n", lab.Number, lab.Title, suggest.Tflab("lesson", lab.ID))
	}
}

// Matches writes what a search found, each with the command that prints it.
func Matches(w io.Writer, matches []course.Match) {
	for i, m := range matches {
		if i > 0 {
			fmt.Fprintln(w)
		}
		number := fmt.Sprintf("%d. ", i+1)
		indent := strings.Repeat(" ", len(number))
		Wrap(w, number, fmt.Sprintf("%s (%s)", m.Title, view.Origin(m)))
		if m.Excerpt != "" && m.Excerpt != m.Title {
			Wrap(w, indent, m.Excerpt)
		}
		command := suggest.Tflab("reference", m.ID())
		switch m.Kind {
		case course.PageOfLab:
			command = suggest.Tflab("lesson", m.Name)
		case course.PageOfReference:
			command = suggest.Tflab("reference", m.Name)
		}
		fmt.Fprintln(w, indent+"Read it: "+command)
	}
}

// Glossary writes every term, with the ids of its labs.
func Glossary(w io.Writer, terms []course.Match) {
	fmt.Fprintln(w, "# Glossary")
	for _, term := range terms {
		fmt.Fprintf(w, "\n## %s\n\n", term.Title)
		wrapMarkdown(w, term.Markdown)
		var ids []string
		for _, lab := range term.Labs {
			ids = append(ids, lab.ID)
		}
		if len(ids) > 0 {
			fmt.Fprintln(w)
			Wrap(w, "Taught in: ", strings.Join(ids, ", "))
		}
	}
}

// wrapMarkdown breaks the paragraphs and the items that are one long line.
func wrapMarkdown(w io.Writer, text string) {
	for _, line := range markdown.Lines(text) {
		if marker := itemMarker.FindString(line.Text); line.Kind == markdown.Other && len(line.Text) > width {
			Wrap(w, marker, line.Text[len(marker):])
		} else {
			fmt.Fprintln(w, line.Text)
		}
	}
}
