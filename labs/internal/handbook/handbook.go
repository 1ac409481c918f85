// Package handbook writes the pages of a learner's handbook, in Markdown.
// Whatever came from the learner's files stands inside a fence that it can't close.
package handbook

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mitchellh/go-wordwrap"

	"tflab/internal/markdown"
	"tflab/labs/course"
	"tflab/labs/internal/safetext"
	"tflab/labs/internal/spec"
	"tflab/labs/outcome"
)

// Lab is what a learner has to show for one lab.
type Lab struct {
	*course.Lab
	Passed   bool
	Takeaway string
	// Work is nil for a lab that is not passed, or that only asks questions.
	Work   *Work
	Missed []Miss
	Failed []Failure
}

// Work is what the learner did to pass.
type Work struct {
	Diffs []outcome.Diff
	Steps []string
	// Lost is set when no copy of the work is left, and Err when it could not be looked for.
	Lost bool
	Err  error
}

// Miss is a question that was answered wrongly. Either choice is empty if it is not known.
type Miss struct {
	// Question is nil if the course no longer has it.
	*spec.Question
	// Situation is the lesson's text that leads up to the question, and Scene the edits and commands that it asks about.
	Situation      string
	Scene          []outcome.Beat
	Wrong, Correct string
}

// Failure is a check that the learner's work failed. Detail is empty if the message was not kept.
type Failure struct{ Title, Detail, Hint string }

type page struct{ strings.Builder }

func (p *page) paragraph(text string) {
	if text = strings.TrimSpace(text); text != "" {
		p.WriteString(text + "\n\n")
	}
}

// fence writes text that stays text: the fence is longer than any run of backticks in it.
func (p *page) fence(language, text string) {
	text = strings.TrimRight(safetext.Text(text), "\n")
	longest, run := 2, 0
	for _, r := range text {
		if run++; r != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	marks := strings.Repeat("`", longest+1)
	p.paragraph(marks + language + "\n" + text + "\n" + marks)
}

// message writes a sentence of tflab's that may quote the learner's names and values.
func (p *page) message(text string) { p.fence("text", wordwrap.WrapString(text, 76)) }

// Markdown is the lab's page.
func (l Lab) Markdown() string {
	var p page
	p.paragraph(fmt.Sprintf("### %s (`%s`)", l.Title, l.ID))
	if l.Passed {
		p.paragraph(l.Takeaway)
	} else {
		p.paragraph("You have not passed this lab yet.")
	}
	if l.Work != nil {
		p.work(l.Work)
	}
	if len(l.Missed) > 0 {
		p.paragraph("#### Questions that you got wrong")
		p.misses(l.Missed)
	}
	if len(l.Failed) > 0 {
		p.paragraph("#### Checks that you failed or needed a hint for")
	}
	for _, f := range l.Failed {
		p.paragraph("**Check:** " + f.Title)
		if f.Detail != "" {
			p.message(f.Detail)
		}
		if f.Hint != "" {
			p.paragraph("Hint: " + f.Hint)
		}
	}
	return p.String()
}

// mostSteps keeps a long series of experiments from filling the page.
const mostSteps = 12

func (p *page) work(w *Work) {
	switch {
	case w.Err != nil:
		p.paragraph("tflab could not look for your passing code:")
		p.message(w.Err.Error())
	case w.Lost:
		p.paragraph("tflab has no copy of your passing code. It will keep one when you pass this lab again.")
	case len(w.Diffs) > 0:
		p.paragraph("#### Your passing code")
		p.diffs(w.Diffs)
	}
	if len(w.Steps) == 0 {
		return
	}
	p.paragraph("#### What you ran")
	first := max(0, len(w.Steps)-mostSteps)
	var lines []string
	for i, step := range w.Steps[first:] {
		lines = append(lines, fmt.Sprintf("%d. %s", first+i+1, strings.ReplaceAll(wordwrap.WrapString(step, 72), "\n", "\n   ")))
	}
	p.fence("text", strings.Join(lines, "\n"))
}

// mostDeletedLines is the size up to which a deleted file is shown, and not only named.
const mostDeletedLines = 15

func (p *page) diffs(diffs []outcome.Diff) {
	for _, d := range diffs {
		switch {
		case d.From != "":
			p.fence("diff", "# "+d.From+" is renamed to "+d.Path)
		case d.Deleted && len(d.Lines) > mostDeletedLines:
			p.fence("diff", "# "+d.Path+" is deleted")
		case d.Deleted:
			p.fence("diff", "# "+d.Path+" is deleted\n"+hunks(d.Lines))
		case d.Created:
			p.fence("diff", "# "+d.Path+" is new\n"+hunks(d.Lines))
		case len(d.Lines) > 0:
			p.fence("diff", "# "+d.Path+"\n"+hunks(d.Lines))
		}
	}
}

// hunks leaves out the line numbers, which mean nothing away from the file, and the end of the block above the first change.
func hunks(lines []string) string {
	var kept []string
	for i, line := range lines {
		if numbers, ok := strings.CutPrefix(line, "@@"); ok {
			_, block, _ := strings.Cut(numbers, "@@")
			if line = block + " ..."; block == "" && i == 0 {
				continue
			}
		}
		if len(kept) > 0 || line != " }" && line != " " {
			kept = append(kept, line)
		}
	}
	return strings.TrimRight(strings.Join(kept, "\n"), " \n")
}

func (p *page) misses(all []Miss) {
	for _, m := range all {
		if m.Question == nil {
			p.paragraph("One question that you got wrong is no longer in the course.")
			continue
		}
		p.paragraph(m.Situation)
		for _, beat := range m.Scene {
			if p.diffs(beat.Diffs); beat.Command != "" {
				p.fence("text", "$ "+beat.Command)
			}
		}
		p.paragraph("**Question:** " + m.Prompt)
		right := m.choice(m.Correct, "The right answer", "Why")
		if right == "" {
			right = "- tflab needs to run Terraform to find the right answer, and that did not work this time.\n"
		}
		p.paragraph(m.choice(m.Wrong, "Your answer", "Why not") + right)
	}
}

func (m Miss) choice(id, label, whyLabel string) string {
	i := slices.IndexFunc(m.Choices, func(c course.Choice) bool { return c.ID == id })
	if i < 0 {
		return ""
	}
	return fmt.Sprintf("- **%s:** %s\n- **%s:** %s\n", label, safetext.Line(m.Choices[i].Text), whyLabel, safetext.Line(m.Why[id]))
}

// Quiz is the page of the questions in a track's quiz that were answered wrongly.
func Quiz(missed []Miss) string {
	var p page
	p.paragraph("### Quiz questions that you got wrong")
	p.misses(missed)
	return p.String()
}

// Runbook is a track's reference, with its headings moved below the page's.
func Runbook(reference string) string {
	lines := []string{"### Runbook", ""}
	for _, line := range markdown.Lines(strings.TrimSpace(reference)) {
		if line.Kind == markdown.Heading && strings.HasPrefix(line.Text, "#") {
			line.Text = "###" + line.Text
		}
		lines = append(lines, line.Text)
	}
	return strings.Join(lines, "\n") + "\n\n"
}
