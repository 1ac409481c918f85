package present

import (
	"tflab/internal/problem"
	"tflab/labs/internal/facts"
)

// Providers.
var providersExplanations = []explanation{
	{kind: problem.ProviderNotPresent, cause: facts.CallDeleted,
		meaning: "These objects need a provider block inside NAME, a module that is no longer called. Put the module " +
			"call back, remove the provider block from that module, and apply. Then delete the call."},
	{kind: problem.ProviderNotPresent, cause: facts.ChildProviderDeleted,
		meaning: "These objects in state need a provider block that was inside NAME, and that block is gone. Put it " +
			"back, and apply to destroy the objects or to give them another provider configuration. Then delete the " +
			"provider block."},
	{kind: problem.ProviderNotPresent, cause: facts.RootAliasDeleted,
		meaning: "These objects in state need the provider configuration NAME, and the root module no longer has " +
			"that provider block. Put it back with its alias, and apply to destroy the objects or to give them " +
			"another configuration. Then delete the provider block."},
	{kind: problem.ProviderNotPresent, cause: facts.RootAliasUndeclared,
		meaning: "The code uses the provider configuration NAME, and no provider block in the root module has that " +
			"alias. Add the block, or correct the `provider` argument."},
	{kind: problem.ProviderNotPresent, cause: facts.NotInProvidersMap,
		meaning: "A child module uses the provider configuration NAME, and a module never inherits one that has an " +
			"alias. Pass it in the `providers` map of the call, and list it in the child's configuration_aliases."},
	{kind: problem.ProviderNotPresent, needsDetail: true,
		meaning: "TERRAFORM needs that provider configuration to manage or destroy the object, and can't find it. " +
			"Add a provider block at the address that the error names, and keep it until nothing in state or code " +
			"uses it."},
	{kind: problem.ProviderInstanceNotPresent, needsDetail: true,
		meaning: "The provider's for_each doesn't include the key that this object needs. Add the key, and keep it " +
			"until an apply has destroyed every object that uses it."},
	{kind: problem.ModuleHasProvider,
		meaning: "If a module has its own provider block, a call to it can't use count, for_each or depends_on. Move " +
			"the provider block to the root module."},
	{kind: problem.ProviderNotPassed, needsDetail: true,
		meaning: "The module needs a provider configuration that this call doesn't pass. Add the name that the " +
			"error gives to the call's `providers` map."},
	{kind: problem.PassedProviderMissing,
		meaning: "A module call's `providers` map passes this configuration, and the calling module doesn't have " +
			"it. Add a provider block with that alias, or correct the right-hand side of the entry."},
	{kind: problem.ProviderOverridden,
		meaning: "The module configures that provider itself, so a call can't pass it another configuration. Delete " +
			"the provider block from the module, or the entry from `providers`."},
	{kind: problem.UndefinedProvider, needsDetail: true,
		meaning: "TERRAFORM had to guess which provider that name refers to. Declare it in the required_providers of " +
			"the module that the warning names, with configuration_aliases for an alias."},
	{kind: problem.ProviderTypeMismatch, needsDetail: true,
		meaning: "The two names refer to providers with different sources. Use the same `source` in the " +
			"required_providers of both modules, or pass a configuration of the right provider."},
	{kind: problem.EmptyProviderBlock,
		meaning: "A child module doesn't need an empty provider block. Delete it, and declare the provider in " +
			"required_providers, with configuration_aliases for an alias."},
	{kind: problem.DuplicateProvider, needsDetail: true,
		meaning: "A module can have only one provider block for each name and alias. Delete one, or give it an " +
			"`alias` of its own."},
	{kind: problem.ProviderVersionInBlock,
		meaning: "This works, but `version` in a provider block is deprecated. Move it to this provider's entry in " +
			"required_providers."},
	{kind: problem.InvalidProviderName, needsDetail: true,
		meaning: "A provider's local name has only lower-case letters, digits and dashes, such as random. Correct " +
			"the name. An address such as hashicorp/random goes in `source`, in required_providers."},
	{kind: problem.InvalidProviderReference, needsDetail: true,
		meaning: "A provider configuration is written as its name, or its name and alias, without quotes: random, " +
			"or random.west. Write it in that form, with an instance key only if its provider block has for_each."},
	{kind: problem.InvalidProviderSettings, needsDetail: true,
		meaning: "The provider needs settings that it wasn't given. Add them to its provider block in the root " +
			"module."},
	{kind: problem.ProviderForEach, needsDetail: true,
		meaning: "A provider block with for_each needs an alias, and each key must stay until the objects that use " +
			"it are destroyed. Give it an alias, and don't use the same for_each collection for the provider and its " +
			"resources."},
	{kind: problem.InvalidRequiredProviders, needsDetail: true,
		meaning: "required_providers goes inside the terraform block, and an entry looks like `random = { source = " +
			"\"hashicorp/random\", version = \">= 3.0\" }`. Correct the part that the error names."},
	{kind: problem.InvalidExpression, cause: facts.InProvidersMap,
		meaning: "`providers` takes a fixed map from the module's names to the caller's configurations, as in `{ " +
			"random = random.west }`. Write it in that form, with no variables or conditions."},
	{kind: problem.UnsupportedArgument, cause: facts.InProvider,
		meaning: "This provider has no setting NAME. Correct the spelling, or delete it. A provider's `source` goes " +
			"in required_providers."},
	{kind: problem.NoProviderVersion, needsDetail: true,
		meaning: "No provider here meets every constraint. The version ranges of the root and of each child module " +
			"must overlap, and the course includes only PROVIDERS. Correct the name or the range."},
	{kind: problem.ProvidersNotInstalled, command: "init",
		meaning: "The providers that the code needs aren't the ones installed. Run COMMAND, then try again."},
	{kind: problem.UnknownResourceType, needsDetail: true,
		meaning: "The provider has no type of that name. Check the spelling of the block's first label, and whether " +
			"it should be a resource or a data block."},
}
