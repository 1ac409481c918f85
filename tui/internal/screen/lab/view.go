package lab

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"tflab/labs/outcome"
	"tflab/tui/internal/draw"
	"tflab/tui/internal/panes"
	"tflab/tui/internal/theme"
	"tflab/tui/internal/ui"
)

func (s *screen) Body(width, height int) []string {
	b := &s.bench
	if width != b.width || height != b.height {
		b.reveal(s.focus())
		b.reveal(textPane)
	}
	b.width, b.height, b.placed = width, height, nil
	task, columns := s.drawTask(width, height), s.columns()
	var strip, rows []string
	if len(columns) == 1 {
		strip = s.strip(s.front(columns[0][0]), width, height-len(task))
	}
	area := panes.Box{Y: len(task), Height: height - len(task) - len(strip), Framed: len(columns) > 1}
	for i, column := range columns {
		area.X += area.Width
		area.Width = (width - area.X) / (len(columns) - i)
		if i == 0 && len(columns) == 2 && s.front(column[0]) == codePane {
			area.Width = width * 54 / 100 // prose can wrap, and code reads badly when it does
		}
		rows = draw.Beside(rows, area.X, "", s.drawColumn(column, area))
	}
	return slices.Concat(task, rows, strip)
}

// drawTask takes at most two fifths of the rows. A longer task scrolls, and its last row says so.
func (s *screen) drawTask(width, height int) []string {
	scroll, lines := &s.bench.scrolls[taskPane], draw.Markdown(s.lesson.Task, min(width, 150))
	most := max(3, height*2/5)
	if len(lines) > most {
		lines = slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return line == "" })
	}
	if len(lines) > most {
		lines = scroll.Slice(lines, most-1)
		text := "↑ The task begins above: ctrl+t goes there."
		if _, below := scroll.Hidden(); below > 0 {
			text = fmt.Sprintf("↓ The task has %s: ctrl+t scrolls it.", english.Plural(below, "more line", ""))
		}
		lines = append(lines, ui.Cursor(s.focus() == taskPane)+theme.Accent.Render(text))
	} else {
		lines = scroll.Slice(lines, most)
	}
	s.bench.placed = append(s.bench.placed, placed{Box: panes.Box{Width: width, Height: len(lines)}, front: taskPane})
	return lines
}

func (s *screen) drawColumn(column []slot, area panes.Box) []string {
	var boxes []placed
	var wants []int
	grows := len(column) - 1
	for i, tabs := range column {
		front := s.front(tabs)
		l := s.list(front, area.Inside().Width)
		boxes, wants = append(boxes, placed{front: front, list: l, tabs: s.tabs(tabs)}), append(wants, max(len(l.lines), 1)+2)
		switch {
		case front == codePane:
			// The code keeps one height, so that nothing moves while it is edited.
			grows, wants[i] = i, 3
		case front == textPane && s.focus() == textPane:
			grows, wants[i] = i, area.Height/2
		case front == textPane:
			grows, wants[i] = i, 6
		case len(tabs) > 1 && front != planPane && s.front(column[0]) == codePane:
			wants[i] = min(max(wants[i], 7), area.Height/3)
		}
	}
	var lines []string
	for i, rows := range panes.Share(area.Height, wants, grows) {
		boxes[i].Box = area
		boxes[i].Y, boxes[i].Height = area.Y+len(lines), rows
		lines = append(lines, s.drawBox(&boxes[i])...)
	}
	s.bench.placed = append(s.bench.placed, boxes...)
	return lines
}

func (s *screen) drawBox(box *placed) []string {
	scroll, height, l := &s.bench.scrolls[box.front], box.Inside().Height, box.list
	if s.bench.revealing[box.front] && l.cursor >= 0 && l.cursor < len(l.rows) {
		scroll.Reveal(l.rows[l.cursor].from, l.rows[l.cursor].to-1, height)
		s.bench.revealing[box.front] = false
	}
	content := panes.Content{Lines: scroll.Slice(l.lines, height), Focused: box.front == s.focus()}
	var hidden []string
	above, below := scroll.Hidden()
	if above > 0 {
		hidden = append(hidden, fmt.Sprint("↑", above))
	}
	if below > 0 {
		hidden = append(hidden, fmt.Sprint("↓", below))
	}
	if len(hidden) > 0 {
		content.Corner = theme.Accent.Render(strings.Join(hidden, " "))
	}
	for i, t := range box.tabs {
		if content.Tabs = append(content.Tabs, t.Tab); t.pane == box.front && (t.file == "" || t.file == s.file().Path) {
			content.Front = i
		}
	}
	lines, tabBoxes := box.Draw(content)
	for i := range box.tabs {
		box.tabs[i].box = tabBoxes[i]
	}
	return lines
}

