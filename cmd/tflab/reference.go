package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"tflab/cmd/tflab/internal/plain"
	"tflab/internal/textfile"
	"tflab/labs/course"
	"tflab/labs/tutor"
)

const (
	shownMatches = 5
	// mostPiped is how many bytes of a piped log are read.
	mostPiped = 16 << 20
)

func newReferenceCmd(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "reference [TRACK | PAGE | WORDS... | -]",
		Short: "Search the course, or print a track's reference",
		Long: `Search the lessons, the references, the cloud pages, the symptoms, the glossary
and the explanations of errors. Give a few words, a question, or an error
message in quotes. With -, the text is read from standard input. Exit 1 if
nothing matches.

A track's id prints its reference, and no argument prints all the references.
"glossary" prints the glossary, and "symptoms" lists the symptoms.`,
		Example: `  tflab reference lifecycle
  tflab reference rename a resource
  tflab reference "Error: Instance cannot be destroyed"
  terraform plan 2>&1 | tflab reference -`,
		RunE: func(_ *cobra.Command, args []string) error {
			t, err := a.tutor()
			if err != nil {
				return err
			}
			query := strings.Join(args, " ")
			if track := t.Course().Track(query); track != nil {
				return a.printReferences([]*course.Track{track})
			}
			if strings.TrimSpace(query) == "" {
				return a.printReferences(t.Course().Tracks)
			}
			if query == "-" {
				piped, err := io.ReadAll(io.LimitReader(a.in, mostPiped))
				if err != nil {
					return err
				}
				return a.search(t, textfile.Decode(piped))
			}
			if printed, err := a.printNamed(t, query); printed || err != nil {
				return err
			}
			return a.search(t, query)
		},
	}
}

func (a *app) printReferences(tracks []*course.Track) error {
	text := course.Reference(tracks, "")
	if text == "" {
		fmt.Fprintln(a.err, "tflab: there is no reference to print. Give some words to search the course.")
		return exitStatus(exitNotYet)
	}
	fmt.Fprintln(a.out, text)
	return nil
}

// printNamed prints the glossary, the symptoms, or the page that has an id, and reports whether name was one of those.
func (a *app) printNamed(t *tutor.Tutor, name string) (bool, error) {
	prefix, _, _ := strings.Cut(name, ":")
	kind := course.PageKind(prefix)
	switch name {
	case "glossary":
		kind = course.PageOfTerm
	case "symptoms":
		kind = course.PageOfSymptom
	}
	pages, err := t.Pages(kind)
	if len(pages) == 0 {
		return false, err
	}
	switch name {
	case "glossary":
		plain.Glossary(a.out, pages)
	case "symptoms":
		for i := range pages {
			pages[i].Excerpt = ""
		}
		plain.Matches(a.out, pages)
	default:
		i := slices.IndexFunc(pages, func(m course.Match) bool { return m.ID() == name })
		if i < 0 {
			return false, nil
		}
		plain.Page(a.out, pages[i].Page)
	}
	return true, nil
}

func (a *app) search(t *tutor.Tutor, query string) error {
	matches, err := t.Search(query)
	if err != nil {
		return err
	}
	if len(matches) == 0 {
		fmt.Fprintln(a.err, "tflab: nothing in the course matches. Try other words.")
		return exitStatus(exitNotYet)
	}
	matches = matches[:min(len(matches), shownMatches)]
	// A short page that answers the search is printed whole, so that no second command is needed.
	best := matches[0]
	if best.Kind == course.PageOfSymptom || best.Answer && (best.Kind == course.PageOfError || best.Kind == course.PageOfTerm) {
		plain.Page(a.out, best.Page)
		if matches = matches[1:]; len(matches) > 0 {
			fmt.Fprint(a.out, "\n## Other pages that match\n\n")
		}
	}
	plain.Matches(a.out, matches)
	return nil
}
