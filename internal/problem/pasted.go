package problem

import (
	"regexp"
	"slices"
	"strings"
)

// Starts lists how the summaries of a kind start.
func Starts(kind Kind) (starts []string) {
	for _, row := range summaries {
		if row.kind == kind {
			for _, start := range row.starts {
				starts = append(starts, strings.TrimSuffix(start, "$"))
			}
		}
	}
	return starts
}

var (
	severity = regexp.MustCompile(`(?i)\b(?:error|warning): `)
	// frame is what Terraform draws around a diagnostic, and what a terminal without those symbols shows for it.
	frame = regexp.MustCompile(`[\x{2500}-\x{257F}|]`)
)

// unmistakableWords is the length from which a summary is no longer something that people say by chance.
const unmistakableWords = 4

// Pasted finds the kinds of the diagnostics in text that was copied from a terminal or a log, in their order.
// The text may have lost its line breaks, or be only a summary.
func Pasted(text string) (kinds []Kind) {
	text = strings.Join(strings.Fields(frame.ReplaceAllString(text, " ")), " ")
	add := func(kind Kind) {
		if kind != "" && !slices.Contains(kinds, kind) {
			kinds = append(kinds, kind)
		}
	}
	for _, diagnostic := range severity.Split(text, -1)[1:] {
		add(classifyStart(diagnostic))
	}
	if len(kinds) == 0 {
		add(quotedIn(text))
	}
	return kinds
}

// classifyStart classifies a summary whose end is not known, by the most words that have a kind.
func classifyStart(diagnostic string) Kind {
	const mostWords = 12
	words := strings.Fields(diagnostic)
	for n := min(len(words), mostWords); n > 0; n-- {
		if kind := Classify(strings.Join(words[:n], " ")); kind != "" {
			return kind
		}
	}
	return ""
}

// quotedIn finds the longest summary that is the whole text, or that is in it and can't be a chance.
func quotedIn(text string) (kind Kind) {
	text = strings.ToLower(strings.Trim(text, `"'.`))
	longest := 0
	for _, row := range summaries {
		for _, start := range row.starts {
			start = strings.ToLower(strings.TrimSuffix(start, "$"))
			words := len(strings.Fields(start))
			quoted := words > 1 && text == start || words >= unmistakableWords && strings.Contains(text, start)
			if quoted && len(start) > longest {
				kind, longest = row.kind, len(start)
			}
		}
	}
	return kind
}
