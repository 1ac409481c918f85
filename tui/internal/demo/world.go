package demo

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"

	"tflab/internal/view"
	"tflab/labs/demo"
	"tflab/tui/internal/draw"
	"tflab/tui/internal/theme"
)

var dim = theme.Dim.Render

// mark repeats in a symbol what the colour says, for a washed-out projector.
type mark struct {
	symbol string
	style  lipgloss.Style
}

// deletedBlock has a mark of its own, because deleting code destroys nothing by itself.
var deletedBlock = mark{"- ", theme.Warn.Bold(true)}

var marks = map[demo.Change]mark{
	demo.Same:      {"  ", theme.Plain},
	demo.Added:     {"+ ", theme.Good.Bold(true)},
	demo.Changed:   {"~ ", theme.Warn.Bold(true)},
	demo.Gone:      {"✗ ", theme.Bad.Bold(true)},
	demo.Forgotten: {"○ ", theme.Info.Bold(true)},
}

// spacing is how much room a table takes.
type spacing int

const (
	airy  spacing = iota // a blank line between rows
	tight                // none
	dense                // one line a row, where that can be done
)

// world sets code, state and disk side by side, as large as the room for it allows.
func (v canvas) world(w view.World, room int) []string {
	var tree []string
	if len(w.Modules) > 0 {
		tree = draw.Tree(w.Modules, v.width, true)
	}
	for _, lines := range [][]string{
		draw.Stack(v.table(w.Rows, airy), tree), draw.Stack(v.table(w.Rows, tight), tree),
		v.table(w.Rows, tight), v.table(w.Rows, dense),
	} {
		if len(lines) <= room {
			return lines
		}
	}
	news := slices.DeleteFunc(slices.Clone(w.Rows), func(r demo.Row) bool { return !r.Changed() })
	if same := len(w.Rows) - len(news); len(news) > 0 && same > 0 && !v.full {
		return append(v.table(news, dense), dim(fmt.Sprintf("(%d unchanged folded: o shows all)", same)))
	}
	return v.table(w.Rows, dense)
}

func (v canvas) table(rows []demo.Row, space spacing) []string {
	if len(rows) == 0 {
		rows = []demo.Row{{}}
	}
	if space == dense {
		rows = condense(rows)
	}
	widths := columns(rows, min(v.width, 160)-6)
	row := func(code, state, disk []string) []string {
		code = append(code, make([]string, max(0, len(disk)-len(code)))...)
		return draw.Beside(draw.Beside(code, widths[0], " │ ", state), widths[0]+widths[1]+3, " │ ", disk)
	}
	heading := func(text string) []string { return []string{theme.Title.Render("  " + text)} }
	rule := dim(strings.Repeat("─", widths[0]+1) + "┼" + strings.Repeat("─", widths[1]+2) + "┼" + strings.Repeat("─", widths[2]+1))
	lines := append(row(heading("CODE"), heading("STATE"), heading("DISK")), rule)
	module := ""
	for i, r := range rows {
		if space == airy && i > 0 {
			lines = append(lines, row([]string{""}, nil, nil)...)
		}
		if r.Group() != module {
			module = r.Group()
			label := draw.Cut(theme.Accent.Render(module)+" ", v.width)
			if i == 0 {
				lines = lines[:1]
			}
			lines = append(lines, label+ansi.TruncateLeft(rule, draw.Width(label), ""))
		}
		code := marks[r.Code.Change]
		if r.Code.Change == demo.Gone {
			code = deletedBlock
		}
		lines = append(lines, row(cell(r.Code, code, widths[0]), cell(r.State, marks[r.State.Change], widths[1]), cell(r.Disk, marks[r.Disk.Change], widths[2]))...)
	}
	return lines
}

// condense leaves what the marks don't say. The state's note takes the place of an address that the code already shows.
func condense(rows []demo.Row) []demo.Row {
	rows = slices.Clone(rows)
	for i := range rows {
		r := &rows[i]
		if r.Code.Change == demo.Added || r.Code.Change == demo.Gone || r.Code.Minor {
			r.Code.Note = ""
		}
		if r.State.Text == r.Code.Text && r.State.Note != "" {
			r.State.Text, r.State.Note = r.State.Note, ""
		}
		if r.Disk.Change != demo.Same {
			r.Disk.Note = ""
		}
	}
	return rows
}

// columns shares out a width: evenly, until a column has all that it needs.
func columns(rows []demo.Row, width int) (widths [3]int) {
	var needs [3]int
	for _, r := range rows {
		for i, c := range []demo.Cell{r.Code, r.State, r.Disk} {
			needs[i] = max(needs[i], draw.Width(c.Text)+2, draw.Width(c.Note)+2, 10)
		}
	}
	for i := 0; width > 0; i = (i + 1) % 3 {
		if satisfied := widths[0] >= needs[0] && widths[1] >= needs[1] && widths[2] >= needs[2]; satisfied || widths[i] < needs[i] {
			widths[i]++
			width--
		}
	}
	return widths
}

func cell(c demo.Cell, mark mark, width int) []string {
	if c.Text == "" {
		return []string{dim("  –")}
	}
	var lines []string
	prefix := mark.symbol
	for _, part := range breakPath(c.Text, width-2) {
		lines = append(lines, mark.style.Render(prefix+part))
		prefix = "  "
	}
	if c.Note != "" {
		note := mark.style.Bold(false)
		if c.Change == demo.Same {
			note = theme.Info
		}
		lines = append(lines, draw.Hang("  ", note.Render(c.Note), width)...)
	}
	return lines
}

// breakPath wraps an address or a filename after a dot or a slash.
func breakPath(text string, width int) []string {
	var lines []string
	for draw.Width(text) > width {
		fits := draw.Raw(text, width)[0]
		if at := strings.LastIndexAny(fits, "./ "); at > 0 {
			fits = fits[:at+1]
		}
		lines, text = append(lines, fits), text[len(fits):]
	}
	return append(lines, text)
}
