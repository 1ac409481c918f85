symptom "unexpected-destroy" {
  title = "The plan destroys something that I didn't expect"
  text  = "Do not apply the plan yet. Read the reason that it gives under the object's address, and find that case here."
  asked = ["unexpected destroy", "why will this resource be destroyed", "will be destroyed because it is not in configuration"]

  cause {
    text = "You renamed a resource or a module call. Add a `moved` block from the old address to the new one."
    lab  = "migrate-rename"
  }
  cause {
    text = "You moved a resource into a module or out of one. Its address has changed, so it needs a `moved` block too."
    lab  = "modules-flatten"
  }
  cause {
    text = "A `moved` block has a typo in `from` or `to`, or it lacks the instance keys. Terraform gives no error for this. Compare the addresses with `terraform state list`."
    lab  = "modules-thin-wrapper"
  }
  cause {
    text = "You deleted a `moved` block before this environment had applied it. Put the block back."
    lab  = "migrate-rename"
  }
  cause {
    text = "You deleted a resource block, but you want to keep the object. Add a `removed` block with `destroy = false`."
    lab  = "removed-hand-over"
  }
  cause {
    text = "You deleted a module call, so Terraform destroys everything inside it. To keep the objects, add a `removed` block for the module."
    lab  = "removed-module"
  }
  cause {
    text = "A `removed` block does not say `destroy = false`. Without that line, Terraform destroys the object."
    lab  = "removed-default-destroys"
  }
  cause {
    text = "A `removed` block has a typo in `from`. Terraform ignores the block, and destroys the object whose resource block is gone."
    lab  = "removed-troubleshoot"
  }
  cause {
    text = "Someone ran `state rm` or `state mv` in another environment only, or deleted a `removed` block too early. Add the block, so that every environment gets the change."
    lab  = "removed-hand-over"
  }
  cause {
    text = "A key is no longer in `for_each`, or `count` is lower. Terraform destroys that instance. To keep the object, move it to an address of its own and then forget it."
    lab  = "removed-one-instance"
  }
  cause {
    text = "You removed an item from the middle of a list that `count` uses, or you changed `count` to `for_each`. Use `for_each`, with a `moved` block for each instance."
    lab  = "migrate-count-to-for-each"
  }
  cause {
    text = "You handed over an object, but not the separate resources that hold its settings. Each of them needs its own `removed` block."
    lab  = "migrate-companions"
  }
  cause {
    text = "The object is deposed: it is the old object of a replacement that did not finish. Terraform destroys it after the new object has been created."
    lab  = "lifecycle-name-clash"
  }
  cause {
    text = "Terraform no longer reads the file that declares the resource, for example because its name now ends in `.tf.txt`. Rename the file."
  }
  cause {
    text = "The plan also creates an object at the same address, and shows `-/+` or `+/-`. That is a replacement. See the symptom \"The plan replaces something that I didn't expect\"."
  }
}

