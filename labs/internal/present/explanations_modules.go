package present

import (
	"tflab/internal/problem"
	"tflab/labs/internal/facts"
)

const (
	noLifecycleInCall = "ENGINE allows no lifecycle settings in a module call. Put them on the resources inside the " +
		"module."
	providersArgument = "A module call gets its providers from an argument, not a block. Write `providers = { " +
		"random = random.west }`, and keep the provider block at the top level of the root module."
	noBlocksInCall = "A module's variables are set with arguments, not nested blocks. Write `name = { ... }`, " +
		"with the `=`, or move the block out of the call."
)

// Module calls.
var modulesExplanations = []explanation{
	{kind: problem.ReservedModuleBlock, cause: facts.LifecycleInCall, meaning: noLifecycleInCall},
	{kind: problem.UnsupportedArgument, cause: facts.LifecycleInCall, only: takesEnabled,
		meaning: "In a module call, the only lifecycle setting is `enabled`, inside a lifecycle block. Put the " +
			"others on the resources inside the module."},
	{kind: problem.UnsupportedArgument, cause: facts.LifecycleInCall, meaning: noLifecycleInCall},
	{kind: problem.ReservedModuleBlock, cause: facts.ProviderInCall, meaning: providersArgument},
	{kind: problem.UnsupportedBlock, cause: facts.ProviderInCall, meaning: providersArgument},
	{kind: problem.ReservedModuleBlock, meaning: noBlocksInCall},
	{kind: problem.UnsupportedBlock, cause: facts.InCall, meaning: noBlocksInCall},
	{kind: problem.UnsupportedArgument, cause: facts.InCall,
		meaning: "The module has no variable of that name. A call can pass only what the module declares."},
	{kind: problem.MissingArgument, cause: facts.NoSource,
		meaning: "A module call needs `source`, which says where the module's code is. Add it, as in `source = " +
			"\"./modules/app\"`."},
	{kind: problem.MissingArgument, cause: facts.InCall, needsDetail: true,
		meaning: "The module has a variable with no default, and this call doesn't set it. Set it in the call, or " +
			"give the variable a default."},
	{kind: problem.InvalidModuleInput, needsDetail: true,
		meaning: "The value doesn't match the variable's `type` or `nullable`. Compare it with the variable block, " +
			"and correct one of the two."},
	{kind: problem.IgnoredModuleInput, needsDetail: true,
		meaning: "The variable's type has no attribute of that name, so the module never sees the value. Correct " +
			"the spelling, or add the attribute to the type."},
	{kind: problem.DeprecatedModuleInput, needsDetail: true,
		meaning: "The variable still works, but the module's author plans to remove it. Follow the advice in the " +
			"warning."},
	{kind: problem.UnsupportedAttribute, cause: facts.NoSuchOutput,
		meaning: "The module has no output NAME, and a caller can read only a module's outputs. Correct the name, " +
			"or add an output block to the module."},
	{kind: problem.UnsupportedAttribute, cause: facts.NoSuchRemoteOutput,
		meaning: "The other state has no output NAME. An output is saved in a state only when its own root module " +
			"is applied. Check the name, and apply that root module first."},
	{kind: problem.ModuleNotInstalled, command: "init",
		meaning: "Every module call must be installed under its current name, even one with a local source. Run " +
			"COMMAND, then try again."},
	{kind: problem.ModuleSourceChanged, command: "init",
		meaning: "The installed copy came from the old source. Run COMMAND, then try again."},
	{kind: problem.ModuleVersionChanged, command: "init",
		meaning: "The installed version doesn't meet the new constraint. Run COMMAND, then try again."},
	{kind: problem.VersionWithoutRegistry, cause: facts.LocalSource,
		meaning: "Only a registry source takes `version`, and this module is a local folder. Delete `version`."},
	{kind: problem.VersionWithoutRegistry,
		meaning: "Only a registry source takes `version`, and this source is not of the form " +
			"host/namespace/name/system. Correct the source, or delete `version`. To choose the version of a git " +
			"source, use ?ref= instead."},
	{kind: problem.InvalidVersionConstraint, needsDetail: true,
		meaning: `A version constraint is a string such as "1.2.0", "~> 1.2" or ">= 1.2, < 2.0". Write it in one of ` +
			"those forms."},
	{kind: problem.InvalidModuleSource, needsDetail: true,
		meaning: "TERRAFORM can't tell where this module comes from. Start a folder's path with ./ or ../, and " +
			"write a registry address as host/namespace/name/system."},
	{kind: problem.NotLiteral, cause: facts.InSourceOrVersion,
		meaning: "ENGINE needs NAME when it installs modules, and can't evaluate this expression at that time. Write " +
			"a plain string."},
	{kind: problem.NotKnownAtInit, needsDetail: true,
		meaning: "TERRAFORM needs this value during init, when no resource, data source or module output has a value " +
			"yet. Write a literal value."},
	{kind: problem.NoModuleVersion, needsDetail: true,
		meaning: "No published version meets that constraint. Change `version` so that it allows one that exists."},
	{kind: problem.ModuleNotFound,
		meaning: "This lab's registry has no such module. Compare `source` with the one that the lab started with."},
	{kind: problem.ModuleFolderMissing,
		meaning: "`source` names a folder that doesn't exist. The path is relative to the file that contains the " +
			"module block, and starts with ./ or ../."},
	{kind: problem.ModuleSubfolder, needsDetail: true,
		meaning: "That path is not a folder inside the module's package. Check the part of `source` after //, and " +
			"any ../ in the module's own calls."},
	{kind: problem.ModuleDownloadFailed, needsDetail: true, command: "init",
		meaning: "TERRAFORM could not fetch the module. Check `source`, and run COMMAND again."},
	{kind: problem.ModuleCacheDamaged, needsDetail: true, command: "init",
		meaning: "TERRAFORM can't use its folder of installed modules. Delete .terraform/modules, which holds only " +
			"copies, and run COMMAND."},
	{kind: problem.ChildBackendIgnored,
		meaning: "Only the root module decides where state is kept. Delete this block from the child module."},
	{kind: problem.UndeclaredModule, cause: facts.BlockMoved, meaning: pointAtNewAddress},
	{kind: problem.UndeclaredModule, cause: facts.BlockRemoved, meaning: removedIsUnreadable},
	{kind: problem.UndeclaredModule, cause: facts.BlockDeleted, meaning: blockIsGone},
	{kind: problem.UndeclaredModule, needsDetail: true,
		meaning: "This reference names a module that isn't called here. Correct the name, or delete the reference."},
}
