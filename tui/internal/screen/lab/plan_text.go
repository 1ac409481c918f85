package lab

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"tflab/tui/internal/draw"
	"tflab/tui/internal/theme"
)

// textTitle names the pane that has Terraform's own text.
func (s *screen) textTitle(short bool) string {
	run := s.runInFull()
	switch {
	case short:
		return "Text"
	case run != nil && run.Command != "":
		return "$ " + run.Command
	}
	command, _ := s.env.Tutor.Engine()
	return "$ " + command + " plan"
}

// textList has one row: the lines that are about the change which is chosen in the plan pane.
func (s *screen) textList(width int) list {
	run := s.runInFull()
	switch {
	case run == nil && s.grade.err != nil:
		return list{}
	case run == nil:
		return list{lines: []string{theme.Dim.Render("…")}}
	case strings.TrimSpace(run.Output) == "":
		return list{lines: draw.Wrap(theme.Dim.Render("There is no plan until the error is fixed."), width)}
	}
	l, chosen := list{cursor: -1}, lineRange{}
	if !run.Failed() && len(run.Changes) > 0 {
		c := run.Changes[min(s.plan.cursor, len(run.Changes)-1)]
		chosen = lineRange{c.TextFrom, c.TextTo}
	}
	var marked []string
	for n, drawn := range draw.RunText(run, width-1, s.bench.zoomed) {
		switch {
		case n >= chosen.from && n < chosen.to:
			for _, part := range drawn {
				marked = append(marked, theme.Accent.Render("▌")+part)
			}
			if n == chosen.to-1 {
				l.addRow(marked)
				l.cursor = 0
			}
		default:
			l.add(draw.Indent(drawn, 1)...)
		}
	}
	return l
}

// planJSON puts the resource_changes that do something, which the lessons are about, before the whole.
func planJSON(raw string) string {
	var plan struct {
		Changes []json.RawMessage `json:"resource_changes"`
	}
	var text bytes.Buffer
	if json.Unmarshal([]byte(raw), &plan) != nil {
		return raw
	}
	for i, entry := range plan.Changes {
		var c struct {
			Moved  string `json:"previous_address"`
			Change struct{ Actions []string }
		}
		if json.Unmarshal(entry, &c) == nil && (c.Moved != "" || !slices.Contains(c.Change.Actions, "no-op")) {
			fmt.Fprintln(&text, theme.Title.Render(fmt.Sprintf(".resource_changes[%d]", i)))
			_ = json.Indent(&text, entry, "", "  ") // it has just been parsed
			text.WriteString("\n\n")
		}
	}
	fmt.Fprintln(&text, theme.Title.Render("The whole plan"))
	_ = json.Indent(&text, []byte(raw), "", "  ")
	return text.String()
}
