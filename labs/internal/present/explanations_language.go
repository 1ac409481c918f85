package present

import (
	"tflab/internal/problem"
	"tflab/labs/internal/facts"
)

const (
	dependsOnList = "depends_on takes a fixed list of whole resources or module calls, as in " +
		"[local_file.config, module.network]. Write it in that form, with no attribute after a name."
	pointAtNewAddress = "A moved block changes the address in state, but not the references in the code. Change this " +
		"reference to NAME."
	removedIsUnreadable = "The code still refers to NAME, whose block is gone. A removed block provides no values. " +
		"Delete the reference, or replace it with the value itself."
	blockIsGone = "The code still refers to NAME, which is in state but has no block. Put the block back, change the " +
		"reference to the new name, or delete the reference."
	wrongPlace = "That name doesn't belong in this block. Check its spelling, and how deeply it is " +
		"nested."
)

// What can go wrong in any block.
var languageExplanations = []explanation{
	{kind: problem.Cycle, cause: facts.DependsOnLoop, needsDetail: true,
		meaning: "The depends_on of NAME makes it wait for something that also waits for it. Delete that entry, or " +
			"the dependency in the other direction. A reference already sets the order, and needs no depends_on."},
	{kind: problem.Cycle, cause: facts.ReferenceLoop, needsDetail: true,
		meaning: "These objects refer to each other in a loop, so none of them can go first. Remove one reference. " +
			"For example, put the value that they share in a variable or a local."},
	{kind: problem.Cycle, cause: facts.CreateFirstLoop, needsDetail: true,
		meaning: "NAME has create_before_destroy, in the code or in state, so its old object must be destroyed last. " +
			"That conflicts with the order that the other changes need. Make the change in smaller steps, and apply " +
			"each one. First change the dependencies and create_before_destroy. Then make the edits that replace or " +
			"delete objects."},
	{kind: problem.Cycle, cause: facts.DestroyOrderLoop, needsDetail: true,
		meaning: "State records what each object depended on. Those old dependencies and the ones in the code form a " +
			"loop, so none of the old objects can be destroyed first. To reverse a dependency, remove the old one " +
			"and apply, and only then add the new one."},
	{kind: problem.Cycle, needsDetail: true,
		meaning: "Each of these steps has to wait for another of them, so none can go first. Look at the references, " +
			"depends_on and create_before_destroy that connect them. Remove one dependency, or apply the change in " +
			"smaller steps."},
	{kind: problem.SelfReference,
		meaning: "A block can't refer to itself by name, because its values aren't known until it has been " +
			"evaluated. In a postcondition or a provisioner, write `self`. Elsewhere, put the value in a variable or " +
			"a local, and refer to that."},
	{kind: problem.InvalidDependsOn, meaning: dependsOnList},
	{kind: problem.InvalidExpression, cause: facts.InDependsOn, meaning: dependsOnList},
	{kind: problem.InvalidReference, cause: facts.InDependsOn, meaning: dependsOnList},
	{kind: problem.CountAndForEach,
		meaning: "count and for_each both decide how many instances a block has, so a block can use only one of " +
			"them. Keep one, and put any condition in its expression."},
	{kind: problem.InvalidCount, needsDetail: true,
		meaning: "count must be a whole number, zero or more, that is known when planning. Base it on variables and " +
			"locals, not on a value that is known only after apply."},
	{kind: problem.InvalidForEach, needsDetail: true,
		meaning: "for_each takes a map or a set of strings, whose keys are known when planning and are not " +
			"sensitive. Wrap a list in toset(), and use keys that are written in the code."},
	{kind: problem.NotRepeated, needsDetail: true,
		meaning: "count.index exists only in a block that has count, and each.key and each.value only in one that " +
			"has for_each. Add that argument, or correct the reference."},
	{kind: problem.InstanceKey, needsDetail: true,
		meaning: "A reference to a resource with count or for_each needs a key, as in local_file.a[0].id. A " +
			"reference to any other resource must have no key. Make the reference match the block."},
	{kind: problem.InvalidIndex, needsDetail: true,
		meaning: "That key can't be used here. Check that it exists, and that it is of the right type: a number for " +
			"a list or count, and a string for a map or for_each."},
	{kind: problem.InvalidReference, needsDetail: true,
		meaning: "A reference starts with what it refers to, as in var.size, local.name, module.app or " +
			"local_file.report. Complete it, or put it in quotes if it is meant as text."},
	{kind: problem.UnknownName, needsDetail: true,
		meaning: "That name has no value in this place. Check its spelling, or refer to something else that holds " +
			"the value."},
	{kind: problem.InvalidName,
		meaning: "A name starts with a letter or an underscore, and has only letters, digits, underscores and " +
			"dashes. Rename it."},
	{kind: problem.ReservedName, needsDetail: true,
		meaning: "TERRAFORM reserves that name, and doesn't allow it in this block. Delete it, or move it to a block " +
			"that accepts it."},
	{kind: problem.BlockLabels, needsDetail: true,
		meaning: "A resource or data block has two labels, and a module or provider block has one. The blocks " +
			"removed, moved, import and lifecycle have none. Correct the block's first line."},
	{kind: problem.SecretNotAllowed, needsDetail: true,
		meaning: "TERRAFORM would have to show or store the value here, and it is sensitive or ephemeral. Use a " +
			"value that is neither."},
	{kind: problem.OverrideNotAllowed,
		meaning: "A file called override.tf, or one whose name ends in _override.tf, can't contain this. Move it to " +
			"an ordinary .tf file."},
	{kind: problem.NothingToOverride,
		meaning: "A file called override.tf, or one whose name ends in _override.tf, can only change a block that " +
			"another file declares. Correct the block's name, or move it to an ordinary .tf file."},
	{kind: problem.UndeclaredResource, cause: facts.BlockMoved, meaning: pointAtNewAddress},
	{kind: problem.UndeclaredResource, cause: facts.BlockRemoved, meaning: removedIsUnreadable},
	{kind: problem.UndeclaredResource, cause: facts.BlockDeleted, meaning: blockIsGone},
	{kind: problem.UndeclaredResource, needsDetail: true,
		meaning: "This module has no block for the resource that the reference names. Correct the name, or delete " +
			"the reference. To use a resource of another module, pass its value through an output or a variable."},
	{kind: problem.UndeclaredVariable, needsDetail: true,
		meaning: "This module declares no such variable. Correct the name, or add a variable block. A child module " +
			"gets the value from the module block that calls it."},
	{kind: problem.UndeclaredLocal, needsDetail: true,
		meaning: "This module declares no such local value, and modules don't share local values. Correct the name, " +
			"or add it to a locals block here."},
	{kind: problem.MissingArgument, needsDetail: true,
		meaning: "The block lacks an argument that it needs. Add the one that the error names."},
	{kind: problem.MissingVariableValue,
		meaning: "Nothing gives this variable a value, and tflab can't ask you for one during this run. Give it a " +
			"default, or set it in terraform.tfvars."},
	{kind: problem.Duplicate, needsDetail: true,
		meaning: "The same thing is declared twice. All the .tf files in a folder are read as one, so the other " +
			"declaration may be in another file. Delete or rename one of the two."},
	{kind: problem.InvalidExpression, needsDetail: true,
		meaning: "TERRAFORM can't read what is written here as the address, list or value that it needs. Write it " +
			"in the form that the error asks for."},
	{kind: problem.NotLiteral, needsDetail: true,
		meaning: "TERRAFORM reads this value before it plans, and can't use what is written here. Write a literal " +
			"value of the right type."},
	{kind: problem.UnsupportedAttribute, needsDetail: true,
		meaning: "The object has no attribute of that name. Check the spelling. If the resource has count or " +
			"for_each, put an instance key before the attribute. To read every instance of a resource with for_each, " +
			"use a `for` expression, as in `[for f in local_file.a : f.id]`."},
	{kind: problem.UnsupportedArgument, meaning: wrongPlace},
	{kind: problem.UnsupportedBlock, meaning: wrongPlace},
	{kind: problem.RequiredVersion,
		meaning: "required_version doesn't allow ENGINE. Write a range that includes this version."},
	{kind: problem.UnquotedKey,
		meaning: `A shell removes the double quotes from an address such as x.y["k"]. Put the whole address in single ` +
			"quotes."},
	{kind: problem.NoConfiguration,
		meaning: "The workspace has no .tf file. Use undo or reset to get the lab's files back."},
	{kind: problem.StateLocked,
		meaning: `Another run in this workspace has locked the state, perhaps an apply that waits for "yes". Finish that ` +
			"one first."},
	{kind: problem.Syntax,
		meaning: "The file has a syntax error. Look for a missing brace, quote or `=` on this line or just above it."},
	{kind: problem.Crash,
		meaning: "That is a bug in ENGINE, not a mistake of yours. Revert your last edit, and write it another way."},
}