symptom "unexpected-replace" {
  title = "The plan replaces something that I didn't expect"
  text  = "A plan shows a replacement as `-/+` or `+/-`. The old object is destroyed, together with its data."
  asked = ["unexpected replacement", "why must this resource be replaced", "what forces replacement"]

  cause {
    text = "You changed an argument that the provider cannot update in place. The plan marks it with `forces replacement`. Undo the edit, or add `create_before_destroy` to avoid downtime."
    lab  = "lifecycle-replace-gap"
  }
  cause {
    text = "An argument that forces a replacement refers to another resource that is being replaced, so its value is `known after apply`. Find out why that other resource is replaced."
  }
  cause {
    text = "An argument that forces a replacement uses a data source that has `depends_on`, and that dependency changes in this plan. Terraform then reads the data source only during the apply, so its values are `known after apply`. Remove the `depends_on` if you can."
  }
  cause {
    text = "The resource has `replace_triggered_by`, and something in that list changes in this plan. OpenTofu 1.12 also replaces it when a listed resource is created."
    lab  = "lifecycle-cascade"
  }
  cause {
    text = "The object is tainted, because its creation did not finish. Fix the cause of that failure, and apply."
    lab  = "lifecycle-name-clash"
  }
  cause {
    text = "You are importing the object, and your code does not match it. Change the code until the plan shows only the import."
    lab  = "migrate-adopt"
  }
  cause {
    text = "`init` installed a newer version of a module, because its `version` is a range. Pin the version that you applied last."
    lab  = "modules-pin-version"
  }
  cause {
    text = "You removed an item from a list that `count` uses, so each later item now has another index. Use `for_each` and `moved` blocks."
    lab  = "migrate-count-to-for-each"
  }
  cause {
    text = "You moved a resource to another module, and one of its arguments uses `path.module`. That value has changed with the move. Keep the old value."
  }
  cause {
    text = "An argument that forces a replacement was changed outside Terraform, or you removed it from `ignore_changes`. Put the real value in your code, or ignore that one attribute."
    lab  = "lifecycle-ignore-drift"
  }
}

symptom "never-applied" {
  title = "A change is never applied"
  text  = "You changed the code, but the plan says \"No changes\", or the real object stays as it was."
  asked = ["the plan does not detect my change", "no changes although I edited the code", "my change has no effect"]

  cause {
    text = "`ignore_changes` lists the attribute, or is set to `all`. It also hides your own edits. List only the attributes that something else manages."
    lab  = "lifecycle-stale-ignore"
  }
  cause {
    text = "An entry of `ignore_changes` uses brackets on an object, as in `input[\"replicas\"]`. That ignores all of `input`. Write `input.replicas`."
    lab  = "lifecycle-ignore-drift"
  }
  cause {
    text = "You changed a template, and the objects that were made from it have no changed argument of their own. `depends_on` does not replace them. Add `replace_triggered_by`."
    lab  = "lifecycle-cascade"
  }
  cause {
    text = "`replace_triggered_by` lists an attribute that did not change, such as `.id`. List the whole resource."
    lab  = "lifecycle-cascade"
  }
  cause {
    text = "You changed only a `lifecycle` argument, such as `create_before_destroy` or `prevent_destroy`. That changes no object. It takes effect when a plan replaces or destroys the object."
    lab  = "lifecycle-replace-gap"
  }
  cause {
    text = "A module has a new version, but `init` keeps the version that is installed. Change `version` and run `init`, or run `init -upgrade` if the constraint already allows the new version."
    lab  = "modules-pin-version"
  }
  cause {
    text = "You changed the `default` of a variable, but a `.tfvars` file or the module call sets another value. Change the value there."
  }
  cause {
    text = "Terraform does not read the file that you edited. It reads the `.tf` files in the root module's folder and in the modules that are called, and no other subfolder."
  }
  cause {
    text = "The apply used `-target`, and the resource was not among the targets. Apply again without it."
  }
}

symptom "replaced-every-plan" {
  title = "A resource is replaced on every plan"
  text  = "You apply, and the next plan replaces, updates or creates the same resource again."
  asked = ["perpetual diff", "the plan always shows changes", "recreated on every apply", "the plan is never empty"]

  cause {
    text = "An argument uses `timestamp()` or `uuid()`, which give a new value in every run. Use a value that stays the same, or list that one argument in `ignore_changes`."
    lab  = "lifecycle-stale-ignore"
  }
  cause {
    text = "`replace_triggered_by` lists a resource that changes in every plan. Fix that resource, or list one attribute of it that changes only when you want a replacement."
    lab  = "lifecycle-cascade"
  }
  cause {
    text = "Another tool, such as an autoscaler, changes the value back after each apply. List that one attribute in `ignore_changes`."
    lab  = "lifecycle-ignore-drift"
  }
  cause {
    text = "The creation starts and then fails each time, for example in a provisioner, so the new object is tainted again. Fix that failure first."
    lab  = "lifecycle-name-clash"
  }
  cause {
    text = "Two resource blocks in your code manage the same object with different settings, so one of them never matches it. Keep only one of the blocks."
  }
  cause {
    text = "Two states manage the same object with different settings, and each apply undoes the other. Forget the object in one of them."
    lab  = "migrate-two-states"
  }
}

