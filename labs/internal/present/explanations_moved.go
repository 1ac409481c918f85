package present

import (
	"tflab/internal/problem"
	"tflab/labs/internal/facts"
)

const quotedAddress = "NAME is an address, not a string. Remove the quotes."

// The moved block, and what it shares with removed and import.
var movedExplanations = []explanation{
	{kind: problem.MovedStillDeclared, cause: facts.EndsSwapped,
		meaning: "State already has the object at NAME, and the code declares only the address in `from`. If you " +
			"are renaming it to that address, swap `from` and `to`."},
	{kind: problem.MovedStillDeclared, cause: facts.KeyStillMade,
		meaning: "The code still declares the instance NAME. Remove its key from for_each, or reduce count. Keep the " +
			"block for the other instances."},
	{kind: problem.MovedStillDeclared, cause: facts.KeysNotMade,
		meaning: "`to` has an instance key, but NAME still has no count or for_each. Add a count or for_each that " +
			"includes that key."},
	{kind: problem.MovedStillDeclared,
		meaning: "The code still declares the old address. Delete or rename that block, or check that `from` and " +
			"`to` aren't swapped."},
	{kind: problem.MovedMismatch,
		meaning: "`from` and `to` must be of the same kind: two resources, or two modules. To move a resource into a " +
			"module, write its whole new address, as in module.app.local_file.config."},
	{kind: problem.MovedAmbiguous, needsDetail: true,
		meaning: "Two moved blocks have the same `from` or the same `to`, so the move is ambiguous. Delete one " +
			"block. If an object was renamed twice, write two moves in a chain: a to b, and then b to c."},
	{kind: problem.MovedToItself,
		meaning: "`from` and `to` are the same address, so this block moves nothing. Put the old address in `from` " +
			"and the new one in `to`, or delete the block."},
	{kind: problem.MovedCycle, needsDetail: true,
		meaning: "These moved blocks lead back to where they start, so the object has no final address. If you are " +
			"reversing a rename, delete the earlier moved block."},
	{kind: problem.MovedAcrossTypes,
		meaning: "`from` and `to` have different resource types, and ENGINE can't convert this object from one to " +
			"the other. Check both types. If they are right, drop the old object from state with a removed block " +
			"that says `destroy = false`, and import or create the new one."},
	{kind: problem.MoveBlocked, needsDetail: true,
		meaning: "State already holds an object at the new address, so the move was not made, and the object at the " +
			"old address may be destroyed. Read the plan before you apply. To keep both objects, move to an address " +
			"that is not in use."},
	{kind: problem.MoveNotTargeted, needsDetail: true,
		meaning: "A plan must include every object that moves, and this one is limited to some objects. Plan the " +
			"whole configuration, or add the options that the error lists."},
	{kind: problem.UnsupportedArgument, cause: facts.InMoved,
		meaning: "A moved block takes only `from` and `to`. Correct the spelling of NAME, or delete it. To move " +
			"several instances, write a block for each."},
	{kind: problem.MissingArgument, cause: facts.InMoved,
		meaning: "A moved block needs both `from`, the old address, and `to`, the new one. Add the one that is " +
			"missing."},
	{kind: problem.InvalidExpression, cause: facts.QuotedAddress, meaning: quotedAddress},
	{kind: problem.InvalidImportAddress, cause: facts.QuotedAddress, meaning: quotedAddress},
	{kind: problem.InvalidExpression, cause: facts.InAddress,
		meaning: "NAME must be a literal address, such as local_file.report or module.app. It can't be a list or a " +
			"computed value, and it can't end in an attribute."},
	{kind: problem.UnsupportedBlock, cause: facts.NestedTopLevelBlock,
		meaning: "A removed, moved or import block belongs at the top level of a file. Move it out of the block that " +
			"it is in."},
}
