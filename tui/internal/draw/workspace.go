package draw

import (
	"slices"
	"strings"

	"github.com/charmbracelet/lipgloss"

	"tflab/labs/outcome"
	"tflab/tui/internal/theme"
)

// Inventory puts code, state and disk side by side. Where that is too wide, each address has a line of its own, and is never cut.
func Inventory(items []outcome.Item, width int) []string {
	dim := theme.Dim.Render
	rows := [][]string{{"", dim("code"), dim("state"), dim("disk")}}
	root := ""
	headings := map[int]string{} // by the row that each stands above
	for _, item := range items {
		if item.Root != root {
			root, headings[len(rows)] = item.Root, theme.Accent.Render(item.Root)
		}
		address, code, state, disk := item.Address, dim("–"), dim("–"), dim("–")
		if address == "" {
			address = dim("(unmanaged)")
		}
		if item.InRemovedBlock {
			code = theme.Info.Render(item.Code)
		} else if item.Code != "" {
			code = item.Code
		}
		switch {
		case item.AlsoIn != "":
			state = theme.Warn.Render("also in " + item.AlsoIn)
		case item.Unowned:
			state = theme.Warn.Render("no owner")
		case item.InState:
			state = "yes"
		}
		if item.OnDisk {
			disk = item.File
		} else if item.File != "" {
			disk = theme.Bad.Render("no " + item.File)
		}
		rows = append(rows, []string{address, code, state, disk})
	}
	table := align(rows)
	fits := lipgloss.Width(strings.Join(table, "\n")) <= width
	var lines []string
	for i, row := range rows {
		if heading, ok := headings[i]; ok {
			lines = append(lines, heading)
		}
		if fits {
			lines = append(lines, table[i])
		} else if i > 0 {
			facts := dim("code: ") + row[1] + dim("  state: ") + row[2] + dim("  disk: ") + row[3]
			lines = slices.Concat(lines, Wrap(row[0], width), Hang("    ", facts, width))
		}
	}
	return lines
}

// Warnings draws sentences that each need attention.
func Warnings(warnings []string, width int) (lines []string) {
	for _, warning := range warnings {
		lines = append(lines, Hang(theme.Warn.Bold(true).Render("! "), warning, width)...)
	}
	return lines
}

// Tree draws a module tree. Brief leaves out the resources and the folders.
func Tree(modules []outcome.Module, width int, brief bool) []string {
	if brief {
		modules = append([]outcome.Module(nil), modules...)
		for i := range modules {
			modules[i].Resources = nil
		}
	}
	var lines []string
	for _, line := range outcome.DrawTree(modules) {
		branches, text := theme.Dim.Render(line.Branches), line.Name
		if m := line.Module; m != nil {
			text = theme.Accent.Render(line.Name)
			if m.Flag != "" {
				text += theme.Warn.Render(" ! " + m.Flag)
			}
			// A folder is shown only where it fits; a version always is.
			if m.FromRegistry || !brief && Width(branches+text)+1+Width(m.Source) <= width {
				text += " " + theme.Dim.Render(m.Source)
			}
		}
		lines = append(lines, Hang(branches, text, width)...)
	}
	return lines
}

// Check is a check's mark and title.
func Check(c outcome.Check) string {
	switch c.Status {
	case outcome.Pass:
		return theme.Good.Render("✓ ") + c.Title
	case outcome.Fail:
		return theme.Bad.Render("✗ ") + c.Title
	case outcome.Skipped:
		return theme.Dim.Render("– " + c.Title)
	}
	return theme.Dim.Render("… " + c.Title)
}