symptom "unexpected-create" {
  title = "The plan creates something that already exists"
  text  = "Terraform plans to create every address that is in the code and not in state. It does not look for an existing object."
  asked = ["the resource exists but is not in state", "the plan creates it again"]

  cause {
    text = "The object was made by hand or by another tool. Add an `import` block for it."
    lab  = "migrate-adopt"
  }
  cause {
    text = "The object was forgotten by mistake, and then the resource block was put back. Restoring the code does not restore the state, so import the object."
    lab  = "removed-recover"
  }
  cause {
    text = "You ran `state rm`, but the resource block or its key is still in the code. Remove it from the code too."
    lab  = "removed-one-instance"
  }
  cause {
    text = "You copied the resource block to another root module, which has its own state. Import the object there, and forget it in the old root module."
    lab  = "migrate-two-states"
  }
  cause {
    text = "You changed the address, and the plan also destroys the old one. Add a `moved` block."
    lab  = "migrate-rename"
  }
}

symptom "downtime" {
  title = "The service is down during a replacement"
  asked = ["each release causes an outage"]

  cause {
    text = "By default, Terraform destroys the old object before it creates the new one. Add `create_before_destroy` to the resource that is replaced."
    lab  = "lifecycle-replace-gap"
  }
  cause {
    text = "The new object has the same name as the old one, so destroying the old object also removes the new one. Give each new object a name of its own."
    lab  = "lifecycle-name-clash"
  }
  cause {
    text = "The new object has been created, but it is not ready or it is broken. Test it with a `postcondition` before the load balancer uses it."
    lab  = "lifecycle-readiness"
  }
}

symptom "create-first-fails" {
  title = "`create_before_destroy` does not do what I expect"
  asked = ["create_before_destroy is not working"]

  cause {
    text = "The apply fails because the name is already taken, or it succeeds and the object is missing. The old and the new object have the same name. Give each new object a name of its own."
    lab  = "lifecycle-name-clash"
  }
  cause {
    text = "Nothing is replaced. The argument only sets the order of a replacement, and does not cause one. To force one, apply with `-replace=ADDRESS`."
    lab  = "lifecycle-replace-gap"
  }
  cause {
    text = "A resource is created first although it does not have `create_before_destroy`, or sets it to `false`. Another resource depends on this one and has the argument, so Terraform uses that order for both."
    lab  = "lifecycle-replace-gap"
  }
  cause {
    text = "State holds a deposed object. The apply failed after the new object was created. Fix the failure and apply again, and Terraform then destroys the deposed object."
    lab  = "lifecycle-name-clash"
  }
  cause {
    text = "The old object is destroyed before the new one works. Terraform waits only until the provider says that the object exists. Add a `postcondition` that tests it."
    lab  = "lifecycle-readiness"
  }
}

symptom "destroyed-despite-protection" {
  title = "`prevent_destroy` did not protect the object"
  asked = ["prevent_destroy is not working", "destroyed despite prevent_destroy"]

  cause {
    text = "Someone deleted the resource block, or the call of its module. `prevent_destroy` is only in the code, so it was deleted too. Restore the block before you apply."
    lab  = "lifecycle-prevent-destroy"
  }
  cause {
    text = "Someone renamed the resource without a `moved` block. The old address has no block, so nothing protects it. Add the `moved` block."
    lab  = "lifecycle-prevent-destroy"
  }
  cause {
    text = "Someone removed `prevent_destroy` to destroy an object in one environment, and did not add it back. The protection is then off in every environment that runs the code."
    lab  = "lifecycle-retire"
  }
}

