package present

import (
	"tflab/labs/internal/script"
	"tflab/labs/internal/spec"
	"tflab/labs/outcome"
	"tflab/runner/engine"
)

// Showcase describes a showcase, and says so if it was cut short.
func Showcase(e *engine.Engine, lab *spec.Lab, played []script.Played) *outcome.Playback {
	p := describeScript(e, lab.ShowcaseScript, played, lab)
	if script.Unexpected(played) != nil {
		p.Beats = append(p.Beats, outcome.Beat{
			Say: "At this step, your code behaves differently from what this showcase describes, so the showcase stops. Your pass still counts.",
		})
	}
	return p
}

// ShowcaseRefusal says why a showcase would not run the learner's code.
func ShowcaseRefusal(e *engine.Engine, r *script.Refusal) string {
	return refusal(e, r, "the showcase can't apply your code in a copy, because ")
}
