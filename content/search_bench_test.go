package content_test

import (
	"testing"

	"tflab/content"
	"tflab/labs/home"
	"tflab/labs/tutor"
)

const benchedQuery = "how do I move a database to another state without destroying it"

func searchedOnce(b *testing.B) *tutor.Tutor {
	b.Helper()
	tu, err := tutor.Open(tutor.Options{Home: home.Dir(b.TempDir()), Course: content.Course()})
	if err == nil {
		_, err = tu.Search(benchedQuery)
	}
	if err != nil {
		b.Fatal(err)
	}
	return tu
}

// The command pays this each time, and the TUI once.
func BenchmarkFirstSearch(b *testing.B) {
	for b.Loop() {
		searchedOnce(b)
	}
}

// The TUI pays this for each key.
func BenchmarkLaterSearch(b *testing.B) {
	tu := searchedOnce(b)
	for b.Loop() {
		if _, err := tu.Search(benchedQuery); err != nil {
			b.Fatal(err)
		}
	}
}
