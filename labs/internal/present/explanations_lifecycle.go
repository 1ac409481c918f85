package present

import (
	"tflab/internal/problem"
	"tflab/labs/internal/facts"
)

const (
	triggerList = "replace_triggered_by takes a fixed list of resources or their attributes, in square " +
		"brackets and without quotes, as in [terraform_data.release]. A key may be a constant, count.index or " +
		"each.key. Write each entry in that form."
	conditionArguments = "A precondition or a postcondition has exactly two arguments, `condition` and " +
		"`error_message`. Write both, and no others."
)

// The lifecycle block, and conditions.
var lifecycleExplanations = []explanation{
	{kind: problem.PreventDestroy,
		meaning: "prevent_destroy stopped the whole run, so nothing was changed. Revert the change that destroys or " +
			"replaces the object. If you do want to destroy it, remove prevent_destroy first."},
	{kind: problem.InvalidPreventDestroy, needsDetail: true,
		meaning: "prevent_destroy must be true or false when planning, and the same for every instance of the " +
			"resource. Write true or false, or use a bool variable that is not sensitive."},
	{kind: problem.DestroyLeftForgotten,
		meaning: "The objects that have `destroy = false` were dropped from state, and still exist. Everything else " +
			"was destroyed. Delete those objects by hand if you no longer need them."},
	{kind: problem.InvalidApplyResult, cause: facts.ForgetsAfterCreated, needsDetail: true,
		meaning: "NAME has both create_before_destroy and `destroy = false`, and ENGINE fails when it replaces such " +
			"a resource. The new object exists, and the old one is still in state. Remove one of the two settings, " +
			"and read the next plan before you apply it."},
	{kind: problem.InvalidApplyResult, needsDetail: true,
		meaning: "This is a bug in the provider or in ENGINE, and the apply may have done part of its work. Run a " +
			"plan to see what remains to be done."},
	{kind: problem.NotLiteral, cause: facts.InLifecycleFlag,
		meaning: "ENGINE reads NAME before any variable or local has a value, so it takes only a literal. Write " +
			"true or false."},
	{kind: problem.InvalidExpression, cause: facts.IgnoredNotAList,
		meaning: "ignore_changes takes a fixed list of attribute names in square brackets, or the keyword `all`. It " +
			"can't use a variable or a condition, so list each name."},
	{kind: problem.InvalidExpression, cause: facts.InIgnoreChanges,
		meaning: "Each entry of ignore_changes is a fixed path, such as input.size or input[0].size. It can't " +
			"contain [*], a function or a computed key. List each path, or ignore the whole attribute."},
	{kind: problem.UnsupportedAttribute, cause: facts.AllInBrackets,
		meaning: "In brackets, `all` is read as the name of an attribute. Write `ignore_changes = all`, without " +
			"brackets."},
	{kind: problem.UnsupportedAttribute, cause: facts.IgnoresOutside,
		meaning: "ignore_changes lists the resource's own attributes, not the values that they are set from. Write " +
			"the attribute's name, such as input.size, with no `var.`, `local.` or `self.` before it."},
	{kind: problem.UnsupportedAttribute, cause: facts.InIgnoreChanges, needsDetail: true,
		meaning: "Each entry of ignore_changes is a path that starts at one of this resource's own attributes, such " +
			"as input.size. Check the spelling, and omit the resource's type and name."},
	{kind: problem.InvalidIndex, cause: facts.InIgnoreChanges, needsDetail: true,
		meaning: `This entry of ignore_changes doesn't match the attribute's type. Use a dot for an object, ["key"] ` +
			"for a map and [0] for a list, or ignore the whole attribute."},
	{kind: problem.IgnoreWildcard,
		meaning: "\"*\" is no longer accepted. To ignore every attribute, write `ignore_changes = all`. Otherwise " +
			"list the attributes by name."},
	{kind: problem.RedundantIgnore,
		meaning: "The provider alone sets that attribute, so there is nothing to ignore. Delete it from the list."},
	{kind: problem.QuotedReference,
		meaning: "This works, but the quotes are old syntax. Remove them."},
	{kind: problem.InvalidTrigger, cause: facts.TriggerNotResource,
		meaning: "Only a managed resource in the same module can be a trigger. Put the value in the `input` of a " +
			"terraform_data resource, and list that resource."},
	{kind: problem.InvalidTrigger, meaning: triggerList},
	{kind: problem.InvalidExpression, cause: facts.InTriggers, meaning: triggerList},
	{kind: problem.InvalidReference, cause: facts.InTriggers, meaning: triggerList},
	{kind: problem.TriggerNotPlanned,
		meaning: "replace_triggered_by names a resource instance that is not in this plan. Check its address, and " +
			"that its count or for_each includes that key."},
	{kind: problem.ReplaceUnmatched, needsDetail: true,
		meaning: "The address after -replace matches no instance, so it replaces nothing. A resource with count or " +
			"for_each needs a key, and any other resource must have no key. Plan again with the address that the " +
			"warning suggests."},
	{kind: problem.DuplicateLifecycle,
		meaning: "A block can have only one lifecycle block. Put all the settings in that one."},
	{kind: problem.LifecycleNotManaged, needsDetail: true,
		meaning: "That lifecycle setting is for a managed resource, which TERRAFORM creates and destroys. Delete it " +
			"here, or move it to a resource block."},
	{kind: problem.InvalidEnabled, needsDetail: true,
		meaning: "`enabled` must be true or false when planning, and can't be sensitive. Base it on a variable, not " +
			"on a value that is known only after apply."},
	{kind: problem.InvalidActionTrigger, needsDetail: true,
		meaning: "An action_trigger needs `events`, such as [after_create], and `actions`, a list of action blocks " +
			"in the same module. Correct the part that the error names."},
	{kind: problem.UnsupportedArgument, cause: facts.OutsideLifecycle,
		meaning: "This argument belongs in a `lifecycle { }` block inside a resource block."},
	{kind: problem.UnsupportedArgument, cause: facts.BlockAsArgument,
		meaning: "NAME is a block, not an argument. Remove the `=`."},
	{kind: problem.UnsupportedArgument, cause: facts.MetaArgumentInLifecycle,
		meaning: "NAME is an argument of the resource itself. Move it out of the lifecycle block."},
	{kind: problem.UnsupportedArgument, cause: facts.EnabledInLifecycle,
		meaning: "ENGINE has no `enabled` in a lifecycle block: it was added in OpenTofu 1.11. Use `count`, with a " +
			"condition that gives 1 or 0."},
	{kind: problem.UnsupportedArgument, cause: facts.EnabledOutsideLifecycle, only: takesEnabled,
		meaning: "This resource type has no argument `enabled`. To switch the resource on and off, put `enabled` in " +
			"its lifecycle block."},
	{kind: problem.UnsupportedArgument, cause: facts.InLifecycle,
		meaning: "A lifecycle block has no argument NAME. Check the spelling: the usual ones are " +
			"create_before_destroy, prevent_destroy, ignore_changes and replace_triggered_by."},
	{kind: problem.UnsupportedBlock, cause: facts.InLifecycle,
		meaning: "A lifecycle block can't contain a block of that type. For a condition, use a precondition or " +
			"postcondition block. A setting such as ignore_changes is an argument, so write it with `=`."},
	{kind: problem.UnsupportedBlock, cause: facts.LifecycleElsewhere,
		meaning: "A lifecycle block is not allowed here. Move it directly inside the resource block that it is for."},
	{kind: problem.UnsupportedBlock, cause: facts.ConditionElsewhere,
		meaning: "That condition is not allowed here. In a resource or a data source, put it inside the lifecycle " +
			"block. An output takes a precondition directly, and a variable takes a validation block."},
	{kind: problem.ConditionFailed, cause: facts.InPrecondition, needsDetail: true,
		meaning: "A precondition is false, so TERRAFORM did not plan or apply this block, or anything that depends " +
			"on it. The message is the code's own error_message. Correct the value that the condition tests."},
	{kind: problem.ConditionFailed, cause: facts.InPostcondition, needsDetail: true,
		meaning: "A postcondition is false, so TERRAFORM did not plan or apply anything that depends on this block. " +
			"It doesn't undo a change that was already applied. Correct what the condition tests, and plan again."},
	{kind: problem.ConditionFailed, needsDetail: true,
		meaning: "A condition in the code is false, and the message is its error_message. Correct the value that it " +
			"tests."},
	{kind: problem.ConstantCondition,
		meaning: "A condition must refer to something, or its result could never change. Make it test a variable, a " +
			"resource or, in a postcondition, `self`."},
	{kind: problem.InvalidCondition, needsDetail: true,
		meaning: "A condition must give true or false, and never null. Write a comparison, such as `var.size > 0`."},
	{kind: problem.InvalidErrorMessage, needsDetail: true,
		meaning: "error_message must be a string, and TERRAFORM won't show one that holds a sensitive or ephemeral " +
			"value. Write a sentence that says what is wrong, without any secret."},
	{kind: problem.InvalidSelf,
		meaning: "`self` exists only in a postcondition, a provisioner and a connection block. To test the " +
			"resource's own result, use a postcondition. Elsewhere, refer to the value that the argument is set " +
			"from."},
	{kind: problem.UnsupportedArgument, cause: facts.InPrecondition, meaning: conditionArguments},
	{kind: problem.UnsupportedArgument, cause: facts.InPostcondition, meaning: conditionArguments},
	{kind: problem.MissingArgument, cause: facts.InPrecondition, meaning: conditionArguments},
	{kind: problem.MissingArgument, cause: facts.InPostcondition, meaning: conditionArguments},
}
