term "address" {
  title = "Address"
  text  = "The name by which Terraform knows an object, such as `aws_s3_bucket.logs` or `module.app.aws_instance.web[0]`. If an address changes and there is no `moved` block, Terraform destroys the object and creates a new one."
  asked = ["resource address"]
  labs  = ["migrate-rename"]
}
term "alias" {
  title = "Provider alias"
  text  = "A name for an additional configuration of the same provider, for example for a second region. A child module does not inherit a configuration that has an alias. The module lists it in `configuration_aliases`, and the caller passes it in `providers`."
  asked = ["alias", "configuration_aliases"]
  labs  = ["modules-provider-alias"]
}
term "apply" {
  title = "Apply"
  text  = "The command that performs the actions in a plan. It changes the real objects, and records the result in state."
  labs  = ["intro-first-apply"]
}
term "check" {
  title = "`check` block"
  text  = "A block that tests a condition, and only prints a warning if the condition is false. It does not stop an apply. To stop one, use a `precondition` or a `postcondition`."
  labs  = ["lifecycle-readiness"]
}
term "child-module" {
  title = "Child module"
  text  = "A module that another module calls with a `module` block. The addresses of its resources start with `module.` and the name of the call."
  asked = ["module call", "submodule"]
  labs  = ["modules-flatten"]
}
term "companion" {
  title = "Companion resource"
  text  = "A separate resource that holds one setting of another object, such as the policy or the versioning of a bucket. When you hand over the object, hand over its companion resources too. Otherwise Terraform deletes those settings."
  labs  = ["migrate-companions"]
}
term "composition" {
  title = "Module composition"
  text  = "A design in which the root module calls each module, and passes the outputs of one to the variables of another. Each module can then be used without the others."
  asked = ["composition"]
  labs  = ["modules-flatten"]
}
term "count" {
  title = "`count`"
  text  = "An argument that makes several instances of a block, numbered from 0. If the instances come from a list and you remove an item from the middle, each later item gets another number, and Terraform changes or replaces those instances."
  labs  = ["migrate-count-to-for-each"]
}
term "create-before-destroy" {
  title = "`create_before_destroy`"
  text  = "A `lifecycle` argument that changes the order of a replacement. Terraform creates the new object first, and then destroys the old one. The two objects need different names. A plan shows this as `+/-`."
  asked = ["+/-"]
  labs  = ["lifecycle-replace-gap", "lifecycle-name-clash"]
}
term "data-source" {
  title = "Data source"
  text  = "A `data` block. It reads an object that exists, but does not manage it. Deleting a data source destroys nothing."
  labs  = ["migrate-rewire"]
}
term "deposed" {
  title = "Deposed object"
  text  = "The old object of a `create_before_destroy` replacement that did not finish. It still exists, and state keeps it beside the new object. The next apply that succeeds destroys it."
  asked = ["deposed", "deposed resource", "deposed instance", "destroy deposed"]
  labs  = ["lifecycle-name-clash", "lifecycle-readiness"]
}
term "destroy-time-provisioner" {
  title = "Destroy-time provisioner"
  text  = "A provisioner with `when = destroy`. Terraform runs its command just before it destroys the object. The command does not run if you have deleted the block that holds the provisioner, or if the object is only forgotten."
  asked = ["provisioner"]
  labs  = ["removed-deregister"]
}
term "drift" {
  title = "Drift"
  text  = "A change that a person or another tool made to a real object outside Terraform, so that the object no longer matches your code. The next apply changes the object back, unless `ignore_changes` lists that attribute."
  asked = ["configuration drift"]
  labs  = ["lifecycle-ignore-drift"]
}
term "for-each" {
  title = "`for_each`"
  text  = "An argument that makes one instance of a block for each key of a map or a set. The key is part of the address, so removing one key does not affect the other instances."
  labs  = ["migrate-count-to-for-each", "removed-for-each"]
}
term "forget" {
  title = "Forget"
  text  = "To drop an object from state without destroying it. The object still exists, and Terraform no longer manages it. A `removed` block with `destroy = false` plans a forget, and `terraform state rm` forgets an object with no plan."
  asked = ["forgotten", "to forget", "forget action in a plan", "will no longer be managed"]
  labs  = ["removed-hand-over", "removed-recover"]
}
term "hand-over" {
  title = "Hand-over"
  text  = "A change of owner that does not touch the object. The old owner forgets the object with a `removed` block. If the new owner uses Terraform, they add it to their state with an `import` block."
  asked = ["handover"]
  labs  = ["removed-hand-over", "migrate-two-states"]
}
term "ignore-changes" {
  title = "`ignore_changes`"
  text  = "A `lifecycle` argument that lists attributes. Terraform uses your values for them when it creates the object. After that it plans no change to them, even if you edit them in your code."
  labs  = ["lifecycle-ignore-drift", "lifecycle-stale-ignore"]
}
term "import" {
  title = "Import"
  text  = "To record an existing object in state, so that Terraform manages it. An `import` block does this through a plan. If the resource block does not match the object, the same plan also updates or replaces it."
  asked = ["import block"]
  labs  = ["migrate-adopt", "removed-recover"]
}
term "instance" {
  title = "Instance and instance key"
  text  = "An instance is one of the objects that a block makes. With `count` or `for_each`, each instance has a key at the end of its address, such as `[0]` or `[\"eu\"]`."
  asked = ["instance", "instance key"]
  labs  = ["removed-one-instance", "migrate-count-to-for-each"]
}
term "keepers" {
  title = "`keepers`"
  text  = "A map of values on a resource of the random provider. When one of the values changes, Terraform replaces the resource, which then has a new random value."
  labs  = ["lifecycle-name-clash"]
}
term "lifecycle" {
  title = "`lifecycle` block"
  text  = "A block inside a resource that changes how Terraform creates, updates and destroys it. This course teaches its arguments `create_before_destroy`, `prevent_destroy`, `ignore_changes` and `replace_triggered_by`, and sometimes calls them levers."
  asked = ["lever", "meta-argument"]
  labs  = ["lifecycle-tour"]
}
term "lock-file" {
  title = "Dependency lock file"
  text  = "The file `.terraform.lock.hcl`. It records the version of each provider that `init` chose. It does not record the versions of modules."
  asked = ["lock file", ".terraform.lock.hcl"]
  labs  = ["modules-pin-version"]
}
term "moved" {
  title = "`moved` block"
  text  = "A block that tells Terraform that an object has a new address in the same state. Terraform updates the address in state, and does not destroy the object."
  labs  = ["migrate-rename"]
}
term "object" {
  title = "Object"
  text  = "The real thing that a resource manages, such as a server, a bucket or a file. The resource block describes the object, and state records it."
  labs  = ["intro-first-apply"]
}
term "pin" {
  title = "Pin"
  text  = "To allow exactly one version, as in `version = \"1.2.0\"`. A new checkout then installs the same version of the module."
  labs  = ["modules-pin-version"]
}
term "plan" {
  title = "Plan"
  text  = "The list of actions that an apply would take. Terraform makes it by comparing the code, the state and the real objects. Making a plan changes no object."
  labs  = ["intro-first-apply"]
}
term "postcondition" {
  title = "`postcondition`"
  text  = "A condition in a `lifecycle` block that tests the result of a resource or a data source. If it is false, Terraform stops before it changes anything that depends on that block."
  labs  = ["lifecycle-readiness"]
}
term "precondition" {
  title = "`precondition`"
  text  = "A condition in a `lifecycle` block that Terraform tests before it changes the resource. If it is false, Terraform reports your error message and does not change that resource."
  labs  = ["lifecycle-readiness"]
}
term "prevent-destroy" {
  title = "`prevent_destroy`"
  text  = "A `lifecycle` argument that makes a plan fail if it would destroy or replace the object. It gives no protection after someone deletes the resource block, or renames it without a `moved` block."
  labs  = ["lifecycle-prevent-destroy", "lifecycle-retire"]
}
term "provider" {
  title = "Provider"
  text  = "The plugin that creates, reads, updates and deletes the objects of one platform. The provider decides whether a change is an update or a replacement."
  labs  = ["intro-first-apply"]
}
term "provider-configuration" {
  title = "Provider configuration"
  text  = "A `provider` block, with settings such as a region. State records which configuration manages each object, and Terraform needs that configuration to destroy the object. Keep `provider` blocks in the root module."
  asked = ["provider block"]
  labs  = ["modules-provider-trap", "modules-provider-alias"]
}
term "remote-state" {
  title = "`terraform_remote_state`"
  text  = "A data source that reads the outputs of another root module from that module's state."
  asked = ["remote state"]
  labs  = ["migrate-rewire"]
}
term "removed" {
  title = "`removed` block"
  text  = "A block that you write when you delete a resource block or a module call. With `destroy = false`, Terraform forgets the objects. With `destroy = true`, it destroys them. The block needs Terraform 1.7 or later."
  labs  = ["removed-hand-over", "removed-default-destroys"]
}
term "replace-triggered-by" {
  title = "`replace_triggered_by`"
  text  = "A `lifecycle` argument that lists other resources, or their attributes. When a plan updates or replaces one of them, Terraform also replaces this resource."
  labs  = ["lifecycle-cascade"]
}
term "replacement" {
  title = "Replacement"
  text  = "A change that the provider cannot make in place. Terraform destroys the object and then creates a new one, which a plan shows as `-/+`. The plan shows `forces replacement` beside the argument that causes it."
  asked = ["-/+", "forces replacement", "must be replaced"]
  labs  = ["lifecycle-replace-gap", "intro-first-apply"]
}
term "root-module" {
  title = "Root module"
  text  = "The folder in which you run Terraform. It has a state of its own, and it can call child modules."
  asked = ["root"]
  labs  = ["modules-flatten", "migrate-two-states"]
}
term "state" {
  title = "State"
  text  = "Terraform's record of the objects that it manages, each under its address. If an object is in state but no longer in the code, Terraform plans to destroy it."
  asked = ["state file", "terraform.tfstate"]
  labs  = ["intro-first-apply"]
}
term "state-lock" {
  title = "State lock"
  text  = "A lock that Terraform holds on a state while a command uses it. A second plan or apply fails with \"Error acquiring the state lock\" until the first has ended. This is not the same as the dependency lock file."
  asked = ["state locking"]
}
term "state-mv" {
  title = "`terraform state mv`"
  text  = "A command that changes an address in one state, at once and with no plan. Other environments that run the same code do not get the change, so prefer a `moved` block."
  labs  = ["migrate-rename"]
}
term "state-rm" {
  title = "`terraform state rm`"
  text  = "A command that drops an object from one state, at once and with no plan. The object still exists. Other environments that run the same code do not get the change, so prefer a `removed` block."
  labs  = ["removed-hand-over"]
}
term "tainted" {
  title = "Tainted object"
  text  = "An object that Terraform created but could not finish, for example because its provisioner failed. State marks it as tainted, and the next plan replaces it."
  asked = ["tainted", "tainted resource", "is tainted, so must be replaced"]
  labs  = ["lifecycle-name-clash"]
}
term "terraform-data" {
  title = "`terraform_data`"
  text  = "A built-in resource that only stores a value in state. Put a variable in its `input` if you want to use that variable in `replace_triggered_by`."
  labs  = ["lifecycle-literals"]
}
term "thin-wrapper" {
  title = "Thin wrapper"
  text  = "A module that holds one resource, and only passes its variables on to that resource. It adds code to maintain, but it does not make the resource easier to use."
  labs  = ["modules-thin-wrapper"]
}
term "version-constraint" {
  title = "Version constraint"
  text  = "The versions of a module or a provider that you accept. `1.2.0` allows only that version. `~> 1.2.0` allows any 1.2.x, and `~> 1.2` allows 1.2 and any later 1.x."
  asked = ["~>", "version range", "pessimistic constraint operator"]
  labs  = ["modules-pin-version"]
}
