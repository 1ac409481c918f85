package view

import (
	"slices"
	"strings"

	"tflab/labs/outcome"
)

// Listing is one resource's block.
type Listing []CodeLine

// CodeLine is a line of a Listing.
type CodeLine struct {
	Text string
	Side Side
}

// Side says which of two timelines ran a line.
type Side int

// The sides. The lines of a block that only one timeline shows are not compared, so they count as Both.
const (
	Both Side = iota
	Left
	Right
)

// CodeOf gives the code behind one timeline or two. A block that both show is listed once, with the lines that differ marked.
// At Brief, such a block leaves out what comes before the argument or nested block that differs.
func CodeOf(timelines []*outcome.Timeline, level Level) Code {
	if len(timelines) == 0 {
		return nil
	}
	var code Code
	right := slices.Clone(timelines[len(timelines)-1].Code)
	for _, block := range timelines[0].Code {
		other := block
		if i := slices.IndexFunc(right, func(b outcome.Block) bool { return b.Address == block.Address }); i >= 0 {
			other = right[i]
			right = slices.Delete(right, i, i+1)
		}
		code = append(code, compare(block.Lines, other.Lines, level == Brief))
	}
	for _, block := range right {
		code = append(code, linesOn(Both, block.Lines))
	}
	return code
}

// compare marks all that lies between the first difference and the last, which suits an edit to one place in a block.
func compare(left, right []string, brief bool) Listing {
	shared, head, tail := min(len(left), len(right)), 0, 0
	for head < shared && sameWords(left[head], right[head]) {
		head++
	}
	for head+tail < shared && sameWords(left[len(left)-1-tail], right[len(right)-1-tail]) {
		tail++
	}
	before, after := right[:head], right[len(right)-tail:]
	changed := append(linesOn(Left, left[head:len(left)-tail]), linesOn(Right, right[head:len(right)-tail])...)
	if brief && len(changed) > 0 {
		before = shorten(before, changed[0].Text)
	}
	return slices.Concat(linesOn(Both, before), changed, linesOn(Both, after))
}

// sameWords overlooks the spaces that align "=", which change when a neighbouring argument is added.
func sameWords(a, b string) bool {
	return indent(a) == indent(b) && slices.Equal(strings.Fields(a), strings.Fields(b))
}

// shorten takes the lines of a resource above a changed line, and puts "⋯" in place of
// the arguments and nested blocks that end before it.
func shorten(above []string, changed string) []string {
	if len(above) < 2 {
		return above
	}
	start, depth := len(above), indent(above[1])
	for line := changed; indent(line) > depth; line = above[start] {
		start--
	}
	if start == 1 {
		return above
	}
	return append([]string{above[0] + " ⋯"}, above[start:]...)
}

func indent(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

func linesOn(side Side, texts []string) Listing {
	var lines Listing
	for _, text := range texts {
		lines = append(lines, CodeLine{text, side})
	}
	return lines
}
