package progress

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"tflab/labs/course"
)

// Passed counts the labs that were passed.
func (r *Record) Passed(labs []*course.Lab) int {
	n := 0
	for _, lab := range labs {
		if r.Status(lab.ID) == Passed {
			n++
		}
	}
	return n
}

// Score counts the questions of a track's quiz whose last answer was right.
func (r *Record) Score(track *course.Track) int {
	n := 0
	for _, q := range track.Quiz {
		if r.Quizzes[track.ID][q.ID].Right {
			n++
		}
	}
	return n
}

// mostToRepeat keeps the summary of a whole course short.
const mostToRepeat = 5

// Summary is Markdown that says how far each track has come, and which labs were the hardest.
func (r *Record) Summary(c *course.Course) string {
	var text strings.Builder
	if passed, all := r.Passed(c.Labs()), len(c.Labs()); passed == all {
		fmt.Fprintf(&text, "You have passed all %d labs. Now try `tflab review DIR` on code of your own.\n\n", all)
	} else {
		fmt.Fprintf(&text, "You have passed %d of %d labs.\n\n", passed, all)
	}
	for _, track := range c.Tracks {
		fmt.Fprintf(&text, "- %s: %d of %d labs", track.Title, r.Passed(track.Labs), len(track.Labs))
		if len(r.Quizzes[track.ID]) > 0 {
			fmt.Fprintf(&text, ", quiz %d of %d", r.Score(track), len(track.Quiz))
		}
		text.WriteString("\n")
	}

	hard := slices.DeleteFunc(c.Labs(), func(lab *course.Lab) bool { return r.Status(lab.ID) != Passed || r.Labs[lab.ID].difficulty() == 0 })
	if len(hard) == 0 {
		return text.String()
	}
	slices.SortStableFunc(hard, func(a, b *course.Lab) int { return cmp.Compare(r.Labs[b.ID].difficulty(), r.Labs[a.ID].difficulty()) })
	text.WriteString("\n## Worth another go\n\n")
	for _, lab := range hard[:min(len(hard), mostToRepeat)] {
		fmt.Fprintf(&text, "- **%s** (`%s`): %s.\n", lab.Title, lab.ID, r.Labs[lab.ID].troubles())
	}
	if len(hard) > mostToRepeat {
		fmt.Fprintf(&text, "\nThese are the hardest %d of the %d labs in which you made a mistake or used help.\n", mostToRepeat, len(hard))
	}
	text.WriteString("\nReset a lab to try it again without help. It still counts as passed.\n")
	return text.String()
}

func (l Lab) missed() int {
	n := 0
	for _, answer := range l.Answers {
		if answer.Missed() {
			n++
		}
	}
	return n
}

// difficulty ranks labs. Reading the solution counts for as much as all the hints of two checks.
func (l Lab) difficulty() int {
	n := l.missed() + len(l.Failures) + l.HintsTaken()
	if l.SawSolution {
		n += 6
	}
	return n
}

func (l Lab) troubles() string {
	var all []string
	count := func(n int, noun string) {
		if n > 0 {
			all = append(all, english.Plural(n, noun, ""))
		}
	}
	count(l.missed(), "wrong answer")
	count(len(l.Failures), "failed check")
	count(l.HintsTaken(), "hint")
	if l.SawSolution {
		all = append(all, "you read the solution")
	}
	return strings.Join(all, ", ")
}
