package progress

import (
	"fmt"
	"strings"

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

// Summary is Markdown that says what was learned, and which labs took help.
func (r *Record) Summary(c *course.Course) string {
	var learned, again strings.Builder
	for _, track := range c.Tracks {
		fmt.Fprintf(&learned, "\n## %s: %d of %d labs", track.Title, r.Passed(track.Labs), len(track.Labs))
		if len(r.Quizzes[track.ID]) > 0 {
			fmt.Fprintf(&learned, ", quiz %d of %d", r.Score(track), len(track.Quiz))
		}
		fmt.Fprint(&learned, "\n\n")
		for _, lab := range track.Labs {
			record := r.Labs[lab.ID]
			if record.Status != Passed {
				continue
			}
			fmt.Fprintf(&learned, "- **%s.** %s\n", lab.Title, lab.Summary)
			if help := record.help(); help != "" {
				fmt.Fprintf(&again, "- **%s** (`%s`) took %s.\n", lab.Title, lab.ID, help)
			}
		}
	}
	passed, all := r.Passed(c.Labs()), len(c.Labs())
	text := fmt.Sprintf("You have passed %d of %d labs.\n", passed, all)
	if passed == all {
		text = fmt.Sprintf("You have passed all %d labs. Now try `tflab review DIR` on code of your own.\n", all)
	}
	if again.Len() > 0 {
		text += "\n## Worth another go\n\n" + again.String() + "\nReset a lab to try it unaided: the pass stays.\n"
	}
	return text + learned.String()
}

func (l Lab) help() string {
	var took []string
	if n := l.HintsTaken(); n == 1 {
		took = append(took, "a hint")
	} else if n > 1 {
		took = append(took, fmt.Sprintf("%d hints", n))
	}
	if l.SawSolution {
		took = append(took, "the solution")
	}
	return strings.Join(took, " and ")
}
