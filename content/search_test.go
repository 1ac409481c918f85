package content_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tflab/labs/course"
	"tflab/labs/home"
	"tflab/labs/tutor"
)

var pageKinds = []course.PageKind{
	course.PageOfLab, course.PageOfReference, course.PageOfSymptom, course.PageOfError, course.PageOfTerm,
}

func openForSearch(t *testing.T) *tutor.Tutor {
	t.Helper()
	return open(t, tutor.Options{Home: home.Dir(t.TempDir())})
}

func pagesOf(t *testing.T, tu *tutor.Tutor, kinds ...course.PageKind) (all []course.Match) {
	t.Helper()
	for _, kind := range kinds {
		pages, err := tu.Pages(kind)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, pages...)
	}
	return all
}

// firstFound gives the ids of the first n pages. A cloud page has the id of its lab.
func firstFound(t *testing.T, tu *tutor.Tutor, query string, n int) (ids []string) {
	t.Helper()
	matches, err := tu.Search(query)
	if err != nil {
		t.Fatal(err)
	}
	for _, m := range matches[:min(n, len(matches))] {
		ids = append(ids, strings.Replace(m.ID(), "cloud:", "lab:", 1))
	}
	return ids
}

// scoreSearches counts the searches of a file that have a right page among the first three, and logs the others.
func scoreSearches(t *testing.T, file string) (found, all int) {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", file))
	if err != nil {
		t.Fatal(err)
	}
	var set struct {
		Searches []struct {
			Query string
			Right []string
		}
	}
	if err := json.Unmarshal(data, &set); err != nil {
		t.Fatal(err)
	}
	tu := openForSearch(t)
	pages := pagesOf(t, tu, pageKinds...)
	for _, s := range set.Searches {
		for _, id := range s.Right {
			if !slices.ContainsFunc(pages, func(m course.Match) bool { return m.ID() == id }) {
				t.Errorf("%s names %s, which is not a page", file, id)
			}
		}
		got := firstFound(t, tu, s.Query, 3)
		if slices.ContainsFunc(got, func(id string) bool { return slices.Contains(s.Right, id) }) {
			found++
		} else {
			t.Logf("%q finds %v, and none of %v", s.Query, got, s.Right)
		}
	}
	t.Logf("%d of %d searches have a right page among the first three", found, len(set.Searches))
	return found, len(set.Searches)
}

// Rewording a lesson moves a few results, so this allows one miss in twenty.
func TestDevelopmentSearchesFindTheirPages(t *testing.T) {
	if found, all := scoreSearches(t, "searches-development.json"); all < 60 || found*20 < all*19 {
		t.Errorf("only %d of %d searches have a right page among the first three", found, all)
	}
}

func TestEveryPageIsFoundByItsTitle(t *testing.T) {
	tu := openForSearch(t)
	for _, page := range pagesOf(t, tu, pageKinds...) {
		if got := firstFound(t, tu, page.Title, 3); !slices.Contains(got, page.ID()) {
			t.Errorf("%q finds %v, and not %s", page.Title, got, page.ID())
		}
	}
}