symptom "ignore-fails" {
  title = "`ignore_changes` does not ignore a change"
  asked = ["ignore_changes is not working"]

  cause {
    text = "The path has the wrong form. Use brackets for a key of a map, as in `tags[\"Owner\"]`, and a dot for an attribute of an object. Terraform may give no warning for the wrong form."
    lab  = "lifecycle-ignore-drift"
  }
  cause {
    text = "The provider treats the changed object as gone, as it does with a `local_file` that was edited on disk. Terraform then creates the object again."
    lab  = "lifecycle-ignore-drift"
  }
  cause {
    text = "The object is being replaced for another reason. Terraform creates the new object with the values in your code, including the ignored ones."
    lab  = "lifecycle-stale-ignore"
  }
}

symptom "provisioner-skipped" {
  title = "A destroy-time provisioner does not run"

  cause {
    text = "You deleted the resource block, and the provisioner was deleted with it. Put the provisioner in a `removed` block with `destroy = true`. This needs Terraform 1.9."
    lab  = "removed-deregister"
  }
  cause {
    text = "The `removed` block has `destroy = false`. The object is only forgotten, so the provisioner does not run. Run the command yourself."
    lab  = "removed-deregister"
  }
  cause {
    text = "The resource has `create_before_destroy`. Terraform then skips the provisioner in a replacement, and gives no warning."
    lab  = "lifecycle-replace-gap"
  }
  cause {
    text = "The object is tainted. Terraform destroys a tainted object without running this provisioner."
  }
}

symptom "empty-summary" {
  title = "The plan counts no changes, but its exit code is 2"
  text  = "With `-detailed-exitcode`, exit code 2 means that there is something to apply. The summary \"0 to add, 0 to change, 0 to destroy\" does not count every action."

  cause {
    text = "A `removed` block forgets an object. Terraform does not count that in the summary. Read the actions, and apply."
    lab  = "removed-for-each"
  }
  cause {
    text = "A `moved` block changes an address. Apply the plan to record the new address in state."
    lab  = "migrate-rename"
  }
  cause {
    text = "Only an output changes. The plan then lists the output, and has no summary line. Apply the plan to record the new value."
  }
}

symptom "differs-elsewhere" {
  title = "The same code gives another plan on another machine or environment"
  asked = ["the plan is different in CI", "it works in production but not in staging"]

  cause {
    text = "A module's `version` is a range, and a new checkout installed a newer version. The lock file does not cover modules, so pin an exact version."
    lab  = "modules-pin-version"
  }
  cause {
    text = "Someone changed one state with `state rm` or `state mv`. The other states did not get that change. Use a `removed` or a `moved` block."
    lab  = "removed-hand-over"
  }
  cause {
    text = "One environment has not applied an earlier `moved` or `removed` block, and that block has been deleted. Put it back."
    lab  = "migrate-rename"
  }
  cause {
    text = "One machine runs Terraform and the other runs OpenTofu, and a `removed` block does not set `destroy`. In that case Terraform destroys the object, but OpenTofu forgets it. Always set `destroy`."
    lab  = "removed-default-destroys"
  }
  cause {
    text = "The variables have other values there, or an object there was changed outside Terraform. Compare the attributes that the two plans change."
  }
}

