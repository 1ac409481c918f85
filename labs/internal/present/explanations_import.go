package present

import (
	"tflab/internal/problem"
	"tflab/labs/internal/facts"
)

const importAddress = "`to` must be one instance of a managed resource, such as random_id.key or " +
	`random_id.key["eu"]. It needs a key only if the resource has count or for_each, and the key must be known ` +
	"when planning. Correct the address."

// Import.
var importExplanations = []explanation{
	{kind: problem.ImportUnsupported,
		meaning: "This resource type can't be imported this way. If the object was forgotten by mistake, go back to " +
			"the earlier state that still has it. Otherwise let TERRAFORM create it again."},
	{kind: problem.AlreadyManaged, command: "state rm",
		meaning: "State already has an object at that address. If it is the wrong object, undo the import or remove " +
			"it from state with COMMAND. Then import again."},
	{kind: problem.ImportBadID, needsDetail: true,
		meaning: "The provider can't read that id. A random_id is imported by its b64_url value, a random_uuid by " +
			"its result, and a random_integer as RESULT,MIN,MAX. Correct the id."},
	{kind: problem.ImportNotFound, needsDetail: true,
		meaning: "The provider returned no object for that id. Check the id and the provider's configuration. If the " +
			"object was destroyed, there is nothing to import: delete the import, and let TERRAFORM create it."},
	{kind: problem.ImportTargetMissing, cause: facts.NoSuchBlock,
		meaning: "The code has no resource block for NAME, and an import needs one. Correct `to`, or write the " +
			"block."},
	{kind: problem.ImportTargetMissing, cause: facts.NoSuchInstance,
		meaning: "The resource block exists, but it doesn't declare the instance NAME. Make the key in `to` match " +
			"the block's count or for_each."},
	{kind: problem.ImportTargetMissing, needsDetail: true,
		meaning: "An import needs a resource block that declares exactly the address that it imports to, with the " +
			"same instance key. Correct the address, or write the block."},
	{kind: problem.InvalidImportAddress, needsDetail: true, meaning: importAddress},
	{kind: problem.InvalidExpression, cause: facts.InImport, meaning: importAddress},
	{kind: problem.InvalidImportID, needsDetail: true,
		meaning: "`id` must be a string that is known when planning, and is not empty or sensitive. Write it as a " +
			"plain string, or take it from a variable or a data source."},
	{kind: problem.ImportIDOrIdentity,
		meaning: "An import block needs exactly one of `id` and `identity`. For most resource types, write `id` " +
			"alone."},
	{kind: problem.InvalidImportIdentity, needsDetail: true,
		meaning: "`identity` works only for a resource type that defines one, and its values must be known when " +
			"planning. Correct it, or import by `id`."},
	{kind: problem.InvalidImportProvider,
		meaning: "An import uses the provider configuration of the resource that it imports to. Delete `provider` " +
			"from the import block, and set it on the resource, or in the `providers` map of the module call."},
	{kind: problem.ImportInModule,
		meaning: "ENGINE allows import blocks only in the root module. Move the block there, and start `to` with " +
			"the module's address, as in module.app.random_id.key."},
	{kind: problem.DuplicateImport,
		meaning: "Two imports have the same `to`, and an address holds only one object. Delete one, or give each an " +
			"address of its own."},
	{kind: problem.CannotGenerate,
		meaning: "-generate-config-out can write only a resource in the root module that has no count or for_each. " +
			"Write this resource block by hand."},
	{kind: problem.GeneratedFileExists,
		meaning: "-generate-config-out never overwrites a file. Give it the name of a file that doesn't exist yet."},
	{kind: problem.UnsupportedArgument, cause: facts.InImport,
		meaning: "An import block has no argument NAME. It usually needs only `to` and `id`, and may have " +
			"`for_each` and `provider`. Correct the spelling, or delete it."},
	{kind: problem.MissingArgument, cause: facts.InImport,
		meaning: "An import block needs `to`, the address to import to, and `id`, the provider's id of the object. " +
			"Add the one that is missing."},
}
