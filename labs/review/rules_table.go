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
