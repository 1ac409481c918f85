package demo

import (
	"fmt"

	"tflab/tui/internal/draw"
	"tflab/tui/internal/headcount"
)

// tally is the room's answers to a slide's question. The counts start hidden, so that early answers sway nobody.
type tally struct {
	votes    map[string]int
	revealed bool
}

// bar stands before a choice. It is empty while there is nothing to show.
func (t *tally) bar(choice string, width int) string {
	if t == nil || !t.revealed {
		return ""
	}
	n, all := t.votes[choice], headcount.Answers(t.votes)
	return fmt.Sprintf("%s %*d ", draw.Bar(n, all, min(16, width/6)), len(fmt.Sprint(all)), n)
}
