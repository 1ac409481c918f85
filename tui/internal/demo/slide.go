package demo

import (
	"slices"

	"tflab/labs/demo"
	"tflab/labs/outcome"
	"tflab/tui/internal/draw"
	"tflab/tui/internal/theme"
)

// view is how a slide is to be drawn.
type view struct {
	width, height int
	// full shows the engine's output with nothing folded.
	full bool
	// timelines is the animation's current frame.
	timelines []string
}

// slide draws a slide. It may be longer than the window.
func (v view) slide(s *demo.Slide) []string {
	var head []string
	if s.Opens {
		head = draw.Wrap(theme.Title.Render(s.Lab.Title), v.width)
	}
	if s.Question != nil && s.Answer != "" {
		return draw.Stack(v.question(s), v.beats(s), v.fault(s))
	}
	head = draw.Stack(head, v.beats(s))
	lines := draw.Stack(head, v.question(s), v.timelines, v.world(s, v.height-len(head)-min(len(head), 1)), v.checks(s.Verdict), v.fault(s))
	if words := s.Question == nil && s.World == nil && len(s.Beats) == 1 && s.Beats[0].Say != ""; words && len(lines) < v.height {
		// Words alone stand higher than the heads of the front row, and away from the edge.
		return append(make([]string, (v.height-len(lines))/3), lines...)
	}
	return lines
}

func (v view) beats(s *demo.Slide) []string {
	if s.Question != nil && !v.full {
		return draw.Playback(&outcome.Playback{Beats: terse(s.Beats)}, v.width, true)
	}
	if lines := v.play(s.Beats, false); v.full || len(lines) <= v.height {
		return lines
	}
	return v.play(s.Beats, true)
}

// terse leaves out the details of warnings, which would push an answer off its page.
func terse(beats []outcome.Beat) []outcome.Beat {
	beats = slices.Clone(beats)
	for i, beat := range beats {
		if beat.Run == nil {
			continue
		}
		run := *beat.Run
		run.Problems = slices.Clone(run.Problems)
		for j, p := range run.Problems {
			if p.Warning {
				run.Problems[j].Detail = ""
			}
		}
		beats[i].Run = &run
	}
	return beats
}

func (v view) play(beats []outcome.Beat, brief bool) (lines []string) {
	for _, beat := range beats {
		lines = draw.Stack(lines, draw.Markdown(beat.Say, v.width))
		for _, d := range beat.Diffs {
			lines = draw.Stack(lines, draw.Diff(d, v.width, brief))
		}
		if beat.Command != "" {
			lines = draw.Stack(lines, draw.Command(beat.Command, v.width))
		}
		if beat.Run != nil {
			lines = append(lines, v.output(beat.Run)...)
		}
	}
	return lines
}

func (v view) question(s *demo.Slide) []string {
	if s.Question == nil {
		return nil
	}
	lines := draw.Hang(theme.Title.Render("? "), draw.Inline(s.Question.Prompt, theme.Bold), v.width)
	for _, c := range s.Question.Choices {
		switch s.Answer {
		case "":
			lines = append(lines, draw.Hang("  "+theme.Title.Render(c.ID+") "), draw.Inline(c.Text, theme.Plain), v.width)...)
		case c.ID:
			lines = append(lines, draw.Hang(theme.Good.Bold(true).Render("✓ "+c.ID+") "), draw.Inline(c.Text, theme.Good.Bold(true)), v.width)...)
			lines = append(lines, draw.Hang("     ", draw.Inline(s.Why, theme.Plain), v.width)...)
		default:
			lines = append(lines, draw.Hang(theme.Dim.Render("  "+c.ID+") "), draw.Inline(c.Text, theme.Dim), v.width)...)
		}
	}
	return lines
}

func (v view) checks(verdict *outcome.Verdict) []string {
	if verdict == nil {
		return nil
	}
	var lines []string
	for _, c := range verdict.Checks {
		lines = append(lines, draw.Wrap(draw.Check(c), v.width)...)
		if c.Status == outcome.Fail {
			lines = append(lines, draw.Hang("    ", draw.Inline(c.Detail, theme.Bold), v.width)...)
		}
	}
	ending := theme.Bad.Bold(true).Render("Not solved.")
	if verdict.Passed {
		ending = theme.Good.Bold(true).Render("Every check passes.")
	}
	return draw.Stack(lines, []string{ending})
}

// fault shows why a step has nothing to show. Where the engine did run, its result speaks for itself, and the notes have the rest.
func (v view) fault(s *demo.Slide) []string {
	ran := s.Verdict != nil || slices.ContainsFunc(s.Beats, func(b outcome.Beat) bool { return b.Run != nil })
	if s.Fault == nil || ran {
		return nil
	}
	return draw.Hang(theme.Warn.Bold(true).Render("! "), s.Fault.Error(), v.width)
}
