package board

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"tflab/internal/classroom"
	"tflab/labs/class"
	"tflab/tui/internal/draw"
	"tflab/tui/internal/theme"
	"tflab/tui/internal/ui"
)

// table is the learners, in the order shown.
type table struct {
	rows   []class.Learner
	bySeat bool
	// follow is the learner that the cursor stays on as rows move. Empty keeps it at the top.
	follow         string
	cursor, offset int
}

func (t *table) fill(learners []class.Learner) {
	was, _ := t.chosen()
	t.rows = slices.Clone(learners)
	if was.Hand && !t.bySeat && !slices.ContainsFunc(t.rows, func(l class.Learner) bool { return l.ID == was.ID && l.Hand }) {
		t.follow = "" // on to whoever has waited longest
	}
	if !t.bySeat {
		slices.SortStableFunc(t.rows, func(a, b class.Learner) int {
			return cmp.Or(need(b)-need(a), cmp.Compare(b.Waiting, a.Waiting))
		})
	}
	t.cursor = max(0, slices.IndexFunc(t.rows, func(l class.Learner) bool { return l.ID == t.follow }))
}

func need(l class.Learner) int {
	switch {
	case l.Hand && l.Reply == "":
		return 4
	case l.Hand:
		return 3
	case l.Stuck, len(l.Lacks) > 0 && !l.Left:
		return 2
	case l.Left:
		return 0
	}
	return 1
}

func (t *table) chosen() (class.Learner, bool) {
	if len(t.rows) == 0 {
		return class.Learner{}, false
	}
	return t.rows[t.cursor], true
}

func (s *Screen) pressInTable(msg tea.KeyMsg) ui.Request {
	t := &s.table
	l, ok := t.chosen()
	switch {
	case !ok:
	case ui.Move(msg, &t.cursor, len(t.rows)):
		t.follow = t.rows[t.cursor].ID
		if t.cursor == 0 {
			t.follow = ""
		}
	case ui.Pressed(msg, keySort):
		t.bySeat = !t.bySeat
		t.fill(s.now.Learners)
		if t.bySeat {
			return ui.Notice("Sorted by number.")
		}
		return ui.Notice("Sorted by need: raised hands, then those who are stuck.")
	case ui.Pressed(msg, keyLower) && l.Hand:
		return s.do(classroom.Instruction{Verb: classroom.LowerHand, Learner: l.ID})
	case ui.Pressed(msg, ui.Enter):
		return ui.Push(&learnerPage{board: s, id: l.ID})
	case ui.Pressed(msg, keyReply):
		return (&learnerPage{board: s, id: l.ID}).writeReply()
	}
	return nil
}

// learners draws only the rows in view, however large the class.
func (s *Screen) learners(width, height int) []string {
	t := &s.table
	end := t.window(height - 1)
	if end-t.offset < len(t.rows) && height > 2 {
		end = t.window(height - 2) // the last line says which rows these are
	}
	seats, names := len(strconv.Itoa(len(t.rows))), len("Name")
	for _, l := range t.rows {
		names = max(names, draw.Width(s.name(l)))
	}
	lines := []string{"  " + theme.Dim.Render(cells{"#", "Name", "Lab", "Time", "Tries", "Hints", "Done", "Status"}.line(seats, names, width-2))}
	for i, l := range t.rows[t.offset:end] {
		c := cells{seat: strconv.Itoa(l.Seat), name: s.name(l), done: fmt.Sprintf("%d/%d", l.Passed, len(s.now.Labs)), status: status(l)}
		if l.Lab != "" {
			c.lab, c.time, c.tries, c.hints = s.labTitle(l.Lab), clock(l.OnLab), strconv.Itoa(l.Attempts), strconv.Itoa(l.Hints)
		}
		lines = append(lines, ui.Cursor(t.offset+i == t.cursor)+c.line(seats, names, width-2))
		if l.Request != 0 && len(lines) < height {
			lines = append(lines, draw.Cut(strings.Repeat(" ", seats+3)+s.request(l), width))
		}
	}
	if end-t.offset < len(t.rows) && len(lines) < height {
		lines = append(lines, theme.Dim.Render(fmt.Sprintf("  ↑↓ %d to %d of %d", t.offset+1, end, len(t.rows))))
	}
	return lines
}

// window scrolls the cursor's row into a number of lines, and gives the end of the rows in view.
func (t *table) window(lines int) (end int) {
	// fitting counts the rows that fit, going up or down from one. A hand that carries something takes a second line.
	fitting := func(from, step int) (rows int) {
		for left, i := lines, from; i >= 0 && i < len(t.rows); i, rows = i+step, rows+1 {
			if left--; t.rows[i].Request != 0 {
				left--
			}
			if left < 0 {
				break
			}
		}
		return max(1, rows)
	}
	t.offset = max(0, min(max(t.offset, t.cursor+1-fitting(t.cursor, -1)), t.cursor, len(t.rows)-fitting(len(t.rows)-1, -1)))
	return min(len(t.rows), t.offset+fitting(t.offset, 1))
}

// request is a line on what a hand carries. A board that the room may see shows the question only when it is opened.
func (s *Screen) request(l class.Learner) string {
	var parts []string
	if l.Shared {
		parts = append(parts, theme.Accent.Render("Shares work."))
	}
	if l.Question != "" && !s.Private {
		parts = append(parts, theme.Dim.Render("Has a question."))
	} else if l.Question != "" {
		parts = append(parts, "“"+l.Question+"”")
	}
	return strings.Join(parts, " ")
}

type cells struct{ seat, name, lab, time, tries, hints, done, status string }

// line drops the counts where the window is narrow.
func (c cells) line(seats, names, width int) string {
	const statusWidth = 11
	numbers := fmt.Sprintf(" %5s ", c.time)
	if width >= 70 {
		numbers += fmt.Sprintf("%5.5s %5.5s %5s  ", c.tries, c.hints, c.done)
	}
	free := width - seats - 2 - draw.Width(numbers) - statusWidth
	name := min(free/2, names+1)
	return fmt.Sprintf("%*s ", seats, c.seat) + draw.Pad(c.name, name) + " " + draw.Pad(c.lab, min(free-name, 48)) + numbers + draw.Cut(c.status, statusWidth)
}

// quietAfter is long, since a learner on plain commands is heard from only when they run one.
const quietAfter = 15 * time.Minute

func status(l class.Learner) string {
	switch {
	case l.Hand && l.Reply != "":
		return theme.Accent.Render("▲ answered")
	case l.Hand:
		return theme.Title.Render("▲ hand " + clock(l.Waiting))
	case l.Left:
		return theme.Dim.Render("left")
	case l.Imported:
		return theme.Dim.Render("from a file")
	case len(l.Lacks) > 0:
		return theme.Warn.Render("! lacks lab")
	case l.Stuck:
		return theme.Warn.Bold(true).Render("! stuck")
	case l.LabPassed:
		return theme.Good.Render("✓ passed")
	case l.Quiet >= quietAfter:
		return theme.Dim.Render("quiet " + clock(l.Quiet))
	case l.Lab == "":
		return theme.Dim.Render("joined")
	}
	return "working"
}

// clock takes at most four columns.
func clock(d time.Duration) string {
	d = max(d, 0)
	switch {
	case d < time.Minute:
		return fmt.Sprintf("%ds", d/time.Second)
	case d < 100*time.Minute:
		return fmt.Sprintf("%dm", d/time.Minute)
	case d < 48*time.Hour:
		return fmt.Sprintf("%dh", d/time.Hour)
	}
	return fmt.Sprintf("%dd", min(d/(24*time.Hour), 999))
}
