package present

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize/english"

	"tflab/labs/internal/evidence"
	"tflab/labs/internal/journal"
	"tflab/runner/engine"
)

// loss names the step at which something was lost. Repaired says that all looks well by now.
func loss(e *engine.Engine, l *journal.Loss, repaired bool) string {
	if l == nil {
		return ""
	}
	step := fmt.Sprintf("Step %d, `%s`,", l.Step, CommandIn(e, l.Root, strings.Fields(l.Command)))
	what, why := "", "The object that was created again is a new one. On a real cloud, the old one's data would be gone."
	switch l.Fate {
	case journal.Destroyed:
		what = fmt.Sprintf("%s destroyed %s.", step, l.Name)
		if l.StillIn != "" {
			why = fmt.Sprintf("The state of %s lists it, but on a real cloud the object and its data would be gone.", l.StillIn)
		}
	case journal.Overwritten:
		what = fmt.Sprintf("%s overwrote %s.", step, l.Name)
	case journal.Updated:
		what = fmt.Sprintf("%s changed %s of %s.", step, l.Attribute, l.Name)
		why = "It was changed back, but on a real cloud the harm would have been done by then."
	case journal.Forgotten:
		what = fmt.Sprintf("%s dropped %s from state, so Terraform never destroyed it.", step, l.Name)
		why = "Deleting it by hand is not the same: no plan showed it, and it would not be deleted in any other environment."
	case journal.Vanished:
		what = fmt.Sprintf("The file of %s was deleted by hand or outside tflab, and not by Terraform.", l.Name)
		why = "Undo until the file is back, or reset."
	case journal.Remade:
		what = fmt.Sprintf("%s found that %s had been deleted or edited outside tflab.", step, l.Name)
		why = "Writing it again doesn't bring back the original. Undo until the original is back, or reset."
	}
	if repaired {
		return what + " " + why
	}
	return what
}

// disturbances says what was to stay as it was, and how it differs.
func disturbances(found []evidence.Disturbance) string {
	const most = 3
	var phrases []string
	for _, d := range found[:min(len(found), most)] {
		phrases = append(phrases, disturbance(d))
	}
	if more := len(found) - most; more > 0 {
		phrases = append(phrases, english.Plural(more, "other thing differs", "other things differ"))
	}
	return "Everything else should be as it was at the start, but " + english.OxfordWordSeries(phrases, "and") + "."
}

func disturbance(d evidence.Disturbance) string {
	object, output := inRoot(d.Name, d.Root), inRoot(fmt.Sprintf("the output %q", d.Name), d.Root)
	switch d.How {
	case evidence.LeftState:
		return object + " is no longer in state"
	case evidence.Replaced:
		return object + " has been replaced"
	case evidence.AttributeChanged:
		return fmt.Sprintf("%s of %s changed from %s to %s", d.Part, object, brief(d.Before), brief(d.After))
	case evidence.FileGone:
		return d.Part + " is gone"
	case evidence.FileChanged:
		return d.Part + " has been changed"
	case evidence.OutputGone:
		return output + " is gone"
	case evidence.OutputChanged:
		return fmt.Sprintf("%s changed from %s to %s", output, brief(d.Before), brief(d.After))
	}
	return object + " was destroyed or changed in an earlier step"
}
