package review

import "slices"

// Rule is one kind of finding.
type Rule struct {
	ID string
	// Summary says in one sentence what the rule finds.
	Summary string
	// Lab is the id of the lab that teaches it. One finding can name a lab that fits it better.
	// It is empty where the input itself is at fault.
	Lab string
}

// Rules lists every rule: those about code, about a change, about the input, and about a plan.
func Rules() []Rule { return slices.Concat(codeRules, sinceRules, inputRules, planRules) }

const (
	ruleRemoved  = "removed-implicit-destroy"
	ruleIgnore   = "ignore-all"
	ruleThin     = "thin-wrapper"
	ruleNested   = "nested-module"
	ruleLayout   = "module-layout"
	ruleProvider = "provider-in-child"
	ruleVersion  = "module-version-range"

	ruleVersionUnusable = "version-without-registry"
	ruleRemovedDeclared = "removed-still-declared"
	ruleRemovedKey      = "removed-instance-key"
	ruleRemovedInvalid  = "removed-invalid"
	ruleProvisioner     = "provisioner-skipped"
	ruleMovedNowhere    = "moved-to-nowhere"
	ruleMovedInvalid    = "moved-invalid"
	ruleImportNowhere   = "import-to-nowhere"
	ruleFixedName       = "create-before-destroy-fixed-name"
	ruleTriggerID       = "trigger-on-id"
	ruleComputed        = "lifecycle-variable"
	ruleIgnoreObject    = "ignore-whole-object"
	ruleVolatile        = "changes-every-plan"
	ruleCountedList     = "count-over-list"
	ruleNotPassed       = "provider-not-passed"
	ruleUnused          = "unused-module"
)

// codeRules are those that a comment can silence.
var codeRules = []Rule{
	{ruleRemoved, "A removed block doesn't say whether to destroy the object.", "removed-default-destroys"},
	{ruleIgnore, "A resource has ignore_changes = all.", "lifecycle-ignore-drift"},
	{ruleThin, "A module only passes its variables to one resource.", "modules-thin-wrapper"},
	{ruleNested, "A child module calls another module.", "modules-flatten"},
	{ruleLayout, "A module lacks the standard files, descriptions, a README or an example.", "modules-standard-layout"},
	{ruleProvider, "A child module has a provider block.", "modules-provider-trap"},
	{ruleVersion, "A module's source is not pinned to one version.", "modules-pin-version"},
	{ruleVersionUnusable, "A module call has a version, but its source is not a registry.", "modules-pin-version"},
	{ruleRemovedDeclared, "A removed block names something that the code still declares.", "removed-hand-over"},
	{ruleRemovedKey, "A removed block names one instance.", "removed-one-instance"},
	{ruleRemovedInvalid, "A removed block names no resource or module, or contradicts another.", "removed-troubleshoot"},
	{ruleProvisioner, "A destroy-time provisioner can't run, or doesn't run for a replacement.", "removed-deregister"},
	{ruleMovedNowhere, "A moved block leads to an address that the code doesn't declare.", "migrate-rename"},
	{ruleMovedInvalid, "A moved block has no address, starts from a declared one, or clashes with another.", "migrate-rename"},
	{ruleImportNowhere, "An import block leads to a resource that the code doesn't declare.", "migrate-adopt"},
	{ruleFixedName, "A resource has create_before_destroy and a name that stays the same.", "lifecycle-name-clash"},
	{ruleTriggerID, "replace_triggered_by lists an id, which an update doesn't change.", "lifecycle-cascade"},
	{ruleComputed, "A lifecycle argument uses a variable or a local value.", "lifecycle-literals"},
	{ruleIgnoreObject, "ignore_changes has a key in brackets on an object, and so ignores all of it.", "lifecycle-ignore-drift"},
	{ruleVolatile, "An argument uses a function such as timestamp(), so no plan is empty.", "lifecycle-stale-ignore"},
	{ruleCountedList, "A resource uses count to go through a list.", "migrate-count-to-for-each"},
	{ruleNotPassed, "A module call doesn't pass a provider configuration that the module needs.", "modules-provider-alias"},
	{ruleUnused, "Nothing calls a module.", "modules-thin-wrapper"},
}

var inputRules = []Rule{
	{"parse-error", "A file can't be read or parsed.", ""},
	{"unread-file", "Terraform would ignore a file because of its name, or a folder can't be opened.", ""},
	{"module-loop", "Module sources form a loop.", ""},
	{"symlink-loop", "Symbolic links form a loop.", ""},
}

var planRules = []Rule{
	{"plan-delete", "The plan deletes an object.", "removed-hand-over"},
	{"plan-replace", "The plan replaces an object.", "lifecycle-replace-gap"},
	{"plan-errored", "The plan failed, so it is incomplete.", "lifecycle-prevent-destroy"},
	{"plan-created-again", "One plan forgets an object, and another creates it instead of importing it.", handOverLab},
	{"plan-other-object", "One plan forgets an object, and another puts a different object at its address.", handOverLab},
	{"plan-two-owners", "One plan imports an object that another state goes on managing.", handOverLab},
	{"plan-forget-unmatched", "One plan forgets an object that no other plan takes.", handOverLab},
	{"plan-import-unmatched", "One plan imports an object that no other plan forgets.", handOverLab},
}

// labs maps each rule about code to the lab that teaches it.
var labs = func() map[string]string {
	byRule := map[string]string{}
	for _, rule := range codeRules {
		byRule[rule.ID] = rule.Lab
	}
	return byRule
}()
