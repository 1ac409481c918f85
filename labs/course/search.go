package course

import (
	"slices"
	"strings"

	"tflab/internal/markdown"
)

// Reference is the Markdown of the tracks' references. With a query, it keeps only the
// table rows, list items and paragraphs that have every word of it, under their headings.
// tutor.Tutor.Search is the search that learners use.
func Reference(tracks []*Track, query string) string {
	words := strings.Fields(strings.ToLower(query))
	var out []string
	for _, track := range tracks {
		if len(words) == 0 {
			out = append(out, strings.TrimSpace(track.Reference))
		} else {
			out = append(out, search(track.Reference, words)...)
		}
	}
	return strings.Join(slices.DeleteFunc(out, func(s string) bool { return s == "" }), "\n\n")
}

func search(reference string, words []string) []string {
	misses := func(text string) bool {
		text = strings.ToLower(strings.ReplaceAll(text, "`", ""))
		return slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
	}
	var found []string
	var title, heading string // not yet printed
	for _, block := range splitAtHeadings(markdown.Blocks(reference)) {
		if text := block.String(); block.Has(markdown.Heading) && strings.HasPrefix(text, "# ") {
			title = text
		} else if block.Has(markdown.Heading) {
			heading = text
		} else if kept := matchingPart(block, misses); kept != "" {
			found = append(found, title, heading, kept)
			title, heading = "", ""
		}
	}
	return found
}

// splitAtHeadings makes each heading a block of its own.
func splitAtHeadings(blocks []markdown.Block) (split []markdown.Block) {
	for _, block := range blocks {
		for i, line := range block {
			if i == 0 || line.Kind == markdown.Heading || block[i-1].Kind == markdown.Heading {
				split = append(split, nil)
			}
			split[len(split)-1] = append(split[len(split)-1], line)
		}
	}
	return split
}

// matchingPart keeps the rows of a table or the items of a list that match. Any other block matches whole or not at all.
func matchingPart(block markdown.Block, misses func(text string) bool) string {
	text := block.String()
	switch {
	case len(block) > 2 && block[0].Kind == markdown.TableRow:
		lines := strings.Split(text, "\n")
		if rows := slices.DeleteFunc(lines[2:], misses); len(rows) > 0 {
			return strings.Join(lines[:2+len(rows)], "\n")
		}
	case strings.HasPrefix(text, "- "):
		if items := slices.DeleteFunc(strings.Split(text[2:], "\n- "), misses); len(items) > 0 {
			return "- " + strings.Join(items, "\n- ")
		}
	case !misses(text):
		return text
	}
	return ""
}