error "provider-not-present" {
  text = <<-EOT
    After the module call is gone, a `provider` block in the root module does
    not help, and neither does a `removed` block. `terraform state rm` makes
    the error go away, but the objects still exist and nothing manages them.
  EOT
  asked = ["its original provider configuration is required, but it has been removed"]
  labs  = ["modules-provider-trap", "modules-provider-alias"]
}
error "prevent-destroy" {
  text = <<-EOT
    The plan would destroy the object for one of these reasons:

    - You ran `terraform destroy`. `prevent_destroy` does not skip the object.
      It stops the whole run.
    - You changed an argument that forces a replacement, or used `-replace`.
    - You lowered `count`, or removed a key from `for_each`.

    To stop managing the object and keep it, replace its resource block with a
    `removed` block that has `destroy = false`.
  EOT
  asked = ["has lifecycle.prevent_destroy set, but the plan calls for this resource to be destroyed"]
  labs  = ["lifecycle-prevent-destroy", "lifecycle-retire"]
}
error "targeting" {
  text = "You used `-target`, so Terraform skipped the changes to other resources. Run a plan without `-target` to see which changes remain."
  labs = ["modules-provider-trap"]
}
error "invalid-variable-value" {
  text = "A `validation` block of the variable refused its value. The message is that block's `error_message`. Give the variable a value that the condition accepts."
}
error "not-literal" {
  asked = ["Variables may not be used here"]
  labs  = ["lifecycle-literals", "removed-troubleshoot"]
}
error "invalid-expression" {
  asked = ["A static list expression is required", "A single static variable reference is required"]
  labs  = ["lifecycle-literals", "removed-troubleshoot"]
}
error "invalid-trigger" {
  asked = ["Only resources, count.index, and each.key may be used in replace_triggered_by"]
  labs  = ["lifecycle-literals", "lifecycle-cascade"]
}
error "forgetting" { labs = ["removed-hand-over", "removed-for-each"] }
error "removed-still-declared" { labs = ["removed-hand-over", "removed-troubleshoot"] }
error "removed-resource-key" { labs = ["removed-one-instance"] }
error "removed-module-key" { labs = ["removed-module", "removed-one-instance"] }
error "removed-data-source" { labs = ["removed-troubleshoot"] }
error "removed-without-lifecycle" { labs = ["removed-default-destroys"] }
error "removed-provisioner" { labs = ["removed-deregister"] }
error "removed-provisioner-skipped" { labs = ["removed-deregister"] }
error "destroy-provisioner-reference" { labs = ["removed-deregister"] }
error "undeclared-resource" { labs = ["removed-troubleshoot", "removed-for-each"] }
error "unsupported-argument" { labs = ["removed-troubleshoot"] }
error "unsupported-block" { labs = ["removed-troubleshoot"] }
error "required-version" { labs = ["removed-troubleshoot"] }
error "moved-still-declared" { labs = ["migrate-rename", "removed-one-instance"] }
error "moved-mismatch" { labs = ["modules-thin-wrapper"] }
error "moved-ambiguous" { labs = ["migrate-rename"] }
error "moved-cycle" { labs = ["migrate-rename"] }
error "import-unsupported" { labs = ["removed-recover"] }
error "import-not-found" { labs = ["migrate-adopt", "removed-recover"] }
error "import-bad-id" { labs = ["migrate-adopt", "removed-recover"] }
error "import-target-missing" { labs = ["migrate-adopt"] }
error "already-managed" { labs = ["migrate-adopt"] }
error "generated-file-exists" { labs = ["migrate-adopt"] }
error "cannot-generate" { labs = ["migrate-adopt"] }
error "redundant-ignore" { labs = ["lifecycle-stale-ignore"] }
error "quoted-reference" { labs = ["lifecycle-stale-ignore"] }
error "condition-failed" { labs = ["lifecycle-readiness"] }
error "reserved-module-block" { labs = ["lifecycle-literals"] }
error "module-not-installed" { labs = ["migrate-rename"] }
error "module-version-changed" { labs = ["modules-pin-version"] }
error "version-without-registry" { labs = ["modules-pin-version"] }
error "no-module-version" { labs = ["modules-pin-version"] }
error "no-provider-version" { labs = ["modules-pin-version"] }
error "module-has-provider" { labs = ["modules-provider-trap", "modules-provider-alias"] }
error "empty-provider-block" { labs = ["modules-provider-trap", "modules-provider-alias"] }
error "provider-not-passed" { labs = ["modules-provider-alias"] }
error "passed-provider-missing" { labs = ["modules-provider-alias"] }
error "provider-overridden" { labs = ["modules-provider-alias"] }
error "undefined-provider" { labs = ["modules-provider-alias"] }
