package present

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize/english"

	"tflab/internal/address"
	"tflab/labs/internal/facts"
	"tflab/runner/engine"
)

// fixedReasons are those whose words are the same for every object.
var fixedReasons = map[facts.WhyKind]string{
	facts.NotInState:         "the code declares it, and state has no object at this address",
	facts.ReportedGone:       "its provider reports that the object in state no longer exists",
	facts.SensitivityChanges: "one of its values is now marked sensitive, or no longer is",
	facts.CannotUpdate:       "a changed argument can't be updated in place",
	facts.ReplaceRequested:   "the command names it with `-replace`",
	facts.IsTainted:          "it is marked in state as tainted, which means damaged or not fully created",
	facts.BlockGone:          "its block is gone from the code, and no `removed` or `moved` block covers it",
	facts.Disabled:           "its `lifecycle` block has `enabled` set to false",
	facts.MovedToNothing:     "a `moved` block gives it this address, and the code has no block there",
	facts.MoveBlocked:        "its `moved` block can't move it: state already has an object at the new address",
	facts.LeftDeposed:        "an earlier replacement stopped before it destroyed this old object",
	facts.DestroyRequested:   "the command asks for a destroy",
	facts.MovedByBlock:       "a `moved` block gives it this address",
	facts.ImportedByBlock:    "an `import` block names it, and state has no object at this address",
}

// why is a clause that starts with "because", or empty if the run doesn't tell.
func why(c facts.Change) string {
	text := reason(c)
	if text == "" {
		return ""
	}
	if c.Why.BlockForgets && (c.ForgetsOld || c.Action == engine.Forget) {
		text += ", and its `lifecycle` block says `destroy = false`"
	}
	return "because " + text
}

func reason(c facts.Change) string {
	w := c.Why
	switch w.Kind {
	case facts.NewKey:
		return fmt.Sprintf("%s includes %s, and state has no object for it", repeater(c.Address.Key), keyName(c.Address.Key))
	case facts.FileMissing:
		return w.File + " is no longer on disk, so its provider counts the object as deleted"
	case facts.FileEdited:
		return w.File + " no longer has the content that state records, so its provider counts the object as deleted"
	case facts.ArgumentsChange:
		return argumentsChange(w)
	case facts.TriggerFires:
		if len(w.Triggers) == 1 && w.Triggers[0] != "" {
			return "its `replace_triggered_by` names " + w.Triggers[0] + ", which changes in this plan"
		}
		return "something that its `replace_triggered_by` names changes in this plan"
	case facts.CallGone:
		return "the call to " + w.Subject.String() + " is gone, and no `removed` or `moved` block covers this object"
	case facts.CallKeyGone:
		return callKeyGone(w.Subject)
	case facts.InstanceKeyGone:
		return keyName(c.Address.Key) + " is gone from " + repeater(c.Address.Key)
	case facts.RepetitionChanged:
		return repetitionChanged(c)
	case facts.RemovedSaysDestroy, facts.RemovedSaysKeep, facts.RemovedIsSilent:
		return removedSays(c)
	case facts.MovedByCount:
		if c.Address.Key == "" {
			return "its block no longer has `count`, and index 0 then moves without a `moved` block"
		}
		return "its block now has `count`, and the object then becomes index 0 without a `moved` block"
	}
	return fixedReasons[w.Kind]
}

func argumentsChange(w facts.Why) string {
	var clauses []string
	if len(w.Changed) > 0 {
		clauses = append(clauses, codeSeries(w.Changed)+" changed")
	}
	if len(w.Unknown) > 0 {
		verb := english.PluralWord(len(w.Unknown), "depends", "depend")
		clauses = append(clauses, codeSeries(w.Unknown)+" "+verb+" on a value that is known only after apply")
	}
	return strings.Join(clauses, ", and ")
}

// codeSeries lists names as code, and counts those that would make the list too long.
func codeSeries(names []string) string {
	var spans []string
	for _, name := range names {
		spans = append(spans, "`"+strings.ReplaceAll(name, "`", "'")+"`")
	}
	return shortSeries(spans, "other values")
}

// shortSeries joins up to four items. Of more, it names three and counts the rest.
func shortSeries(items []string, others string) string {
	const most = 3
	if len(items) > most+1 {
		items = append(items[:most:most], fmt.Sprint(len(items)-most, " ", others))
	}
	return english.WordSeries(items, "and")
}

func callKeyGone(instance address.Address) string {
	call, key := instance.Block().String(), instance.Calls[len(instance.Calls)-1].Key
	switch {
	case instance.Module().String() != instance.Module().Block().String():
		return "the code no longer declares the module instance " + instance.String()
	case key == "":
		return "the call to " + call + " now has instances with keys, or no instances, and no `moved` block gives this instance a key"
	}
	return "the call to " + call + " no longer has " + keyName(key)
}

func repetitionChanged(c facts.Change) string {
	const noMove = ", and no `moved` block gives this object its new address"
	if c.Why.Repetition == "" {
		return "its block no longer has " + repeater(c.Address.Key) + noMove
	}
	return "its block now has `" + string(c.Why.Repetition) + "`" + noMove
}

func removedSays(c facts.Change) string {
	block := "its `removed` block"
	if c.Why.Subject.IsModule() {
		block = "the `removed` block for " + c.Why.Subject.String()
	}
	switch {
	case c.Why.Kind == facts.RemovedSaysDestroy:
		return block + " says `destroy = true`"
	case c.Why.Kind == facts.RemovedSaysKeep:
		return block + " says `destroy = false`"
	case c.Action == engine.Forget:
		return block + " doesn't say `destroy = true`"
	}
	return block + " doesn't say `destroy = false`"
}

// repeater is the argument that makes instances with such a key.
func repeater(key address.Key) string {
	if key.IsIndex() {
		return "`count`"
	}
	return "`for_each`"
}

func keyName(key address.Key) string {
	bare := string(key[min(1, len(key)):max(len(key)-1, 0)])
	if key.IsIndex() {
		return "the index " + bare
	}
	return "the key " + bare
}
