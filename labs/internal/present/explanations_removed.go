package present

import (
	"tflab/internal/problem"
	"tflab/labs/internal/facts"
)

// The removed block, and provisioners.
var removedExplanations = []explanation{
	{kind: problem.RemovedStillDeclared,
		meaning: "A removed block replaces the block that it names, so the code can't have both. Delete the resource " +
			"or module block."},
	{kind: problem.RemovedResourceKey,
		meaning: "`from` names a whole resource, never one instance. Delete the key to remove every instance. To " +
			"remove only one, give it a new name with a moved block, and put that name in `from`."},
	{kind: problem.RemovedModuleKey,
		meaning: "`from` names a whole module call, never one of its instances. Delete the key, or first give that " +
			"instance a new name with a moved block."},
	{kind: problem.RemovedDataSource,
		meaning: "A data source manages no object, so there is nothing to forget or destroy. Delete its data block, " +
			"and this removed block too."},
	{kind: problem.EphemeralAddress,
		meaning: "An ephemeral resource is never in state, so there is nothing to move or remove. Delete this " +
			"block."},
	{kind: problem.RemovedProvisioner, cause: facts.RemovesModule,
		meaning: "This removed block names a module, and only a resource can have a provisioner or a connection. " +
			"Delete that nested block, or write a removed block for the resource itself."},
	{kind: problem.RemovedProvisioner, cause: facts.RemovesResource,
		meaning: "A removed block creates nothing, so its provisioner must say `when = destroy`."},
	{kind: problem.RemovedProvisioner,
		meaning: "A removed block can have a provisioner only if `from` names a resource and the provisioner says " +
			"`when = destroy`. Check both."},
	{kind: problem.RemovedProvisionerSkipped,
		meaning: "A destroy-time provisioner runs only when the object is destroyed, and this block only drops it " +
			"from state. Set `destroy = true` if the object should be destroyed. Otherwise delete the provisioner, " +
			"and do its work another way."},
	{kind: problem.RemovedWithoutLifecycle,
		meaning: "If a removed block doesn't set `destroy`, OpenTofu only drops the object from state, but Terraform " +
			"deletes it. In the block's `lifecycle`, write `destroy = false` to keep the object or `destroy = true` " +
			"to delete it."},
	{kind: problem.DestroyProvisionerReference,
		meaning: "A destroy-time provisioner may read only its own object, through `self`, `count.index` and " +
			"`each.key`. Write `self.ATTRIBUTE`, and keep any other value that it needs in one of the resource's " +
			"arguments."},
	{kind: problem.InvalidProvisioner, needsDetail: true,
		meaning: "The built-in provisioners are local-exec, remote-exec and file. `when` takes create or destroy, " +
			"and `on_failure` takes continue or fail, without quotes. Correct the word that the error names."},
	{kind: problem.ProvisionerFailed, needsDetail: true,
		meaning: "The provisioner's command failed. Read its output, correct the command, and apply again."},
	{kind: problem.Forgetting,
		meaning: "TERRAFORM forgets these objects: it drops them from state, and does not destroy them."},
	{kind: problem.UnsupportedArgument, cause: facts.DestroyOutsideLifecycle,
		meaning: "`destroy` belongs in a `lifecycle { }` block inside the removed block."},
	{kind: problem.UnsupportedArgument, cause: facts.InRemovedLifecycle,
		meaning: "A removed block's lifecycle has one argument, `destroy`. To keep the object, write `destroy = " +
			"false`."},
	{kind: problem.UnsupportedArgument, cause: facts.InRemoved,
		meaning: "The only argument of a removed block is `from`. Correct the spelling of NAME, or delete it."},
	{kind: problem.UnsupportedArgument, cause: facts.DestroyInResource, only: takesDestroyInResource,
		meaning: "`destroy` goes in a `lifecycle { }` block inside the resource block. To stop managing the " +
			"resource, replace its block with a removed block."},
	{kind: problem.UnsupportedArgument, cause: facts.DestroyInResource,
		meaning: "ENGINE allows `destroy` only in the lifecycle block of a removed block. To stop managing a " +
			"resource, replace its block with a removed block."},
	{kind: problem.MissingArgument, cause: facts.InRemoved,
		meaning: "A removed block needs `from`, the address of the resource or module to remove. Add it, without " +
			"quotes."},
	{kind: problem.UnsupportedBlock, cause: facts.InRemoved, only: lacksRemoved, command: "state rm",
		meaning: "ENGINE has no removed block: it was added in version 1.7. Use a newer version, or run COMMAND."},
	{kind: problem.UnsupportedBlock, cause: facts.ProvisionerInRemoved,
		meaning: "ENGINE doesn't allow a provisioner in a removed block. Use Terraform 1.9 or OpenTofu 1.10 or " +
			"later, or keep the resource block with its provisioner and set `count = 0`."},
	{kind: problem.UnsupportedBlock, cause: facts.ProvisionerElsewhere,
		meaning: "A provisioner is not allowed here. Move it directly inside a resource block."},
}
