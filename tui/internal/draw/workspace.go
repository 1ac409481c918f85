package draw

import (
	"github.com/charmbracelet/x/ansi"

	"tflab/labs/outcome"
	"tflab/tui/internal/theme"
)

// Inventory puts code, state and disk side by side.
func Inventory(items []outcome.Item, width int) []string {
	dim := theme.Dim.Render
	first, last := len("(unmanaged)"), len("disk")
	for _, item := range items {
		first, last = max(first, Width(item.Address)), max(last, Width(item.File)+2)
	}
	first = min(first, max(width-last-19, width/3))
	row := func(a, b, c, d string) string { return Cut(Pad(a, first)+"  "+Pad(b, 10)+Pad(c, 7)+d, width) }
	lines := []string{row("", dim("code"), dim("state"), dim("disk"))}
	for _, item := range items {
		address, code, state, disk := item.Address, dim("–"), dim("–"), dim("–")
		if over := Width(address) - first; over > 0 {
			address = ansi.TruncateLeft(address, over+1, "…") // its end tells it from its neighbours
		}
		if address == "" {
			address = dim("(unmanaged)")
		}
		if item.Code == "removed" {
			code = theme.Info.Render(item.Code)
		} else if item.Code != "" {
			code = item.Code
		}
		if item.InState {
			state = "yes"
		}
		if item.OnDisk {
			disk = item.File
		} else if item.File != "" {
			disk = theme.Bad.Render("no " + item.File)
		}
		lines = append(lines, row(address, code, state, disk))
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
		text := theme.Dim.Render(line.Branches) + line.Name
		if m := line.Module; m != nil {
			text = theme.Dim.Render(line.Branches) + theme.Accent.Render(line.Name)
			if m.Flag != "" {
				text += theme.Warn.Render(" ! " + m.Flag)
			}
			// A folder is shown only where it fits; a version always is.
			if pinned := m.Source != "" && m.Source[0] == '"'; pinned || !brief && Width(text)+1+Width(m.Source) <= width {
				text += " " + theme.Dim.Render(m.Source)
			}
		}
		lines = append(lines, Cut(text, width))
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
