package demo

import (
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"tflab/labs/internal/safetext"
	"tflab/labs/internal/spec"
)

const talkOpening = `# Save this as talk.hcl, and play it with: tflab demo talk.hcl
# Delete or move any step or block. The part of a name before "/" stands for all the steps that share it.
version = %d
title = %s

slide %[2]s {
text = "Welcome."
notes = "Any block can have notes, which only the speaker sees."
}
`

const talkClosing = `
slide "Thank you" {
text = "What questions do you have?"
}
`

// TalkFile writes a talk file that plays these steps of labs between a title slide and a closing slide.
func TalkFile(title string, steps []Step) string {
	var b strings.Builder
	fmt.Fprintf(&b, talkOpening, spec.TalkVersion, hclwrite.TokensForValue(cty.StringVal(title)).Bytes())
	for i, step := range steps {
		if step.Opens {
			fmt.Fprintf(&b, "\ndemo %q {\nsteps = [\n", step.Lab.ID)
		} else if step.Act != "" && step.Act != steps[i-1].Act {
			fmt.Fprintf(&b, "# %s\n", safetext.Line(step.Act))
		}
		fmt.Fprintf(&b, "%q, # %s\n", step.Name, shorten(step.Title, 70))
		if i == len(steps)-1 || steps[i+1].Opens {
			b.WriteString("]\n}\n")
		}
	}
	return string(hclwrite.Format([]byte(b.String() + talkClosing)))
}

func shorten(text string, most int) string {
	runes := []rune(safetext.Line(text))
	if len(runes) > most {
		return string(runes[:most-3]) + "..."
	}
	return string(runes)
}
