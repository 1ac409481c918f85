package view

import (
	"slices"
	"strings"

	"tflab/labs/demo"
	"tflab/labs/outcome"
)

// Slide lists what is shown of a demo's step: at Log for a rehearsal, and at Full or Brief for a projector.
// Transcript is for a projector too, and has the whole of each edit and of Terraform's output.
func Slide(s *demo.Slide, level Level) []Part {
	list := sections{spaced: level != Log}
	question := Question{s.Question, s.Answer, s.Why}
	// On a projector the answer comes before the run that proves it, so that it is never off the page.
	answerFirst := s.Question != nil && s.Answer != "" && level != Log
	if answerFirst {
		list.add(question)
	} else if s.Opens && level != Log {
		list.add(Title(s.Heading()))
	}
	if s.Question != nil && level == Brief {
		list.add(Script(&outcome.Playback{Beats: s.Beats}, Brief)...)
	} else {
		list.addBeats(beatsAt(s, level), level)
	}
	if s.Question != nil && !answerFirst {
		list.add(question)
	}
	// A log tells one timeline after the other, each with its own code.
	if code := CodeOf(s.Timelines, level); len(code) > 0 && level != Log {
		list.add(code)
	}
	if len(s.Timelines) > 0 {
		list.add(Timelines(s.Timelines))
	}
	if s.World != nil {
		list.add(World{s.World, s.Modules, s.Ownership})
	}
	if s.Verdict != nil {
		list.add(Checks{s.Verdict})
	}
	// A room sees what went wrong in the run itself, if there was one.
	ran := s.Verdict != nil || slices.ContainsFunc(s.Beats, func(b outcome.Beat) bool { return b.Run != nil })
	if s.Fault != nil && (level == Log || !ran) {
		list.add(Fault{s.Fault})
	}
	return list.parts
}

// beatsAt puts what differs from the mistake before an edit that the room has mostly seen. On a projector, it takes the edit's place.
func beatsAt(s *demo.Slide, level Level) []outcome.Beat {
	edit := slices.IndexFunc(s.Beats, func(b outcome.Beat) bool { return len(b.Diffs) > 0 })
	if s.Contrast == nil || edit < 0 || level == Transcript {
		return s.Beats
	}
	beats := append(slices.Clone(s.Beats[:edit]), outcome.Beat{Say: "**This is the mistake's edit, with these differences:**", Diffs: s.Contrast})
	if level == Log {
		return slices.Concat(beats, []outcome.Beat{{Say: "The whole edit:"}}, s.Beats[edit:])
	}
	return beats
}

// sections gathers a slide's parts, with a gap between one section and the next if it is spaced.
type sections struct {
	parts  []Part
	spaced bool
}

func (s *sections) add(section ...Part) {
	if s.spaced && len(s.parts) > 0 && len(section) > 0 {
		s.parts = append(s.parts, Gap{})
	}
	s.parts = append(s.parts, section...)
}

// addBeats shows each command with what it did, or with Terraform's own output.
func (s *sections) addBeats(beats []outcome.Beat, level Level) {
	for _, beat := range beats {
		if level == Log {
			beat.Say = strings.ReplaceAll(beat.Say, "**", "")
		}
		for _, part := range leadUp(beat, level == Brief) {
			s.add(part)
		}
		if level == Full || level == Brief {
			s.add(Result(beat.Run, level)...)
		} else if beat.Run != nil {
			s.parts = append(s.parts, rawOutput(beat.Run))
		}
	}
}
