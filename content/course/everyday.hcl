# Words and phrases that a search takes for each other. Other forms of a word, such as plurals, need no entry.
synonyms {
  words = [
    "destroy", "delete", "deletion", "destruction", "tear down", "teardown", "terminate", "wipe", "nuke",
  ]
}
synonyms {
  words = [
    "replace", "recreate", "re-create", "recreation", "rebuild", "redeploy", "destroy and create",
    "destroy and recreate", "ForceNew", "restart", "force new", "forces new resource",
  ]
}
synonyms {
  words = [
    "rename", "new name", "change the name", "change its name", "name change", "relabel", "changed the module name",
    "changed the resource name",
  ]
}
synonyms { words = ["move", "migrate", "migration", "transfer", "relocate"] }
synonyms { words = ["refactor", "restructure", "reorganize", "reorganise"] }
synonyms {
  words = [
    "forget", "forgotten", "stop managing", "no longer manage", "no longer be managed", "unmanage", "untrack",
    "stop tracking", "detach", "abandon", "disown", "state rm", "remove from state", "remove from the state",
    "drop from state", "out of state", "destroy = false", "unlink", "not manage", "not managed",
    "remove from Terraform", "delete from state", "delete from the state", "remove it from state",
    "remove them from state",
  ]
}
synonyms {
  words = [
    "without destroying", "without deleting", "not destroy", "not delete", "keep", "retain", "preserve",
    "leave alone", "leave running", "survive", "without actually deleting", "without actually destroying", "intact",
  ]
}
synonyms {
  words = [
    "hand over", "handover", "hand off", "handoff", "another team", "other team", "new owner", "ownership",
  ]
}
synonyms {
  words = [
    "downtime", "outage", "zero downtime", "unavailable", "interruption", "goes down", "is down", "blue green", "502",
    "503",
  ]
}
synonyms {
  words = [
    "create_before_destroy", "create first", "created first", "new one first", "before destroying", "before deleting",
    "CBD",
  ]
}
synonyms {
  words = [
    "prevent_destroy", "protect", "protection", "safeguard", "guard", "accidental", "prevent deletion",
  ]
}
synonyms { words = ["by mistake", "accidentally", "mistakenly", "by accident"] }
synonyms {
  words = [
    "undo", "revert", "recover", "restore", "roll back", "rollback", "bring back", "get back", "put back",
  ]
}
synonyms {
  words = [
    "drift", "outside Terraform", "outside of Terraform", "out of band", "external change", "changed externally",
    "manual change", "changed manually", "changed by hand",
  ]
}
synonyms { words = ["manually", "by hand", "console", "portal", "ClickOps"] }
synonyms { words = ["ignore", "ignore_changes", "disregard", "suppress"] }
synonyms { words = ["overwrite", "reset", "revert", "change back", "set back", "goes back", "roll it back"] }
synonyms { words = ["skip", "exclude", "except", "leave out", "bypass"] }
synonyms {
  words = [
    "import", "adopt", "take over", "bring under", "already existing", "pre-existing", "existing resource",
    "existing infrastructure", "brownfield",
  ]
}
synonyms {
  words = [
    "already exists", "name is taken", "already taken", "name conflict", "name clash", "name collision", "same name",
    "duplicate name", "already in use", "AlreadyExists", "EntityAlreadyExists", "BucketAlreadyExists",
    "BucketAlreadyOwnedByYou",
  ]
}
synonyms {
  words = [
    "ready", "readiness", "healthy", "health check", "healthcheck", "smoke test", "comes up", "came up", "is up",
    "boot", "cloud-init",
  ]
}
synonyms {
  words = [
    "trigger", "replace_triggered_by", "force replacement", "force recreation", "force recreate",
    "force a replacement",
  ]
}
synonyms {
  words = [
    "every plan", "every apply", "every run", "every time", "each plan", "each apply", "each run", "each time",
    "always", "perpetual", "permanent diff", "constantly", "endless",
  ]
}
synonyms { words = ["variable", "var", "tfvars", "parameter", "parameterize", "interpolation"] }
synonyms {
  words = [
    "conditional", "conditionally", "dynamic", "dynamically", "toggle", "per environment", "only in production",
    "only in prod", "only for prod", "only for production", "depending on", "based on",
  ]
}
synonyms { words = ["environment", "env", "staging", "production", "prod", "dev", "workspace"] }
synonyms {
  words = [
    "split", "break up", "break apart", "separate", "divide", "monolith", "monolithic", "terralith", "carve out",
  ]
}
synonyms {
  words = [
    "two states", "another state", "other state", "different state", "second state", "new state", "separate state",
    "between states", "one state to", "cross state", "multiple states", "another root", "second root",
    "another project", "another repository", "another repo", "another stack", "another workspace",
    "another configuration", "different project", "other project", "different Terraform project", "separate project",
    "between workspaces", "between projects", "different workspace", "different root", "other root",
    "different repository", "different repo", "different configuration", "separate configuration",
    "separate Terraform configuration", "two configurations", "two projects", "two workspaces",
  ]
}
synonyms { words = ["state", "statefile", "tfstate"] }
synonyms { words = ["terraform_remote_state", "remote state"] }
synonyms {
  words = [
    "one instance", "single instance", "specific instance", "one item", "single item", "one element",
    "single element", "one key", "single key", "specific key",
  ]
}
synonyms { words = ["item", "element", "entry"] }
synonyms { words = ["index", "indices", "position", "reindex", "renumber"] }
synonyms {
  words = [
    "pin", "exact version", "fixed version", "specific version", "lock version", "lock the version", "freeze",
  ]
}
synonyms { words = ["lock file", "lockfile", "lock.hcl"] }
synonyms {
  words = [
    "upgrade", "bump", "newer version", "new version", "latest version", "new release", "module release",
    "breaking change",
  ]
}
synonyms {
  words = [
    "nested", "nesting", "submodule", "sub-module", "module inside", "module within", "module in a module",
    "hierarchy", "modules calling modules", "module calls a module", "module from another module",
    "module in another module", "calls another module",
  ]
}
synonyms { words = ["child module", "called module", "reusable module", "shared module"] }
synonyms { words = ["layout", "structure", "organize", "organise", "skeleton"] }
synonyms { words = ["folder", "directory", "dir", "subfolder", "subdirectory"] }
synonyms { words = ["README", "documentation", "docs"] }
synonyms { words = ["wrapper", "wrap", "pass-through", "passthrough", "single resource module"] }
synonyms {
  words = [
    "alias", "configuration_aliases", "multiple providers", "two providers", "second provider", "multiple regions",
    "multi-region", "two regions", "second region", "another region", "multiple accounts", "cross-account",
  ]
}
synonyms {
  words = [
    "anti-pattern", "antipattern", "bad practice", "best practice", "code smell", "bad idea", "good idea",
    "good practice", "recommended",
  ]
}
synonyms { words = ["provisioner", "local-exec", "remote-exec", "run a script", "run a command", "hook"] }
synonyms { words = ["retire", "decommission", "get rid of", "on purpose", "intentionally", "deliberately"] }
synonyms { words = ["database", "db", "RDS", "Aurora", "Postgres", "MySQL", "Cloud SQL"] }
synonyms { words = ["bucket", "S3", "GCS", "storage account"] }
synonyms { words = ["server", "VM", "EC2", "virtual machine", "aws_instance"] }
synonyms { words = ["load balancer", "balancer", "ALB", "ELB", "NLB", "target group"] }
synonyms { words = ["autoscaling", "autoscaler", "auto scaling", "ASG", "scale set", "HPA"] }
synonyms { words = ["launch template", "launch configuration"] }
synonyms { words = ["image", "AMI"] }
synonyms { words = ["replicas", "desired_count", "desired_capacity", "desired_size", "node_count"] }
synonyms { words = ["security group", "SG", "firewall"] }
synonyms { words = ["network", "VPC", "VNet"] }
synonyms { words = ["OpenTofu", "tofu"] }
synonyms { words = ["terraform_data", "null_resource"] }
synonyms { words = ["CI", "pipeline"] }
synonyms { words = ["typo", "misspelled", "misspelt", "spelling"] }
synonyms { words = ["attribute", "argument", "field", "property"] }
synonyms { words = ["code", "configuration", "config", "HCL"] }
synonyms { words = ["repository", "repo"] }
synonyms { words = ["wait", "delay", "sleep", "hold off"] }
synonyms { words = ["change", "modify", "update", "edit", "alter"] }
synonyms { words = ["read", "access", "refer", "reference", "consume", "look up"] }
synonyms { words = ["resource", "object", "infrastructure", "infra"] }
synonyms { words = ["in use", "still in use", "attached", "DependencyViolation", "ResourceInUse", "dependent object"] }
synonyms { words = ["layers", "levels", "depth", "deep"] }
synonyms { words = ["detect", "pick up", "notice", "recognize", "recognise"] }
synonyms { words = ["related resources", "companion", "sub-resource", "associated resources", "child resources"] }
synonyms { words = ["order", "sequence", "ordering"] }
synonyms { words = ["random suffix", "unique name", "name_prefix", "random_id", "random_pet"] }
synonyms { words = ["large", "big", "huge", "giant"] }

