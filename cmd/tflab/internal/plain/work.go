package plain

import (
	"fmt"
	"io"

	"tflab/internal/classroom"
)

// Work writes each line that a learner shares with an instructor, just as it is sent.
func Work(w io.Writer, work *classroom.Work) {
	fmt.Fprintln(w, "Your work on", work.Lab)
	for _, line := range work.Lines {
		if line.IsHeading() {
			fmt.Fprintln(w)
		}
		fmt.Fprintln(w, line.Text)
	}
	if work.Cut {
		fmt.Fprintf(w, "The rest is left out, because the limit is %d KiB.\n", classroom.MaxWork>>10)
	}
}
