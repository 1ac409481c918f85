package lab

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"tflab/labs/outcome"
	"tflab/labs/tutor"
	"tflab/tui/internal/draw"
	"tflab/tui/internal/editor"
	"tflab/tui/internal/panes"
	"tflab/tui/internal/theme"
)

// code is the pane that shows one file, and edits it.
type code struct {
	// editors keep each file's cursor and undo, for as long as the lab is open.
	editors map[string]*editor.Editor
	// draft is nil unless the current file is being edited. Leaving the editor saves, so no other file has unsaved edits.
	draft     *tutor.Draft
	clipboard string
	justSaved bool
	analysis  analysis
}

// analysis is what is drawn of one text. It is kept, because most frames have the same text as the last.
type analysis struct {
	of          analysed
	highlighted []string
	differences []editor.Span
	syntaxError *outcome.Problem
}

type analysed struct{ path, atStart, text string }

// gutterWidth holds a line's number, its mark and a space.
const gutterWidth = 6

func (c *code) editing() bool { return c.draft != nil }

// editor is the current file's. While that is not being edited, it follows what is on disk.
func (s *screen) editor() *editor.Editor {
	file, c := s.file(), &s.code
	if c.editors == nil {
		c.editors = map[string]*editor.Editor{}
	}
	if c.editors[file.Path] == nil {
		c.editors[file.Path] = editor.New(file.Text)
	} else if !c.editing() && file.NotEditable == "" {
		c.editors[file.Path].Replace(file.Text)
	}
	return c.editors[file.Path]
}

func (s *screen) analyse() *analysis {
	file, a := s.file(), &s.code.analysis
	now := analysed{file.Path, file.AtStart, file.Text}
	if s.code.editing() {
		now.text = s.code.draft.Text
	}
	if a.of != now || a.highlighted == nil {
		*a = analysis{now, draw.Highlight(now.path, now.text), editor.Differences(now.atStart, now.text), tutor.SyntaxError(now.path, now.text)}
	}
	return a
}

// errorLines are the lines of the current file, from 1, that have an error. Terraform's own count only for the text that it saw.
func (s *screen) errorLines() []int {
	if p := s.analyse().syntaxError; p != nil {
		return []int{p.Line}
	}
	var lines []int
	for _, p := range s.grade.problems() {
		if p.File == s.file().Name && !s.plan.stale && !s.unsaved() {
			lines = append(lines, p.Line)
		}
	}
	return lines
}

func (s *screen) unsaved() bool { return s.code.editing() && s.code.draft.Unsaved() }

// codeList has a row for each line of the file. A line that is too long continues on the next, and is never cut.
func (s *screen) codeList(width int) list {
	if s.file().Path == "" {
		return list{}
	}
	a, at, errors := s.analyse(), s.editor().Cursor(), s.errorLines()
	l, textWidth := list{cursor: at.Line}, max(width-gutterWidth, 8)
	for n, line := range a.highlighted {
		number := theme.Dim.Render(fmt.Sprintf("%4d", n+1))
		switch {
		case slices.Contains(errors, n+1):
			number = theme.Bad.Bold(true).Render(fmt.Sprintf("✗%3d", n+1))
		case n == at.Line:
			number = theme.Title.Render(fmt.Sprintf("›%3d", n+1))
		}
		if n == at.Line && s.code.editing() {
			line = withCursor(line, []rune(strings.Split(a.of.text, "\n")[n]), at.Column)
		}
		rows := []string{line}
		if draw.Width(line) > textWidth {
			rows = draw.Raw(line, textWidth)
		}
		for i := range rows {
			rows[i], number = number+changeMark(a.differences, n)+" "+rows[i], "    "
		}
		l.addRow(rows)
	}
	return l
}

// changeMark stands beside a line that is new since the lab began, or that follows deleted lines.
func changeMark(differences []editor.Span, line int) string {
	for _, d := range differences {
		if d.Line <= line && line < d.Line+d.Added {
			return theme.Good.Render("▌")
		} else if d.Line == line {
			return theme.Bad.Render("▔")
		}
	}
	return " "
}

func withCursor(styled string, text []rune, column int) string {
	from, under := draw.CodeWidth(string(text[:column])), " "
	if theme.Colourless() {
		return ansi.Truncate(styled, from, "") + "▏" + ansi.TruncateLeft(styled, from, "")
	}
	if column < len(text) && text[column] != '\t' {
		under, _ = ansi.FirstGraphemeCluster(string(text[column:]), ansi.GraphemeWidth)
	}
	return ansi.Truncate(styled, from, "") + theme.Plain.Reverse(true).Render(under) + ansi.TruncateLeft(styled, from+draw.Width(under), "")
}

// columnAt finds the character of the current file's line that is drawn a number of cells from its start.
func (s *screen) columnAt(line, cells int) int {
	text := []rune(strings.Split(s.analyse().of.text, "\n")[line])
	column := 0
	for column < len(text) && draw.CodeWidth(string(text[:column+1])) <= cells {
		column++
	}
	return column
}

func (s *screen) fileTabs(all bool) []tab {
	current, shown := s.file(), written(s.files.all)
	if !all || !slices.Contains(shown, current) {
		shown = []tutor.File{current}
	}
	var tabs []tab
	for _, file := range shown {
		t := tab{Tab: panes.Tab{Title: file.Name}, pane: codePane, file: file.Path}
		if file.Path == "" {
			t.Title = "Code"
		} else if file == current && s.unsaved() {
			t.Badge = theme.Warn.Render("● unsaved")
		}
		tabs = append(tabs, t)
	}
	return tabs
}

// syntaxLine is the error in what is being typed, which the plan can't show until it is saved.
func (s *screen) syntaxLine() string {
	if p := s.analyse().syntaxError; p != nil && s.code.editing() {
		return theme.Bad.Bold(true).Render(fmt.Sprintf("✗ Line %d: ", p.Line)) + p.Summary + ". " + theme.Dim.Render(p.Detail)
	}
	return ""
}

func (s *screen) editingLine() string {
	if s.unsaved() {
		return theme.Title.Render("Editing.") + " Saving updates the plan, and never applies it."
	}
	if s.grade.fresh {
		return theme.Good.Bold(true).Render("✓ Passed.") + " Esc closes the editor."
	}
	return theme.Title.Render("Editing.") + " Everything is saved."
}
