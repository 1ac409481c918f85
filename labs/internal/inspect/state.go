package inspect

import (
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"tflab/labs/internal/filetree"
	"tflab/labs/outcome"
	"tflab/runner/engine"
)

const wayBack = "That doesn't mean that anything was destroyed. Undo goes back to before the last apply, and reset to the start. Each takes the code back too, and keeps your later edits in a snapshot."

// State finds what keeps the workspace's state from being graded.
func State(e *engine.Engine, files, baseline filetree.Tree) []outcome.Problem {
	if name := strings.TrimSpace(string(files[".terraform/environment"].Data)); name != "" && name != "default" {
		return []outcome.Problem{problem(hcl.Range{}, fmt.Sprintf("The workspace %q is selected, and the lab's state is in \"default\"", name),
			fmt.Sprintf("Run `%s workspace select default`.", e.Name))}
	}
	_, expected := baseline[engine.StateFile]
	return StateFile(files, expected)
}

// StateFile finds a state that is empty or cut short, or missing though expected.
func StateFile(files filetree.Tree, expected bool) []outcome.Problem {
	state, present := files[engine.StateFile]
	if expected && !present {
		return []outcome.Problem{problem(hcl.Range{}, engine.StateFile+" is missing", wayBack)}
	}
	if _, err := engine.ParseState(state.Data); err != nil && present {
		return []outcome.Problem{problem(hcl.Range{}, fmt.Sprintf("%s %v", engine.StateFile, err), wayBack)}
	}
	return nil
}

// NotInitialised is the problem of a workspace whose providers have been deleted.
func NotInitialised(e *engine.Engine) outcome.Problem {
	p := problem(hcl.Range{}, "The workspace is not initialised: "+engine.ProvidersDir+" is missing", fmt.Sprintf("Run `%s init`.", e.Name))
	p.NeedsInit = true
	return p
}

// Line puts a problem in one line, as a check's detail.
func Line(p outcome.Problem) string {
	text := p.Summary + "."
	if p.File != "" {
		text = fmt.Sprintf("%s line %d: %s", p.File, p.Line, text)
	}
	if p.Meaning != "" {
		return text + " " + p.Meaning
	}
	return strings.TrimSpace(text + " " + strings.Join(strings.Fields(p.Detail), " "))
}
