package draw

import (
	"strings"

	"tflab/labs/outcome"
	"tflab/tui/internal/theme"
)

// Diff shows one file's change. Brief leaves out the unchanged lines that don't place it.
func Diff(d outcome.Diff, width int, brief bool) []string {
	heading := theme.Bold.Render(d.Path)
	switch {
	case d.From != "":
		return Wrap(theme.Bold.Render(d.From)+theme.Dim.Render(" is renamed ")+heading, width)
	case d.Created:
		heading += theme.Dim.Render(" (new)")
	case d.Deleted:
		heading += theme.Dim.Render(" (deleted)")
	}
	lines := []string{Cut(heading, width)}
	if d.Deleted && brief && len(d.Lines) > 3 {
		return lines
	}
	open := false
	for i, line := range d.Lines {
		if line == "" {
			continue
		}
		sign, code := line[:1], line[1:]
		style := theme.Dim
		switch {
		case sign == "@":
			block := line[strings.LastIndex(line, "@@")+2:]
			named := block != "" && insideBlock(d.Lines, i)
			// A block that the last hunk left open must not seem to hold the next.
			if i > 0 && (!named || open) {
				lines = append(lines, theme.Dim.Render("  ⋯"))
			}
			if named {
				lines = append(lines, Cut(theme.Dim.Render(" "+block+" ⋯"), width))
			}
			continue
		case brief && strings.TrimSpace(code) == "", brief && sign == " " && !insideBlock(d.Lines, i):
			continue
		case sign == "+":
			style = theme.Good
		case sign == "-":
			style = theme.Bad
		}
		if strings.TrimSpace(code) != "" {
			open = code[0] == ' ' || strings.HasSuffix(code, "{")
		}
		for _, part := range Raw(code, width-2) {
			lines = append(lines, style.Render(sign+" "+part))
		}
	}
	return lines
}

// insideBlock reports whether an unchanged line stands beside a change to part of a block, not to a whole one.
func insideBlock(lines []string, at int) bool {
	for _, step := range []int{-1, 1} {
		for i := at + step; i >= 0 && i < len(lines) && !strings.HasPrefix(lines[i], "@"); i += step {
			if line := lines[i]; strings.TrimSpace(line[min(1, len(line)):]) != "" && line[0] != ' ' {
				if line[1] == ' ' || step < 0 && strings.HasSuffix(line, "{") {
					return true
				}
				break
			}
		}
	}
	return false
}

// Command shows a command as it would be typed.
func Command(command string, width int) []string {
	return Hang(theme.Accent.Render("$ "), theme.Bold.Render(command), width)
}

// Playback shows a script's words, edits and commands. Brief shows only the last command's result.
func Playback(p *outcome.Playback, width int, brief bool) []string {
	var lines []string
	for _, beat := range p.Beats {
		if !brief && len(lines) > 0 {
			lines = append(lines, "")
		}
		lines = append(lines, Markdown(beat.Say, width)...)
		for _, d := range beat.Diffs {
			lines = append(lines, Diff(d, width, brief)...)
		}
		if beat.Command != "" {
			lines = append(lines, Command(beat.Command, width)...)
		}
		switch run := beat.Run; {
		case run == nil:
		case !brief || run == p.Last() || !run.OK:
			lines = append(lines, result(run, width, brief, true)...)
		case run.Summary != "":
			lines = append(lines, Hang("  ", theme.Dim.Render(run.Summary), width)...)
		case strings.Count(strings.TrimSpace(run.Output), "\n") < 3:
			lines = append(lines, Indent(Output(run.Output, width-2), 2)...)
		}
	}
	return lines
}

// Recap is the least that shows how a script went: its commands, and the last one's result.
func Recap(p *outcome.Playback, width int) []string {
	var lines []string
	for _, beat := range p.Beats {
		if beat.Command != "" {
			lines = append(lines, Command(beat.Command, width)...)
		}
	}
	last := p.Last()
	return append(lines, result(last, width, true, len(last.Changes) < 3)...)
}

// Transcript shows each command with the engine's own output.
func Transcript(playbacks []*outcome.Playback, width int) []string {
	var lines []string
	for _, p := range playbacks {
		for _, beat := range p.Beats {
			if beat.Run != nil {
				lines = Stack(lines, Command(beat.Command, width), Output(beat.Run.Output, width))
			}
		}
	}
	return lines
}
