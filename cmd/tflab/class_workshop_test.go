//go:build unix

package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// The guide's command must open its talk, and that talk must still name steps that exist.
func TestTheGuidesWorkshopOpens(t *testing.T) {
	t.Parallel()
	docs := filepath.Join("..", "..", "docs")
	guide, err := os.ReadFile(filepath.Join(docs, "instructors.md"))
	if err != nil {
		t.Fatal(err)
	}
	command := regexp.MustCompile(`tflab (class host .*)\\\r?\n(.*)`).FindStringSubmatch(string(guide))
	args := strings.Fields(strings.Replace(command[1]+command[2], "workshop.hcl", filepath.Join(docs, "workshop.hcl"), 1))
	instructor := newLaptop(t, "")
	_, stderr := instructor.run(2, "class", "host", "--headless", "--talk", "workshop.hcl")
	wantText(t, stderr, "a talk needs a board")

	board := instructor.project(append(args, "--listen", "127.0.0.1:0")...)
	board.press("", "To join.*d talk")
	board.press("d", `1/\d+ .*Today you will`)
	board.press(" ", `2/\d+ `)
	board.press("q", "To join")
	board.press("d", `2/\d+ `)
}
