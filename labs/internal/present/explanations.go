package present

const (
	literalLever   = "Levers are read before any variable or local has a value, so they take only literals. Write true or false."
	literalList    = "ignore_changes takes a fixed list of attribute names, or the bare word all: no variables and no conditions."
	routineForget  = "That is a forget: the objects leave state and stay as they are."
	noModuleLevers = "A module call takes no levers. Put them on the resources inside the module."
	runInit        = "Run `TF init`, then try again."
)

// explanations is searched in order, so the ones with a clue come before the general ones.
// ENGINE stands for the engine's name and version, and TF for its command.
var explanations = []explanation{
	// The removed block.
	{"Removed resource still exists|Removed resource block still exists|Removed module still exists|Removed module block still exists", "",
		"A removed block takes the place of the block that it names; both can't stand. Delete the resource or module block."},
	{"Resource instance keys not allowed|Resource instance address with keys is not allowed", "",
		"`from` names a whole resource, never one instance. Drop the key to remove them all. For one alone, give it a name of its own with a moved block, and remove that name."},
	{"Module instance keys not allowed|Module instance address with keys is not allowed", "",
		"`from` names a whole module call, never one of its instances. Drop the key, or move that instance to a name of its own first."},
	{"Data source address not allowed|Data source address is not allowed", "",
		"A data source owns nothing, so there is nothing to forget or destroy. Delete its data block, and this removed block too."},
	{"Invalid expression|Invalid address", `from = "`, "`from` is an address, not a string. Take the quotes off."},
	{"Invalid expression|Invalid address", `to = "`, "`to` is an address, not a string. Take the quotes off."},
	{"Unsupported argument", `removed destroy =`, "`destroy` belongs one level down: put it in a `lifecycle { }` block inside the removed block."},
	{"Unsupported argument", `removed prevent_destroy`, "A removed block's lifecycle has one argument, `destroy`. To keep the object, write `destroy = false`."},
	{"Unsupported argument", `An argument named "destroy"`, "ENGINE takes `destroy` only in the lifecycle block of a removed block. To stop managing a resource, replace its block with a removed block."},
	{"Invalid provisioner block|Invalid \"removed.provisioner\" block", "", "Nothing is created here, so a provisioner in a removed block must say `when = destroy`."},
	{"Invalid reference from destroy provisioner", "", "A destroy-time provisioner may read only `self`, `count.index` and `each.key`. Write `self.ATTRIBUTE` in place of the resource's name."},
	{"Unsupported block type", `"removed"`, "ENGINE has no removed block: it came in Terraform 1.7. Use a newer engine, or `TF state rm`."},
	{"Unsupported block type", `Blocks of type "provisioner"`, "A provisioner belongs directly inside a resource or a removed block, and the second needs Terraform 1.9. This is ENGINE."},
	{"Missing lifecycle from the removed block", "", "With no `destroy`, OpenTofu forgets the object and Terraform deletes it. Say which you mean."},
	{"Some objects will no longer be managed|Resource going to be removed from the state", "", routineForget},
	{"Resource Import Not Implemented", "", "This resource type can't be imported. Here random_id can, by its base64url value; local_file can't."},
	{"Resource already managed", "", "That address is in state already. If it is the wrong object, undo, or take it out with `TF state rm`, then import."},
	{"Import Random ID Error", "", "A random_id is imported by its b64_url value, with nothing around it."},

	// Lifecycle.
	{"Variables not allowed|Unsuitable value type", "prevent_destroy", literalLever},
	{"Variables not allowed|Unsuitable value type", "create_before_destroy", literalLever},
	{"Variables not allowed|Unsuitable value type", "destroy =", "`destroy` is read before any variable has a value. Write true or false."},
	{"Invalid expression|Variables not allowed", "ignore_changes", literalList},
	{"Invalid reference in replace_triggered_by|Invalid replace_triggered_by", "",
		"Only a managed resource can be a trigger. Put the value in a terraform_data's `input`, and name that resource."},
	{"Invalid expression", "replace_triggered_by", "replace_triggered_by takes a fixed list of resources, in square brackets."},
	{"Instance cannot be destroyed|Resource instance cannot be destroyed", "",
		"prevent_destroy stopped the whole run, so nothing was changed. Take back the edit that destroys or replaces the object, or lift the guard if you mean it."},
	{"Quoted references are deprecated", "", "It works, but it is the old spelling. Take the quotes off."},
	{"Redundant ignore_changes element", "", "The provider alone sets that attribute, so there is nothing to ignore. Delete it from the list."},
	{"Unsupported attribute", "ignore_changes = [all]", "In brackets, `all` is taken for an attribute's name. The keyword is written without brackets."},
	{"Unsupported attribute", "ignore_changes", "Each entry is a path that starts at one of this resource's own attributes, such as input.size: no `var.`, and no resource name."},
	{"Reserved block type name in module block", "", noModuleLevers},
	{"Unsupported argument", `module " & prevent_destroy =`, noModuleLevers},
	{"Unsupported argument", `module " & create_before_destroy =`, noModuleLevers},
	{"Unsupported argument", `module " & ignore_changes =`, noModuleLevers},
	{"Unsupported argument", `module " & replace_triggered_by =`, noModuleLevers},
	{"Unsupported argument", `module "`, "The module has no variable of that name. A call can pass only what the module declares."},
	{"Unsupported argument", "prevent_destroy", "Levers go in a `lifecycle { }` block inside a resource block."},
	{"Unsupported argument", "create_before_destroy", "Levers go in a `lifecycle { }` block inside a resource block."},
	{"Unsupported argument", "ignore_changes", "Levers go in a `lifecycle { }` block inside a resource block."},
	{"Unsupported argument", "replace_triggered_by", "Levers go in a `lifecycle { }` block inside a resource block."},
	{"Unsupported argument", "lifecycle =", "lifecycle is a block, not an argument. Take out the `=`."},
	{"Duplicate lifecycle block", "", "A resource has one lifecycle block. Put all its levers in that one."},

	// Modules.
	{"Provider configuration not present", "",
		"State ties these objects to a provider block inside a module that is no longer called. Put the call back, take the provider block out of the child and apply, then delete the call."},
	{"Module is incompatible with count", "", "A module with its own provider block can't be repeated or made to depend on anything. Configure the provider in the root."},
	{"Module not installed", "", "A new or renamed module call must be installed, even from a local folder. " + runInit},
	{"Module source has changed", "", "The installed copy came from the old source. " + runInit},
	{"Module version requirements have changed", "", "The installed version doesn't meet the new constraint. " + runInit},
	{"Invalid registry module source address", "", "Only a registry source takes `version`. Delete it; a git source is pinned with ?ref= instead."},
	{"Unresolvable module version constraint", "", "No published version meets that constraint. The lesson lists the ones there are."},
	{"Module not found", "", "This lab's registry has no such module. Compare the source with the starter's."},
	{"Unreadable module directory", "", "`source` names a folder that isn't there. It is relative to the file that holds the call, and starts with ./ or ../."},
	{"Moved object still exists", `"], but`, "The code still makes that instance. Take its key out of for_each, and leave the block for the others."},
	{"Moved object still exists", "", "The code still declares the old address. Delete or rename that block, or check that `from` and `to` aren't swapped."},
	{"Invalid \"moved\" addresses", "", "`from` and `to` must be of one kind: two resources, or two modules."},
	{"Ambiguous move statements", "", "Two moved blocks share an end. Each object can come from one address and go to one."},
	{"Failed to query available provider packages|Failed to resolve provider packages", "",
		"No provider here meets every constraint. The root's and each child's ranges must overlap, and the course carries only local and random."},
	{"Inconsistent dependency lock file|Required plugins are not installed|Missing required provider", "", "The providers that the code needs aren't the ones installed. " + runInit},
	{"Reference to undeclared module", "", "Something still reads a module that isn't called here. Point it at the new address, or delete it."},

	// Any lab.
	{"The engine crashed", "", "That is a bug in ENGINE, not in your thinking. Take back your last edit, and write it another way."},
	{"Reference to undeclared resource", "", "Something still reads a resource whose block is gone; a removed block doesn't stand in for it. Delete the reference, or write the value out."},
	{"Reference to undeclared input variable", "", "This module declares no such variable. Add a variable block, and pass a value in the module's call."},
	{"Missing required argument", "", "The block lacks something that it needs. In a module call, that is a variable with no default."},
	{"No value for required variable", "", "Nothing gives this variable a value, and tflab's runs can't prompt. Give it a default, or set it in terraform.tfvars."},
	{"Duplicate ", "", "Every .tf file in a folder is read as one. After copying a block to another file, delete the first."},
	{"Unsupported Terraform Core version|Unsupported OpenTofu Core version|Incompatible module", "", "required_version rules out ENGINE. Write a range that includes it."},
	{"Index value required", "", "A shell takes the quotes out of an address such as x.y[\"k\"]. Put the whole address in single quotes."},
	{"No configuration files", "", "The workspace has no .tf file. Undo or reset brings the starter's back."},
	{"Error acquiring the state lock", "", "Another run in this workspace holds the lock, perhaps an apply that waits for \"yes\". Finish that one first."},
	{"Unclosed configuration block|Missing expression|Argument or block definition required|Invalid block definition|Invalid multi-line string|Unterminated template|Missing newline|Invalid single-argument block|Argument definition required", "",
		"The file doesn't parse. Look for a missing brace, quote or `=` on this line or just above it."},
	{"Unsupported argument|Unsupported block type", "", "That name doesn't belong in this block. Check its spelling, and how deeply it is nested."},
}
