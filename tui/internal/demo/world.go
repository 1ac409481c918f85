package demo

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/lipgloss"

	"tflab/labs/demo"
	"tflab/tui/internal/draw"
	"tflab/tui/internal/theme"
)

var dim = theme.Dim.Render

// marks repeat in a symbol what the colour says, for a washed-out projector.
var marks = map[demo.Change]struct {
	symbol string
	style  lipgloss.Style
}{
	demo.Same:    {"  ", theme.Plain},
	demo.Added:   {"+ ", theme.Good.Bold(true)},
	demo.Changed: {"~ ", theme.Warn.Bold(true)},
	demo.Gone:    {"✗ ", theme.Bad.Bold(true)},
}

// world sets code, state and disk side by side, as large as the room for it allows.
func (v view) world(s *demo.Slide, room int) []string {
	if s.World == nil {
		return nil
	}
	var tree []string
	if len(s.Modules) > 0 {
		tree = draw.Tree(s.Modules, v.width, true)
	}
	news := slices.DeleteFunc(slices.Clone(s.World), func(r demo.Row) bool { return !r.Changed() })
	for _, lines := range [][]string{
		draw.Stack(v.table(s.World, true), tree), draw.Stack(v.table(s.World, false), tree), v.table(s.World, false),
	} {
		if len(lines) <= room {
			return lines
		}
	}
	if same := len(s.World) - len(news); len(news) > 0 && same > 0 && !v.full {
		return append(v.table(news, false), dim(fmt.Sprintf("  and %d more, unchanged", same)))
	}
	return v.table(s.World, false)
}

func (v view) table(rows []demo.Row, airy bool) []string {
	// The disk gets what it needs, up to a third. Addresses share the rest.
	disk := 12
	for _, r := range rows {
		disk = max(disk, draw.Width(r.Disk.Text)+2, draw.Width(r.Disk.Note)+2)
	}
	width := min(v.width, 120) - 4
	disk = min(disk, width/3)
	side := (width - disk) / 2
	row := func(code, state, disk []string) []string {
		return draw.Beside(draw.Beside(code, side, " │", state), 2*side+2, " │", disk)
	}
	heading := func(text string) []string { return []string{theme.Title.Render("  " + text)} }
	lines := append(row(heading("CODE"), heading("STATE"), heading("DISK")),
		dim(strings.Repeat("─", side+1)+"┼"+strings.Repeat("─", side+1)+"┼"+strings.Repeat("─", disk)))
	for i, r := range rows {
		if airy && i > 0 {
			lines = append(lines, row([]string{""}, nil, nil)...)
		}
		lines = append(lines, row(cell(r.Code, side), cell(r.State, side), cell(r.Disk, disk))...)
	}
	if len(rows) == 0 {
		lines = append(lines, row(cell(demo.Cell{}, side), cell(demo.Cell{}, side), cell(demo.Cell{}, disk))...)
	}
	return lines
}

func cell(c demo.Cell, width int) []string {
	if c.Text == "" {
		return []string{dim("  –")}
	}
	mark := marks[c.Change]
	var lines []string
	for i, part := range breakPath(c.Text, width-2) {
		lines = append(lines, mark.style.Render([]string{mark.symbol, "  "}[min(i, 1)]+part))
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
		if at := strings.LastIndexAny(fits, "./"); at > 0 {
			fits = fits[:at+1]
		}
		lines, text = append(lines, fits), text[len(fits):]
	}
	return append(lines, text)
}