# How people ask for each lab, and for each track's reference.
lab "intro-first-apply" {
  asked = [
    "getting started with plan and apply",
    "what the symbols in a plan mean",
    "the difference between code, state and real infrastructure",
    "update in place or replace",
  ]
}
lab "removed-hand-over" {
  asked = [
    "stop managing a resource without destroying it",
    "remove a resource from state but keep the real object",
    "removed block or terraform state rm",
    "delete a resource from the code and keep it in the cloud",
    "when can I delete a removed block",
    "how to write a removed block",
    "should I use terraform state rm",
    "do I have to keep a removed block in the code after the apply",
    "stop managing a bucket or a database, but keep it running",
    "give a resource to another team or another tool",
  ]
}
lab "removed-default-destroys" {
  asked = [
    "the removed block destroyed my resource",
    "the default of destroy in a removed block",
    "removed block without lifecycle",
    "removed block in OpenTofu and in Terraform",
    "find a forget or a delete in the plan JSON",
    "a removed block deleted the real infrastructure",
    "destroy = true or destroy = false",
    "is the lifecycle block required in a removed block",
  ]
}
lab "removed-for-each" {
  asked = [
    "removed block for all instances of a resource with for_each or count",
    "for_each inside a removed block",
    "the plan summary does not count forgotten resources",
    "-detailed-exitcode is 2 with 0 to add, 0 to change, 0 to destroy",
    "remove many resources from state at once",
    "what \"to forget\" counts in the summary of a plan",
  ]
}
lab "removed-one-instance" {
  asked = [
    "remove one instance of for_each or count from state without destroying it",
    "removed block with an index or an instance key",
    "forget a single key and keep the others",
    "state rm for one instance",
    "remove only one element of a list or a map from state",
    "a removed block does not support an address such as aws_instance.web[0]",
  ]
}
lab "removed-module" {
  asked = [
    "remove a whole module from state without destroying its resources",
    "removed block for a module",
    "state rm for all resources in a module",
    "delete a module call and keep its infrastructure",
  ]
}
lab "removed-deregister" {
  asked = [
    "run a script before a resource is destroyed",
    "a destroy provisioner does not run when the resource block is deleted",
    "provisioner with when = destroy in a removed block",
    "clean up or deregister on destroy",
    "use a variable in a destroy provisioner",
  ]
}
lab "removed-troubleshoot" {
  asked = [
    "the removed block gives an error or does not work",
    "which version supports the removed block",
    "a removed block is ignored because of a typo in from",
    "a variable for destroy in a removed block",
  ]
}
lab "removed-recover" {
  asked = [
    "undo terraform state rm",
    "I removed a resource from state by mistake",
    "add a forgotten resource back to state",
    "recover a resource that was destroyed by mistake",
    "the resource is missing from state but still exists",
  ]
}
lab "removed-capstone" {
  asked = [
    "practise the removed block",
  ]
}
lab "lifecycle-tour" {
  asked = [
    "which lifecycle argument to use, and when",
    "overview of the lifecycle meta-arguments",
    "the difference between the lifecycle rules",
    "what the lifecycle block does",
  ]
}
lab "lifecycle-replace-gap" {
  asked = [
    "replace a resource with zero downtime",
    "create the new resource before the old one is destroyed",
    "the order of destroy and create in a replacement",
    "create_before_destroy spreads to dependencies",
    "the old resource is still in use and cannot be deleted",
    "cannot delete a certificate, a security group or a launch configuration that is still attached",
    "change the AMI of a server without an outage",
    "Terraform destroys first and then creates",
  ]
}
lab "lifecycle-name-clash" {
  asked = [
    "create_before_destroy fails because the name already exists",
    "a unique name with name_prefix or a random suffix",
    "the resource is missing after an apply with create_before_destroy",
    "get rid of a deposed object after a failed apply",
    "the new and the old resource cannot have the same name",
  ]
}
lab "lifecycle-readiness" {
  asked = [
    "wait until the new server is healthy before the old one is destroyed",
    "stop the apply when a health check fails",
    "precondition, postcondition or check block",
    "a broken release must not get traffic",
    "validate a resource after it is created",
    "delay the destroy until the new instance has finished starting",
    "keep the old instances if the new ones fail",
    "create_before_destroy does not wait for the application",
  ]
}
lab "lifecycle-prevent-destroy" {
  asked = [
    "protect a database from accidental deletion",
    "prevent_destroy does not work when the resource block is removed",
    "prevent_destroy or deletion_protection",
    "prevent a resource from being destroyed or replaced",
    "destroy everything except a protected resource",
    "prevent_destroy is ignored when the module call is removed",
    "keep one resource when I run terraform destroy",
    "prevent_destroy fails the whole plan and does not skip the resource",
  ]
}
lab "lifecycle-retire" {
  asked = [
    "destroy a resource that has prevent_destroy",
    "override or disable prevent_destroy temporarily",
    "delete a protected database on purpose",
    "prevent_destroy with count = 0",
    "turn off deletion protection before a destroy",
  ]
}
lab "lifecycle-ignore-drift" {
  asked = [
    "ignore changes that are made outside Terraform",
    "Terraform resets the desired count that the autoscaler set",
    "ignore one tag or one key of a map",
    "ignore_changes for a nested attribute",
    "stop Terraform from overwriting a manual change",
    "Terraform reverts what someone changed in the console",
    "a deploy pipeline updates the code or the image, and Terraform should not change it back",
    "the plan always shows a change to an attribute that another system sets",
    "ignore a rotated password or a new AMI",
  ]
}
lab "lifecycle-stale-ignore" {
  asked = [
    "the plan shows no changes although the code has changed",
    "ignore_changes hides an update that I want",
    "ignore_changes = all",
    "timestamp() causes a change in every plan",
    "remove an attribute from ignore_changes",
    "Terraform does not detect or apply my change",
  ]
}
lab "lifecycle-cascade" {
  asked = [
    "recreate a resource when another resource changes",
    "force a replacement when a dependency is updated",
    "instances are not replaced when the launch template changes",
    "replace_triggered_by does not fire",
    "depends_on does not recreate the dependent resource",
    "replace a server whenever a file or a secret is updated",
  ]
}
lab "lifecycle-literals" {
  asked = [
    "use a variable in a lifecycle block",
    "conditional prevent_destroy for each environment",
    "dynamic ignore_changes from a variable",
    "replace a resource when a variable changes",
    "replace_triggered_by with a variable or a local",
    "a lifecycle block on a module call",
    "set prevent_destroy or ignore_changes for a module that I did not write",
    "turn prevent_destroy on only in production",
  ]
}
lab "lifecycle-capstone" {
  asked = [
    "practise the lifecycle arguments together",
  ]
}
lab "modules-thin-wrapper" {
  asked = [
    "should I wrap a single resource in a module",
    "when to write a module, and when not to",
    "move a resource out of a module into the root",
    "inline a module without recreating its resources",
    "too many small modules",
    "when should I create a module",
    "is a module with one resource worth it",
    "enforce company defaults with wrapper modules",
  ]
}
lab "modules-flatten" {
  asked = [
    "nested modules or a flat structure",
    "pass the output of one module to another module",
    "module composition and dependency inversion",
    "move a nested module to the root",
    "share a network between two modules",
    "move resources into a module or between modules",
    "is it a bad idea to nest modules deeply",
    "variables are passed down through several layers of modules",
    "move an existing resource into a module without recreating it",
    "one module depends on the output of another module",
  ]
}
lab "modules-nesting-exception" {
  asked = [
    "when is it right to nest modules",
    "should a module call another module",
    "a private submodule with one consumer",
  ]
}
lab "modules-standard-layout" {
  asked = [
    "the standard structure of a module",
    "which files a module should have",
    "main.tf, variables.tf and outputs.tf",
    "how to organize the folders of a module",
    "a README, descriptions and examples for a module",
  ]
}
lab "modules-provider-trap" {
  asked = [
    "I cannot remove a module that has its own provider block",
    "should a provider block be in a child module or in the root",
    "destroy the orphaned resources of a deleted module",
    "a module with a provider block cannot use count, for_each or depends_on",
    "required_providers in a child module",
    "where to define the provider when I use modules",
    "do child modules inherit the provider",
  ]
}
lab "modules-provider-alias" {
  asked = [
    "pass a provider with an alias to a module",
    "use two regions or two accounts in one module",
    "configuration_aliases and the providers argument",
    "a module uses the wrong provider",
  ]
}
lab "modules-pin-version" {
  asked = [
    "pin the version of a module",
    "the lock file does not lock module versions",
    "an exact version or a range with ~>",
    "init downloaded a newer version of a module",
    "upgrade a module with init -upgrade",
    "pin a git module to a tag with ref",
    "a new release of a module broke the pipeline",
    "the best practice for a module's version constraint",
  ]
}
lab "modules-capstone" {
  asked = [
    "the order of work when you clean up modules",
  ]
}
lab "modules-audit" {
  asked = [
    "review the modules of an unfamiliar repository",
    "find module anti-patterns",
    "a checklist for a code review of modules",
    "how to tell whether modules are well or badly designed",
  ]
}
lab "migrate-rename" {
  asked = [
    "rename a resource without destroying it",
    "rename a module without recreating its resources",
    "moved block or terraform state mv",
    "when can I delete a moved block",
    "chain moved blocks after a second rename",
    "change the address of a resource",
    "the plan destroys and recreates everything after I changed a name in the code",
    "move a resource to a new address in the same state",
    "keep or remove old moved blocks",
  ]
}
lab "migrate-count-to-for-each" {
  asked = [
    "convert count to for_each without recreating resources",
    "removing an item from the middle of a list recreates the others",
    "the indexes of count shift when the list changes order",
    "moved block from an index to a key",
    "count or for_each",
    "adding an item at the start of a list recreates every resource",
  ]
}
lab "migrate-adopt" {
  asked = [
    "import an existing resource that was created by hand",
    "bring existing infrastructure under Terraform",
    "generate the code for an import with -generate-config-out",
    "the plan replaces a resource after an import",
    "import block or the terraform import command",
    "get resources that were made in the console into Terraform",
    "the plan still shows changes after an import",
    "the apply fails because the resource already exists and needs to be imported",
  ]
}
lab "migrate-two-states" {
  asked = [
    "move a resource from one state to another",
    "transfer a resource to another team's root module",
    "removed and import blocks between two states",
    "the same resource is managed in two states",
    "a moved block across states",
    "back up the state with state pull",
    "terraform state mv between state files",
    "move a resource to another repository or workspace without destroying it",
  ]
}
lab "migrate-companions" {
  asked = [
    "move a bucket with its policy and versioning to another state",
    "import a bucket together with its related resources",
    "the bucket policy was deleted after a move",
    "one object is several resources",
  ]
}
lab "migrate-rewire" {
  asked = [
    "read an output from another state",
    "terraform_remote_state or a data source",
    "refer to a resource that another root module manages",
    "share values between root modules",
    "keep references working after a split",
    "use the outputs of another project",
    "share an id between two separate configurations",
    "terraform_remote_state exposes the whole state",
  ]
}
lab "migrate-capstone" {
  asked = [
    "split a large state into several smaller ones",
    "break up a monolithic root module",
    "roll back a state migration",
    "one big state makes plans slow, and has a large blast radius",
  ]
}
track "removed" {
  asked = [
    "a cheat sheet for the removed block",
    "the syntax of the removed block",
  ]
}
track "lifecycle" {
  asked = [
    "a cheat sheet for the lifecycle arguments",
    "the syntax of the lifecycle block",
  ]
}
track "modules" {
  asked = [
    "a cheat sheet for modules",
    "best practices for modules",
  ]
}
track "migrate" {
  asked = [
    "a runbook for a state migration",
    "the steps to split a state",
    "a checklist for moving resources",
    "moved, removed or import",
  ]
}