func (s *screen) list(p pane, width int) list {
	switch p {
	case codePane:
		return s.codeList(width)
	case planPane:
		return s.planList(width)
	case textPane:
		return s.textList(width)
	case checksPane:
		return s.grade.list(width)
	case filesPane:
		return s.filesList(width)
	case historyPane:
		return s.history.list(width)
	}
	if s.grade.verdict == nil {
		return list{}
	}
	return list{lines: workspace(s.grade.verdict, width)}
}

// tabs gives the code pane a tab for each file, if it has a box to itself.
func (s *screen) tabs(of slot) []tab {
	var tabs []tab
	for _, p := range of {
		t := tab{pane: p}
		switch p {
		case codePane:
			tabs = append(tabs, s.fileTabs(len(of) == 1)...)
			continue
		case planPane:
			t.Title, t.Badge = s.planTitle()
		case textPane:
			t.Title = s.textTitle(len(of) > 2)
		case checksPane:
			t.Title, t.Badge = "Checks", s.grade.badge()
		case filesPane:
			t.Title = "Files"
		case statePane:
			t.Title = "State"
		case historyPane:
			t.Title = "History"
		}
		tabs = append(tabs, t)
	}
	return tabs
}

// strip sums up the plan and the checks under a box that hides them, if there are rows to spare.
func (s *screen) strip(front pane, width, room int) []string {
	var lines []string
	if front != planPane && front != textPane && !s.isQuiz() {
		if s.hasRoots() {
			lines = append(lines, draw.Cut(theme.Dim.Render("Roots  ")+strings.Join(s.rootsLines(500), ""), width))
		}
		lines = append(lines, draw.Cut(theme.Dim.Render("Plan   ")+s.planHeadline(), width))
		if warnings := s.ownershipWarnings(); len(warnings) > 0 && front != statePane {
			lines = append(lines, draw.Cut(theme.Dim.Render("State  ")+theme.Warn.Render(warnings[0]), width))
		}
	}
	if front != checksPane && s.has(checksPane) && s.plan.phase != showingResult {
		line := theme.Dim.Render("…")
		if at := s.grade.cursor(); at >= 0 {
			line = s.grade.title(s.grade.checks()[at])
		} else if len(s.grade.problems()) > 0 {
			line = theme.Dim.Render("The checks need code that plans without errors.")
		} else if v := s.grade.verdict; v != nil && v.Passed {
			line = theme.Good.Render("✓ ") + "Every check passes."
		}
		lines = append(lines, draw.Cut(theme.Dim.Render("Check  ")+line, width))
	}
	if len(lines) == 0 || room < 11+max(2, len(lines)) {
		return nil
	}
	return append([]string{theme.Dim.Render(strings.Repeat("─", width))}, lines...)
}

// workspace shows what is there now.
func workspace(v *outcome.Verdict, width int) []string {
	lines := draw.Inventory(v.Inventory, width)
	if len(v.Modules) > 0 {
		lines = draw.Stack(draw.Tree(v.Modules, width, false), lines)
	}
	return append(draw.Warnings(v.Ownership, width), lines...)
}

func (s *screen) Chrome() ui.Chrome {
	prompt := cmp.Or(s.files.promptLine(s.bench.width), s.applyQuestion(), s.syntaxLine())
	status := theme.Dim.Render(shortPath(s.dir))
	switch v := s.grade.verdict; {
	case prompt != "":
		status = prompt
	case s.code.editing():
		status = s.editingLine()
	case v != nil && v.Passed:
		status = theme.Good.Bold(true).Render("✓ Passed.") + " Next: " + s.env.AfterLab(s.lesson.Lab).Title
	}
	return ui.Chrome{
		Path: s.path(), Corner: s.env.Position(s.lesson.Lab), Status: status, Keys: s.keys(),
		Typing: s.typing(), Prompting: prompt != "", Mouse: !s.bench.mouseReleased,
	}
}

func (s *screen) typing() bool { return s.code.editing() || s.files.name != nil }

func shortPath(dir string) string {
	if home, err := os.UserHomeDir(); err == nil && len(home) > 1 && strings.HasPrefix(dir, home+"/") {
		return "~" + dir[len(home):]
	}
	return dir
}
