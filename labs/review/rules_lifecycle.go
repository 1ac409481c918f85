package review

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tflab/labs/internal/tfconfig"
)

func (t *tree) lifecycles(f *folder, book addressBook) {
	for _, r := range f.Resources {
		if r.IgnoreAll != nil {
			t.flagWithin(f, r.Range, *r.IgnoreAll, Finding{Rule: ruleIgnore, Level: Warning, Address: r.Address(),
				Message: "With ignore_changes = all, no later edit to this resource is applied, and the plan stays empty. " +
					"List only the attributes that something else manages."})
		}
		t.computedLifecycle(f, r.Address(), r.Range, r.Computed)
		t.ignoredByIndex(f, r)
		t.triggersOnID(f, book, r)
		for _, p := range r.Provisioners {
			if p.OnDestroy && r.CreateBeforeDestroy {
				t.flagWithin(f, r.Range, p.Range, Finding{Rule: ruleProvisioner, Level: Warning, Address: r.Address(), Lab: "lifecycle-replace-gap",
					Message: "With create_before_destroy, this destroy-time provisioner doesn't run when the object is replaced. " +
						"It runs only when the object is destroyed for good."})
			}
		}
	}
}

func (t *tree) computedLifecycle(f *folder, address string, block hcl.Range, arguments []tfconfig.Computed) {
	for _, argument := range arguments {
		finding := Finding{Rule: ruleComputed, Level: Error, Address: address,
			Message: argument.Name + " can't use a variable or a local value, so the plan fails. Write the value that production needs."}
		switch argument.Name {
		case "prevent_destroy", "destroy":
			// The review can't tell which of the two runs the code, and OpenTofu is lifting this limit.
			finding.Level = Info
			finding.Message = "Terraform refuses a variable or a local value in " + argument.Name + ", and so does OpenTofu 1.11. Write the value that production needs."
		case "replace_triggered_by":
			finding.Message = "replace_triggered_by can list only resources, so the plan fails. " +
				"Put the value in the input of a terraform_data resource, apply, and then list that resource."
		}
		t.flagWithin(f, block, argument.Range, finding)
	}
}

// ignoredByIndex judges only terraform_data, since the types of other attributes are in their providers.
func (t *tree) ignoredByIndex(f *folder, r tfconfig.Resource) {
	for _, entry := range r.Ignored {
		key, indexed := strings.CutPrefix(entry.Text, "input[")
		if indexed && r.Type == "terraform_data" && r.Values["input"].IsObject {
			key, _, _ = strings.Cut(key, "]")
			advice := "Make it a map, with tomap()."
			if name := strings.Trim(key, `"`); hclsyntax.ValidIdentifier(name) {
				advice = "Write input." + name + "."
			}
			t.flagWithin(f, r.Range, entry.Range, Finding{Rule: ruleIgnoreObject, Level: Warning, Address: r.Address(), Message: fmt.Sprintf(
				"input is an object, so %s ignores all of it, and no later edit to it is applied. %s", entry.Text, advice)})
		}
	}
}

// neverUpdated are the prefixes of the resource types that get a new id with every change.
var neverUpdated = []string{"null_resource", "random_", "local_", "tls_", "time_static", "time_rotating"}

// attachedType matches what vanishes with the object that it is attached to, and so rightly follows only its replacement.
var attachedType = regexp.MustCompile(`_(iam_(binding|member|policy)|permission|attachment|association)$`)

func (t *tree) triggersOnID(f *folder, book addressBook, r tfconfig.Resource) {
	isID := func(entry tfconfig.Entry) bool { return len(entry.Names) == 3 && entry.Names[2] == "id" }
	followed := map[[2]string]bool{} // by another entry, which an update can change
	for _, entry := range r.TriggeredBy {
		if len(entry.Names) > 1 && !isID(entry) {
			followed[[2]string(entry.Names)] = true
		}
	}
	for _, entry := range r.TriggeredBy {
		if !isID(entry) || followed[[2]string(entry.Names)] {
			continue
		}
		name := entry.Names[0] + "." + entry.Names[1]
		trigger := book.of(f).blocks[name].resource
		finding := Finding{Rule: ruleTriggerID, Level: Info, Address: r.Address(), Message: "An update in place keeps the id of " + name +
			", so it doesn't replace this resource. If it should, list the whole resource, or an attribute that changes."}
		switch {
		case trigger == nil || slices.ContainsFunc(neverUpdated, func(prefix string) bool { return strings.HasPrefix(trigger.Type, prefix) }):
			continue
		case trigger.Type != "terraform_data" && attachedType.MatchString(r.Type):
			continue
		case trigger.Type != "terraform_data":
		case !trigger.Sets("input") || trigger.Sets("triggers_replace") || len(trigger.Triggers) > 0:
			continue // it is made to be replaced
		default:
			finding.Level = Warning
			finding.Message = "A new input updates " + name + " in place and keeps its id, so it never replaces this resource. List it without .id."
			if len(r.TriggeredBy) == 1 && entry.Text != "" {
				finding.Fix = "replace_triggered_by = [" + strings.TrimSuffix(entry.Text, ".id") + "]\n"
			}
		}
		t.flagWithin(f, r.Range, entry.Range, finding)
	}
}
