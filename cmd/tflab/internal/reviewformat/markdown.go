package reviewformat

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/dustin/go-humanize/english"

	"tflab/labs/review"
)

// commentBytes is under GitHub's limit of 65,536 characters, with room for the note of what was left out and for a user's own lines.
const commentBytes = 60_000

// A comment is Markdown that stops growing at commentBytes.
type comment struct{ strings.Builder }

// add appends text if it fits.
func (c *comment) add(text string) bool {
	fits := c.Len()+len(text) <= commentBytes
	if fits {
		c.WriteString(text)
	}
	return fits
}

// Markdown gives a pull-request comment. The worst findings come first, so that a long review loses the least.
func Markdown(d Document) string {
	var c comment
	c.add("### " + strings.TrimSuffix(d.Verdict(), ".") + " (tflab)\n")
	for _, sentence := range d.Summary {
		c.add("\n" + prose(sentence) + "\n")
	}
	var findings, lines int // how many are left out
	for _, f := range EachFixOnce(d.WorstFirst()) {
		if !c.add(markdownFinding(f, d.Path)) {
			findings++
		}
	}
	for _, list := range d.Lists {
		title := "\n#### " + prose(list.Title) + "\n\n"
		for _, item := range list.Items {
			if c.add(title + "- " + code(item) + "\n") {
				title = ""
			} else {
				lines++
			}
		}
	}
	for _, note := range d.Notes {
		if !c.add("\n**Note:** " + prose(note) + "\n") {
			lines++
		}
	}
	if findings+lines > 0 {
		var leftOut []string
		if findings > 0 {
			leftOut = append(leftOut, english.Plural(findings, "finding", ""))
		}
		if lines > 0 {
			leftOut = append(leftOut, english.Plural(lines, "line", "")+" of lists and notes")
		}
		fmt.Fprintf(&c, "\n---\n\n**To fit in a comment, this leaves out %s.** Run `tflab review` without `--format` to see everything.\n", english.WordSeries(leftOut, "and"))
	}
	return c.String()
}

func markdownFinding(f review.Finding, path func(review.Finding) string) string {
	place := f.Plan
	if f.File != "" {
		place = path(f)
	}
	if f.Line > 0 {
		place += fmt.Sprintf(":%d", f.Line)
	}
	text := fmt.Sprintf("\n#### %s: %s\n\n", f.Level, code(f.Rule))
	switch {
	case f.Address != "" && place != "":
		text += code(f.Address) + " in " + code(place) + "\n\n"
	case f.Address+place != "":
		text += code(f.Address+place) + "\n\n"
	}
	text += prose(f.Message)
	if f.Fix != "" {
		fence := backticksAround(f.Fix, 3)
		text += "\n\n" + fence + "hcl\n" + strings.TrimSpace(f.Fix) + "\n" + fence
	}
	if f.Lab != "" {
		text += "\n\nLab: " + code("tflab lesson "+f.Lab)
	}
	return text + "\n"
}

var (
	// plainWord has nothing in it that GitHub gives a meaning. Hyphens join only letters, since GH-1 is a link to an issue.
	plainWord  = regexp.MustCompile(`^(["(]*(\pL+(['-]\pL+)*|\pN{1,6})[")]*[.,;:]?|=)$`)
	punctuated = regexp.MustCompile(`^(\(?)(.+?)(\)?[.,;:]?)$`)
	backticks  = regexp.MustCompile("`+")
)

// prose sets every word that is not plain as code. A backslash would not do: GitHub finds mentions and links after it has removed those.
func prose(text string) string {
	words := strings.Fields(text)
	for i, word := range words {
		if plainWord.MatchString(word) {
			continue
		}
		parts := punctuated.FindStringSubmatch(word)
		words[i] = parts[1] + code(parts[2]) + parts[3]
	}
	return strings.Join(words, " ")
}

// code sets one line of text as a code span.
func code(text string) string {
	text = strings.NewReplacer("\n", " ", "\r", " ").Replace(text)
	ticks := backticksAround(text, 1)
	if text != strings.Trim(text, "` ") {
		text = " " + text + " " // Markdown drops one space at each end
	}
	return ticks + text + ticks
}

// backticksAround is a run of backticks that is longer than any in text.
func backticksAround(text string, least int) string {
	for _, run := range backticks.FindAllString(text, -1) {
		least = max(least, len(run)+1)
	}
	return strings.Repeat("`", least)
}
