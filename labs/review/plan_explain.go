package review

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// A reason is one of the engine's action_reason values in words, with the lab that is about it.
type reason struct{ words, lab string }

var reasons = map[string]reason{
	"delete_because_no_resource_config": {"the code no longer declares it. Only a removed block that says destroy = false keeps the object", "removed-hand-over"},
	"delete_because_no_module":          {"its module instance is gone from the code", "removed-module"},
	"delete_because_each_key":           {"its key has left for_each", "removed-one-instance"},
	"delete_because_count_index":        {"count no longer reaches its index", "removed-one-instance"},
	"delete_because_wrong_repetition":   {"count or for_each was added, dropped or swapped. A moved block would keep it", "modules-thin-wrapper"},
	"delete_because_no_move_target":     {"it was moved to an address that the code doesn't declare. Check the moved block's \"to\"", "modules-flatten"},
	"delete_because_enabled_false":      {"its lifecycle says enabled = false", "lifecycle-retire"},
	"replace_because_cannot_update":     {"a change can't be made in place", ""},
	"replace_because_tainted":           {"it is tainted, as after a creation that failed", ""},
	"replace_by_request":                {"the plan was made with -replace", ""},
	"replace_by_triggers":               {"something in its replace_triggered_by changes", "lifecycle-cascade"},
}

func because(words string) string {
	if words == "" {
		return "."
	}
	return ", because " + words + "."
}

// explainDelete gives the message, the lab and the fix of a delete.
func explainDelete(o *plannedObject) Finding {
	if o.Deposed != "" {
		return Finding{Lab: "lifecycle-name-clash",
			Message: fmt.Sprintf("Its deposed object %s is deleted: an old one that a failed create-first replacement left behind.", o.Deposed)}
	}
	why := reasons[o.ActionReason]
	f := Finding{Message: "Deleted" + because(why.words), Lab: cmp.Or(why.lab, "lifecycle-prevent-destroy")}
	switch {
	case o.ActionReason == "":
		f.Message += " The plan gives no reason, as when it is made with -destroy."
	case o.receiver != nil:
		f.Message += fmt.Sprintf(" %s has the same object as %s, and would lose it too.", o.receiver.plan.name, o.receiver.Address)
		f.Lab, f.Fix = "migrate-two-states", o.removedBlock()
	case o.rename != nil:
		cause, _, _ := strings.Cut(why.words, ". ") // the advice that follows is for an object that was not renamed
		f.Message = "Deleted" + because(cause) + " " + o.rename.advice(o)
		f.Lab, f.Fix = "migrate-rename", o.rename.movedBlock()
		if !o.lostItsCode() {
			f.Lab = "migrate-count-to-for-each"
		}
	case o.lostItsBlock() && len(o.address.Calls) > 0:
		f.Lab = "removed-module" // a deleted call gives either reason
	}
	return f
}

// removedBlock forgets the object. It is empty unless the object's block is gone, since removed takes no instance key.
func (o *plannedObject) removedBlock() string {
	if !o.lostItsCode() {
		return ""
	}
	return removedBlock(o.address.Block().String(), false)
}

func explainReplace(rc resourceChange) (message, lab string) {
	order, lab := "The old object is deleted first, so for a while there is none.", "lifecycle-replace-gap"
	if rc.Change.Actions[0] == "create" {
		order, lab = "The new object is created first, so the two must not share a name.", "lifecycle-name-clash"
	}
	why := reasons[rc.ActionReason]
	if paths := rc.replacePaths(); len(paths) > 0 && (why.words == "" || rc.ActionReason == "replace_because_cannot_update") {
		why.words = some(paths) + " can't change in place"
	}
	return "Replaced" + because(why.words) + " " + order, cmp.Or(why.lab, lab)
}

func (rc resourceChange) lostItsBlock() bool {
	return rc.ActionReason == "delete_because_no_resource_config" || rc.ActionReason == "delete_because_no_module"
}

// replacePaths names the attributes that force a replacement. A path stops where it
// enters a sensitive value, whose keys are as secret as the rest of it.
func (rc resourceChange) replacePaths() []string {
	var paths []string
	for _, steps := range rc.Change.ReplacePaths {
		var path strings.Builder
		before, after := rc.Change.BeforeSensitive, rc.Change.AfterSensitive
		for i, step := range steps {
			if i > 0 && (before == true || after == true) {
				break
			}
			spelt := spellStep(step, before, after)
			if spelt == "" {
				break
			}
			path.WriteString(spelt)
			before, after = descend(before, step), descend(after, step)
		}
		paths = append(paths, strings.TrimPrefix(path.String(), "."))
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// spellStep is empty for an element of a set, which the engine names by its value.
func spellStep(step, before, after any) string {
	_, listBefore := before.([]any)
	_, listAfter := after.([]any)
	switch step := step.(type) {
	case float64:
		return fmt.Sprintf("[%v]", step)
	case string:
		if listBefore || listAfter {
			return ""
		}
		if hclsyntax.ValidIdentifier(step) {
			return "." + step
		}
		return fmt.Sprintf("[%q]", step)
	}
	return ""
}

// descend takes one step into a tree of sensitivity marks.
func descend(marks, step any) any {
	switch marks := marks.(type) {
	case map[string]any:
		name, _ := step.(string)
		return marks[name]
	case []any:
		if i, ok := step.(float64); ok && i >= 0 && i < float64(len(marks)) {
			return marks[int(i)]
		}
		return nil
	}
	return marks
}
