package spec

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclwrite"

	"tflab/labs/course"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/safetext"
)

// A read drill's diff is written as its code, with + or - before each line that changes.
const (
	diffFile   = "change.diff"
	fileMarker = "=== "
	causeMark  = "#!"
)

type diff []course.ChangedFile

// parseDiff joins sections. Each is in main.tf until a line names another file. One that is stored has a sign on every line.
func parseDiff(sections []string, stored bool) (d diff) {
	for _, section := range sections {
		name, opens := "main.tf", true
		for text := range strings.Lines(strings.Trim(safetext.Text(section), "\n")) {
			text = strings.TrimSuffix(text, "\n")
			if named, ok := strings.CutPrefix(text, fileMarker); ok {
				name, opens = strings.TrimSpace(named), true
				continue
			}
			at := slices.IndexFunc(d, func(f course.ChangedFile) bool { return f.Path == name })
			if at < 0 {
				at, d = len(d), append(d, course.ChangedFile{Path: name})
			} else if opens {
				d[at].Lines = append(d[at].Lines, course.DiffLine{Sign: " "})
			}
			line := course.DiffLine{Sign: " "}
			if text != "" && (stored || text[0] == '+' || text[0] == '-') {
				line.Sign, text = text[:1], text[1:]
			}
			text, line.Cause = strings.CutSuffix(strings.TrimRight(text, " "), causeMark)
			line.Text, opens = strings.TrimRight(text, " "), false
			d[at].Lines = append(d[at].Lines, line)
		}
	}
	return d
}

// side is a file before the change, with the sign "+" left out, or after it.
func side(file course.ChangedFile, without string) (lines []string) {
	for _, line := range file.Lines {
		if line.Sign != without {
			lines = append(lines, line.Text)
		}
	}
	return strings.Split(string(hclwrite.Format([]byte(strings.Join(lines, "\n")))), "\n")
}

// formatted lays out both sides as `fmt` would. A line that it aligns differently in each becomes a change, as it would in git.
func (d diff) formatted() (out diff) {
	for _, file := range d {
		before, after := side(file, "+"), side(file, "-")
		var lines []course.DiffLine
		for _, line := range file.Lines {
			switch line.Sign {
			case "-":
				line.Text, before = before[0], before[1:]
			case "+":
				line.Text, after = after[0], after[1:]
			default:
				if before[0] != after[0] {
					lines, line.Sign = append(lines, course.DiffLine{Sign: "-", Text: before[0]}), "+"
				}
				line.Text, before, after = after[0], before[1:], after[1:]
			}
			lines = append(lines, line)
		}
		out = append(out, course.ChangedFile{Path: file.Path, Lines: oldLinesFirst(lines)})
	}
	return out
}

// oldLinesFirst orders each run of changed lines as git does.
func oldLinesFirst(lines []course.DiffLine) []course.DiffLine {
	for from := 0; from < len(lines); {
		to := from
		for to < len(lines) && lines[to].Sign != " " {
			to++
		}
		slices.SortStableFunc(lines[from:to], func(a, b course.DiffLine) int { return cmp.Compare(b.Sign, a.Sign) })
		from = to + 1
	}
	return lines
}

// files gives the code on one side, in a folder.
func (d diff) files(folder, without string) filetree.Tree {
	files := filetree.Tree{}
	for _, file := range d {
		if text := strings.TrimSpace(strings.Join(side(file, without), "\n")); text != "" {
			files[folder+"/"+file.Path] = filetree.Text(text + "\n")
		}
	}
	return files
}

// text is for storing, if it has the marks, and otherwise for showing.
func (d diff) text(withMarks bool) string {
	var b strings.Builder
	for _, file := range d {
		fmt.Fprintln(&b, fileMarker+file.Path)
		for _, line := range file.Lines {
			if b.WriteString(line.Sign + line.Text); withMarks && line.Cause {
				b.WriteString(causeMark)
			}
			b.WriteString("\n")
		}
	}
	return b.String()
}

// causes quotes each marked line, and says how it changes.
func (d diff) causes() (quoted []string) {
	how := map[string]string{"+": "added", "-": "deleted", " ": "unchanged"}
	for _, file := range d {
		for _, line := range file.Lines {
			if line.Cause {
				quoted = append(quoted, "Look at this "+how[line.Sign]+" line: `"+safetext.Line(line.Text)+"`")
			}
		}
	}
	return quoted
}
