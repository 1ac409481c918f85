package present

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"tflab/internal/textfile"
	"tflab/labs/internal/facts"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/safetext"
	"tflab/labs/internal/script"
	"tflab/labs/internal/spec"
	"tflab/labs/outcome"
	"tflab/runner/engine"
)

// Playback describes a script's steps. Edits in a row become one diff, and quiet steps are left out.
func Playback(e *engine.Engine, s *spec.Script, played []script.Played) *outcome.Playback {
	return describeScript(e, s, played, nil)
}

// LabPlayback is Playback for a script on a lab's own objects, so the lab says what each loss would be on a real cloud.
func LabPlayback(e *engine.Engine, lab *spec.Lab, s *spec.Script, played []script.Played) *outcome.Playback {
	return describeScript(e, s, played, lab)
}

// describeScript takes the lab as describeRun does.
func describeScript(e *engine.Engine, s *spec.Script, played []script.Played, lab *spec.Lab) *outcome.Playback {
	p := &outcome.Playback{Title: s.Title}
	var editedFrom filetree.Tree
	for i, step := range played {
		if step.IsEdit() && !step.Quiet {
			if editedFrom == nil {
				editedFrom = step.Before
			}
			if next := i + 1; next == len(played) || !played[next].IsEdit() || played[next].Quiet {
				if diffs := Diffs(editedFrom, step.After); len(diffs) > 0 {
					p.Beats = append(p.Beats, outcome.Beat{Diffs: diffs})
				}
				editedFrom = nil
			}
			continue
		}
		// A quiet command is still shown when it is the result.
		if step.Quiet && (step.Run == nil || i < len(played)-1) {
			continue
		}
		beat := outcome.Beat{Say: strings.TrimSpace(safetext.Text(step.Said))}
		switch step.Kind {
		case spec.UseCode:
			beat.Say = "With your code:"
			if step.Label == "start" {
				beat.Say = "With the starter's code:"
			}
		case spec.Answer:
			beat = outcome.Beat{Command: safetext.Line("tflab answer " + step.Label + " " + step.Said)}
		case spec.TF:
			beat.Command = CommandIn(e, facts.Root(step.Dir), step.Command)
		}
		if step.Run != nil {
			beat.Run = describeRun(e, step.Command, step.Run, lab, s.Lanes)
			beat.Run.Command = beat.Command
			if beat.Run.Timeline != nil {
				beat.Run.Timeline.Title, beat.Run.Timeline.Code = s.Title, Blocks(step.Before, s.Show)
			}
		}
		p.Beats = append(p.Beats, beat)
	}
	return p
}

// Diffs compares two workspaces, apart from state and what init makes.
func Diffs(before, after filetree.Tree) []outcome.Diff {
	changed := slices.DeleteFunc(before.Changed(after), func(name string) bool { return filetree.IsInternal(name) || filetree.IsState(name) })
	renamed, sources := map[string]string{}, map[string]bool{}
	for _, to := range changed {
		for _, from := range changed {
			_, existed := before[to]
			_, stays := after[from]
			if !existed && !stays && !sources[from] && renamed[to] == "" && bytes.Equal(before[from].Data, after[to].Data) {
				renamed[to], sources[from] = from, true
			}
		}
	}
	var diffs []outcome.Diff
	for _, name := range changed {
		was, existed := before[name]
		now, exists := after[name]
		d := outcome.Diff{Path: safetext.Line(name), From: safetext.Line(renamed[name])}
		if d.From == "" {
			d.Created, d.Deleted, d.Lines = !existed, !exists, diffLines(was.Data, now.Data)
		}
		if !sources[name] {
			diffs = append(diffs, d)
		}
	}
	return diffs
}

// slide moves each pure insertion or deletion as far down as it can go, so that
// a block that comes or goes takes its own closing brace, not its neighbour's.
func slide(text string, edits []udiff.Edit) []udiff.Edit {
	limit := len(text)
	for i, e := range slices.Backward(edits) {
		for moved := text[e.Start:e.End] + e.New; e.Start == e.End || e.New == ""; {
			first := moved[:strings.Index(moved, "\n")+1]
			if first == "" || !strings.HasPrefix(text[e.End:limit], first) {
				break
			}
			if e.Start, e.End, moved = e.Start+len(first), e.End+len(first), moved[len(first):]+first; e.New != "" {
				e.New = moved
			}
		}
		edits[i], limit = e, e.Start
	}
	return edits
}

func diffLines(before, after []byte) []string {
	const context = 2
	a, b := safetext.Text(textfile.Decode(before)), safetext.Text(textfile.Decode(after))
	unified, _ := udiff.ToUnified("a", "b", a, slide(a, udiff.Lines(a, b)), context)
	var lines []string
	for i, line := range strings.Split(strings.TrimSuffix(unified, "\n"), "\n") {
		// As git does, a hunk that starts inside a block names the block.
		var first int
		if _, err := fmt.Sscanf(line, "@@ -%d", &first); err == nil && first > 0 {
			line += enclosing(strings.Split(a, "\n")[:first])
		}
		if i >= 2 && !strings.HasPrefix(line, `\`) { // past the two file names
			lines = append(lines, line)
		}
	}
	return lines
}

// enclosing finds the top-level block that was opened above the last of some lines, and is still open.
func enclosing(lines []string) string {
	for i, line := range slices.Backward(lines) {
		if line == "" || line[0] == ' ' || line[0] == '\t' {
			continue
		}
		if i < len(lines)-1 && strings.HasSuffix(line, "{") {
			return " " + line
		}
		break
	}
	return ""
}
