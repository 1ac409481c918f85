package codereview

import (
	"fmt"

	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"

	"tflab/labs/review"
	"tflab/tui/internal/draw"
	"tflab/tui/internal/theme"
	"tflab/tui/internal/ui"
)

// wideWidth is the least width that has room for a finding beside the list.
const wideWidth = 120

var levelStyles = map[review.Level]lipgloss.Style{review.Error: theme.Bad, review.Warning: theme.Warn, review.Info: theme.Info}

func (s *screen) Body(width, height int) []string {
	if s.asking {
		return s.form.lines(width)
	}
	if s.onModules {
		return s.modulesPage(width, height)
	}
	count := len(s.result.findings)
	if width < wideWidth {
		list := append(s.findingList(width, min(count, max(3, height*2/5))), draw.SectionRule(s.result.findings[s.cursor].Rule, width))
		lines := append(list, s.detail.Window(s.finding(width), height-len(list))...)
		return draw.Fill(lines, width, height, s.treeSection(width, height))
	}
	side := min(width/2, 80)
	rows := min(count, max(height*3/5, height-len(s.result.tree)-2))
	left := draw.Fill(s.findingList(side, rows), side, height, s.treeSection(side, height))
	return draw.Columns(left, side, s.detail.Window(s.finding(min(width-side-3, ui.ReadingWidth)), height), height)
}

// near draws only the lines that can be in view, of a list that may have many thousands.
func near(count, line, height int, drawLine func(i int) string) []string {
	lines := make([]string, count)
	for i := max(0, line-height); i < min(count, line+height+1); i++ {
		lines[i] = drawLine(i)
	}
	return lines
}

func (s *screen) findingList(width, height int) []string {
	findings := s.result.findings
	s.list.Reveal(s.cursor, s.cursor, height)
	return s.list.Window(near(len(findings), s.cursor, height, func(i int) string {
		f, style := findings[i], theme.Plain
		if i == s.cursor {
			style = theme.Title
		}
		start := ui.Cursor(i == s.cursor) + levelStyles[f.Level].Render(draw.Pad(string(f.Level), 8)) + style.Render(f.Rule) + "  "
		return start + cutLeft(place(f), width-draw.Width(start))
	}), height)
}

func place(f review.Finding) string {
	if f.Line == 0 {
		return f.File
	}
	return fmt.Sprintf("%s:%d", f.File, f.Line)
}

// cutLeft keeps the end of a path, which says the most.
func cutLeft(text string, width int) string {
	if over := draw.Width(text) - width; over > 0 {
		return ansi.TruncateLeft(text, over+1, "…")
	}
	return text
}

// finding draws the chosen finding in full.
func (s *screen) finding(width int) []string {
	f := s.result.findings[s.cursor]
	heading := place(f)
	if f.Address != "" {
		heading = theme.Bold.Render(f.Address) + " in " + heading
	}
	lines := draw.Stack(draw.Wrap(heading, width), draw.Wrap(f.Message, width))
	if f.Fix != "" {
		lines = draw.Stack(lines, append([]string{theme.Bold.Render("Fix")}, draw.Code("fix.tf", f.Fix, width)...))
	}
	if lab, err := s.env.Tutor.Course().Lab(f.Lab); err == nil {
		lines = draw.Stack(lines, draw.Wrap(theme.Dim.Render(fmt.Sprintf("Enter opens lab %d, %s.", lab.Number, lab.Title)), width))
	}
	return lines
}

func (s *screen) treeLines(line, width, height int) []string {
	return near(len(s.result.tree), line, height, func(i int) string { return s.result.tree[i].line(width) })
}

func (s *screen) treeSection(width, height int) draw.Section {
	return draw.Section{Title: "Modules", Lines: s.treeLines(0, width, height), Rest: "Tab shows them."}
}

// modulesPage says what was reviewed, above the whole tree.
func (s *screen) modulesPage(width, height int) []string {
	width = min(width, wideWidth)
	var lines []string
	for _, paragraph := range s.result.report.Summary() {
		lines = append(lines, draw.Wrap(paragraph, min(width, ui.ReadingWidth))...)
	}
	for _, note := range s.result.report.Notes {
		lines = append(lines, draw.Hang(theme.Warn.Render("Note: "), note, min(width, ui.ReadingWidth))...)
	}
	lines = append(lines, "", draw.SectionRule("Modules", width))
	above, _ := s.modules.Hidden()
	first := min(max(above-len(lines), 0), len(s.result.tree))
	return s.modules.Window(append(lines, s.treeLines(first, width, height)...), height)
}
